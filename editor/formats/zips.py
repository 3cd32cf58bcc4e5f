"""Zip files, within limits: uploads of many files, and the formats that are zips."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from editor.formats.protocol import FormatError

MAX_UNPACKED_BYTES, MAX_MEMBERS = 500 * 1024**2, 2000


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    """No member yields more than the size that it declares, so the declared sizes are the limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise FormatError(f"The archive holds more than {MAX_MEMBERS:,} files. Split it.")
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 1024**2
                raise FormatError(f"Unpacked, the file is larger than {limit} MB. Split it.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise FormatError(
            "The file is damaged, has a password, or is not what its extension says. Save it again."
        ) from None


def with_members(data: bytes, changed: Mapping[str, bytes | None]) -> bytes:
    """The archive with these members replaced or, for None, left out."""
    with opened(data) as archive, io.BytesIO() as written:
        with zipfile.ZipFile(written, "w") as copy:
            for member in archive.infolist():
                name = member.filename
                if (
                    content := changed[name] if name in changed else archive.read(member)
                ) is not None:
                    copy.writestr(member, content)
        return written.getvalue()
