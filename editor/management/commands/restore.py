import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from editor.backups import restoring
from editor.errors import RefusedError


class Command(BaseCommand):
    help = "Fill a new, empty installation from a backup. Its database can be of the other kind."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a zip that `emendo backup` made")

    def handle(self, *args: str, **options: Any) -> None:
        os.umask(0o077)
        try:
            key = restoring.restore(options["file"])
        except (RefusedError, OSError) as error:
            raise CommandError(error) from error
        if not os.environ.get("EMENDO_SECRET_KEY"):
            (settings.HOME / "secret_key").write_text(key)
        elif key != settings.SECRET_KEY:
            self.stderr.write("EMENDO_SECRET_KEY is not the backup's: enter engines' keys again.")
        self.stdout.write("Restored. Start Emendo, and sign in as before.")
