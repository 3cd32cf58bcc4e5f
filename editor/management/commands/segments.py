import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from editor.formats import Contents, Entry
from editor.formats.protocol import NoSegmentsError
from editor.formats.tags import readable
from editor.languages import Pair
from editor.management.file_command import FileCommand
from editor.management.terminal import as_text, print_json, print_table


class Command(FileCommand):
    help = "List a file's segments as they are read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true", help="one JSON line for each segment")

    def read(self, path: Path, pair: Pair, translations: Sequence[Path]) -> Contents:
        try:
            return super().read(path, pair, translations)
        except CommandError as error:
            if not isinstance(error.__cause__, NoSegmentsError):
                raise
            self.stderr.write(str(error), str)
            return Contents([])

    def run(self, entries: list[Entry], pair: Pair, options: dict[str, Any]) -> None:
        segments = (
            {
                "source": readable(entry.source),
                "target": readable(entry.target),
                "state": entry.state,
                "locked": entry.locked,
            }
            for entry in entries
        )
        if options["json"]:
            print_json(segments, sys.stdout)
        else:
            lines = (
                [as_text(str(cell)) for cell in (number, s["source"], s["target"], s["state"])]
                for number, s in enumerate(segments, 1)
            )
            print_table(["#", "Source", "Target", "State"], lines, sys.stdout)
