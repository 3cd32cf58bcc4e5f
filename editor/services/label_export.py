"""Labels as files to take away."""

import csv
import io
import zipfile
from typing import IO

from django.db.models import QuerySet

from editor import permissions
from editor.formats.table.formulas import guarded
from editor.models import Label, User

_TEXTS = ("source", "mt", "post_edit", "engine", "document")
_WMT_FILES = ("src", "mt", "pe", "hter", "tags")


def write_tsv(user: User, labels: QuerySet[Label], file: IO[bytes]) -> None:
    """A table that spreadsheets open, and that can be uploaded again as past work."""
    permissions.require_admin(user)
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text, "excel-tab", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*_TEXTS, "hter", "seconds"])
    columns = ("source", "draft", "post_edit", "engine", "document", "hter", "seconds")
    for *texts, hter, seconds in labels.order_by("pk").values_list(*columns).iterator():
        writer.writerow([*map(guarded, texts), hter and round(hter, 4), seconds])
    text.detach()


def write_wmt(user: User, labels: QuerySet[Label], file: IO[bytes]) -> None:
    """A zip of line-aligned, tokenised files, as the WMT quality estimation tasks have them."""
    permissions.require_admin(user)
    files: dict[str, list[str]] = {extension: [] for extension in _WMT_FILES}
    for lines in filter(None, labels.order_by("pk").values_list("tokenised", flat=True).iterator()):
        for extension, found in files.items():
            found.append(f"{lines[extension]}\n")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for extension, found in files.items():
            archive.writestr(f"labels.{extension}", "".join(found))


WRITERS = {"tsv": write_tsv, "zip": write_wmt}
