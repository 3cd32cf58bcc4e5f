"""What the commands that take a file share. They need no server, database or account."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from rich.console import Console
from rich.progress import Progress

from editor import formats
from editor.languages import Pair, find_code
from scoring.errors import ScoringError

Report = Callable[..., None]  # the share done, and optionally the step's name
_DJANGO_OPTIONS = {
    "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color",
    "--force-color",
}  # fmt: skip


def load(path: Path) -> formats.File:
    with path.open("rb") as file:
        return formats.File(path.name, file.read(formats.MAX_BYTES + 1))


def read_file(path: Path, pair: Pair, translations: Sequence[Path] = ()) -> formats.Contents:
    try:
        return formats.read(*load(path), options=formats.Options(*pair, [*map(load, translations)]))
    except formats.FormatError as error:
        raise CommandError(f"{path}: {error}") from error


@contextmanager
def progress(title: str) -> Iterator[Report]:
    """A bar on standard error. Where that is no terminal, only named steps are printed."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
        bar = bars.add_task(title, total=1)

        def report(share: float, step: str | None = None) -> None:
            if step and step != bars.tasks[0].description and not console.is_terminal:
                console.print(f"{step}…")
            bars.update(bar, completed=share, description=step)

        yield report


def _language(typed: str) -> str:
    if not (code := find_code(typed)):
        raise ArgumentTypeError(f"{typed!r} is not a language. Give a code such as de or pt-BR.")
    return code


class FileCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = _DJANGO_OPTIONS

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=f"one of {', '.join(formats.EXTENSIONS)}")
        for option, side in (("--from", "source"), ("--to", "target")):
            text = f"the {side} language's code, if the file does not name it"
            parser.add_argument(option, type=_language, metavar="CODE", help=text)
        text = "the translation of a text or subtitle file; repeat it for more engines"
        parser.add_argument(
            "--mt", type=Path, action="append", default=[], metavar="FILE", help=text
        )

    def read(self, path: Path, pair: Pair, translations: Sequence[Path]) -> formats.Contents:
        return read_file(path, pair, translations)

    def run(self, entries: list[formats.Entry], pair: Pair, options: dict[str, Any]) -> None:
        raise NotImplementedError

    def handle(self, *args: str, **options: Any) -> None:
        try:
            given = Pair(options["from"] or "", options["to"] or "")
            contents = self.read(options["file"], given, options["mt"])
            named = Pair(contents.source_language, contents.target_language)
            if named.contradicts(given):
                raise CommandError(f"{options['file']} says that it is {named}, not {given}.")
            pair = Pair(named.source or given.source, named.target or given.target)
            self.run(contents.entries, pair, options)
            self.stdout.flush()
        except BrokenPipeError:  # a reader such as `head` has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}.") from error
        except (formats.FormatError, ScoringError) as error:
            raise CommandError(str(error)) from error
