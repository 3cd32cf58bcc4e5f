"""What uploads of documents and of past post-edits have in common."""

from django.core.files import File
from django.db import transaction

from editor import formats
from editor.errors import RefusedError
from editor.languages import Pair
from editor.models.job import Upload
from editor.queue import enqueue


def accept(upload: Upload, file: File[bytes]) -> None:
    """Store the file, and ask a worker to read it."""
    if file.size > formats.MAX_BYTES:
        limit = formats.MAX_BYTES // 1024**2
        raise RefusedError(f"{file.name} is larger than the limit of {limit} MB. Split it.")
    upload.name = file.name or ""
    upload.file.save(upload.name, file)
    enqueue(upload.task, upload.pk)


def read(upload: Upload, pair: Pair, share: float) -> list[formats.Entry]:
    """The file's entries, if it is in this language pair. Reading is that `share` of the job."""
    upload.report(0, "Reading the file")
    contents = formats.read(upload.name, upload.read(), lambda done: upload.report(share * done))
    named = Pair(contents.source_language, contents.target_language)
    if named.contradicts(pair):
        raise RefusedError(f"The file says that it is {named}, but {pair} is expected here.")
    return contents.entries


def delete(upload: Upload) -> None:
    storage, name = upload.file.storage, upload.file.name or ""
    upload.delete()
    transaction.on_commit(lambda: storage.delete(name))
