"""Zip files, within limits: uploads of many files, and the formats that are zips."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from editor.formats.protocol import FormatError

MAX_UNPACKED_BYTES, MAX_MEMBERS = 500 * 1024**2, 2000
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # Python unpacks the others with no bound


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    """`content` yields no more than a member declares, so the declared sizes are the limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise FormatError(f"The archive holds more than {MAX_MEMBERS:,} files. Split it.")
            if any(member.compress_type not in _METHODS for member in members):
                raise FormatError("The archive's compression is unusual. Save it as a plain zip.")
            check_unpacked(sum(member.file_size for member in members))
            yield archive
    except FormatError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise FormatError(
            "The file is damaged, has a password, or is not what its extension says. Save it again."
        ) from None


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 1024**2
        raise FormatError(f"Unpacked, the upload is larger than {limit} MB. Split it.")


def content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size)


def name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and with their accents apart."""
    name = member.filename
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def with_members(data: bytes, changed: Mapping[str, bytes | None]) -> bytes:
    """The archive with these members replaced or, for None, left out."""
    with opened(data) as archive, io.BytesIO() as written:
        with zipfile.ZipFile(written, "w") as copy:
            for member in archive.infolist():
                name = member.filename
                new = changed[name] if name in changed else content(archive, member)
                if new is not None:
                    copy.writestr(member, new, compresslevel=1)  # a third of the default's time
        return written.getvalue()
