"""A client's memory, in from a file and out as TMX."""

from collections.abc import Iterator

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet

from editor import permissions
from editor.errors import RefusedError
from editor.formats import tmx
from editor.models import MemoryEntry, MemoryUpload, Project, User
from editor.scope import Scope
from editor.services import jobs, memory, memory_index, uploads
from editor.states import DONE
from editor.texts import digest

_BATCH = 1000


def of(scope: Scope) -> QuerySet[MemoryUpload]:
    return MemoryUpload.objects.filter(**scope.fields)


def upload(user: User, project: Project, file: File[bytes]) -> MemoryUpload:
    permissions.require_manager(user, project)
    uploads.accept(found := MemoryUpload(**project.scope.fields), file)
    return found


@transaction.atomic
def remove(user: User, project: Project, found: MemoryUpload) -> None:
    permissions.require_manager(user, project)
    if found.pending:
        raise RefusedError(f"{found} is still being imported. Remove it when that is done.")
    uploads.delete(found)


def as_tmx(user: User, project: Project) -> Iterator[str]:
    permissions.require_manager(user, project)
    entries = memory.different(project.scope)
    return tmx.build(entries.values_list("source", "target").iterator(), *project.scope.pair)


def import_memory(pk: int) -> None:
    jobs.run(MemoryUpload.objects.filter(pk=pk), _add, _remove)


def _add(found: MemoryUpload) -> None:
    scope, entries = found.scope, uploads.read(found, found.scope.pair, 0.4)
    # A file that confirms anything says that the rest is not finished.
    finished = [entry for entry in entries if entry.state in DONE] or entries
    translated = [(entry.source, entry.target) for entry in finished if entry.target.strip()]
    if not (pairs := list(dict.fromkeys(translated))):
        raise RefusedError(f"The file has no translations from {scope.pair}.")
    found.added = 0
    for start in range(0, len(pairs), _BATCH):
        found.report(0.4 + 0.6 * start / len(pairs), "Storing entries")
        known = memory.known(scope, batch := pairs[start : start + _BATCH])
        new = [
            memory.entry(scope, *pair, digest(pair[0]), upload_id=found.pk)
            for pair in batch
            if pair not in known
        ]
        with transaction.atomic():
            memory_index.insert(scope, new)
        found.added += len(new)
    found.duplicates = len(translated) - found.added
    found.save(update_fields=["added", "duplicates"])


def _remove(found: MemoryUpload) -> None:
    MemoryEntry.objects.filter(upload=found).delete()
