"""The `emendo` command."""

import io
import os
import sys
from importlib import import_module
from importlib.metadata import version

from django.core.management import execute_from_command_line

USAGE = """\
usage: emendo COMMAND [options]

  start      start the web server and its workers
  backup     write the whole installation to a zip
  restore    fill a new installation from such a zip
  segments   list a file's segments as they are read
  score      estimate how much of each segment will need editing
  train      fit a model to a file of post-edits
  evaluate   measure a model against a file of post-edits

Add --help to a command for its options. `emendo help` lists Django's own commands too.
"""
_ON_FILES = ("segments", "score", "train", "evaluate")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "qe_site.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            sys.stdout.write(USAGE)
        case ["--version"]:
            print(version("emendo"))
        case arguments:
            if arguments[0] not in _ON_FILES:
                import_module("qe_site.celery")  # or work would be sent to Celery's default broker
            execute_from_command_line(["emendo", *arguments])
