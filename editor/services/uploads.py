"""What all uploads have in common."""

from functools import partial

from django.core.files import File
from django.db import models, transaction

from editor import formats
from editor.errors import RefusedError
from editor.languages import Pair
from editor.models.job import Upload
from editor.queue import enqueue
from scoring.values import Progress, part_of, unreported


def check_size(file: File[bytes]) -> None:
    if file.size > formats.MAX_BYTES:
        limit = formats.MAX_BYTES // 1024**2
        raise RefusedError(f"{file.name} is larger than the limit of {limit} MB. Split it.")


def accept(upload: Upload, file: File[bytes]) -> None:
    """Store the file, and ask a worker to read it."""
    check_size(file)
    upload.name = file.name or ""
    upload.file.save(upload.name, file)
    enqueue(upload.task, upload.pk)


def read(upload: Upload, pair: Pair, share: float) -> list[formats.Entry]:
    """Reading is that `share` of the job."""
    upload.report(0, "Reading the file")
    progress = part_of(upload.report, 0, share)
    return contents(upload.name, upload.read(), formats.Options(*pair), progress).entries


def contents(
    name: str, data: bytes, options: formats.Options, progress: Progress = unreported
) -> formats.Contents:
    """A file's contents, if it is in the languages of `options`."""
    found = formats.read(name, data, progress, options)
    named = Pair(found.source_language, found.target_language)
    if named.contradicts(pair := Pair(options.source_language, options.target_language)):
        raise RefusedError(f"The file says that it is {named}, but {pair} is expected here.")
    return found


def remove_files(owner: models.Model) -> None:
    """Delete all of a row's stored files, once the transaction has committed."""
    for field in owner._meta.fields:
        if isinstance(field, models.FileField) and (file := getattr(owner, field.name)):
            transaction.on_commit(partial(file.storage.delete, file.name))


def delete(upload: Upload) -> None:
    remove_files(upload)
    upload.delete()
