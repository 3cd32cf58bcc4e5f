"""Files to take away, named for what they hold."""

import io
from typing import IO

from django.http import FileResponse, Http404
from django.utils.text import slugify

from editor import formats, spreadsheets


def export(file: formats.File) -> FileResponse:
    """Its type is one that no browser shows as a page."""
    name, data = file
    kind = "application/octet-stream"
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=name, content_type=kind)


def attachment(title: str, extension: str, content: bytes | IO[bytes]) -> FileResponse:
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    file.seek(0)
    name = f"{slugify(title, allow_unicode=True)}.{extension}"
    return FileResponse(file, as_attachment=True, filename=name)


def spreadsheet(title: str, kind: str, sheet: spreadsheets.Sheet) -> FileResponse:
    if kind not in spreadsheets.WRITERS:
        raise Http404
    return attachment(title, kind, spreadsheets.WRITERS[kind](sheet))
