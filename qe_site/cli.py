"""The `emendo` command."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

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
# Libraries and rows are many objects and little garbage. Python would look for it every 700.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    """Each case loads only what it needs, since loading is most of a short command's time."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # a process that is ending need not look for garbage
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            sys.stdout.write(USAGE)
        case ["--version"]:
            print(import_module("importlib.metadata").version("emendo"))
        case [name, *arguments] if name in _ON_FILES:
            os.environ.pop("DJANGO_SETTINGS_MODULE", None)  # these need no settings and no home
            command = import_module(f"editor.management.commands.{name}").Command()
            command.run_from_argv(["emendo", name, *arguments])
        case arguments:
            os.environ["DJANGO_SETTINGS_MODULE"] = "qe_site.settings"
            import_module("qe_site.celery")  # or work would be sent to Celery's default broker
            management = import_module("django.core.management")
            management.execute_from_command_line(["emendo", *arguments])
