from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from editor.backups import writing
from editor.errors import RefusedError


class Command(BaseCommand):
    help = "Write the database, the stored files and the secret key to a zip. People can work on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the zip to make")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            writing.write(options["file"])
        except (RefusedError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {options['file']}. It holds all clients' text: keep it safe.")
