"""Adding, correcting, removing and reopening documents."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from editor import formats, permissions
from editor.errors import RefusedError
from editor.formats import bundles, encoding, rules, table, workbook
from editor.formats.table import columns
from editor.formats.table.sheet import Preview
from editor.models import Comment, Document, MtFile, Project, Revision, Segment, Status, User
from editor.models.job import PENDING, contents
from editor.queue import enqueue
from editor.services import lanes, scoring_queue, succession, uploads

_PREVIEWS = {
    **dict.fromkeys([*table.extensions, ".txt"], table.preview),
    **dict.fromkeys(workbook.extensions, workbook.preview),
}
_BATCH = 1000


def upload(
    user: User,
    project: Project,
    file: File[bytes],
    translations: Sequence[File[bytes]] = (),
    replaces: Document | None = None,
) -> Document:
    """`translations` hold the MT of a text or subtitle file."""
    permissions.require_manager(user, project)
    permissions.require_open(project)
    if len(translations) > rules.MAX_DRAFTS:
        raise RefusedError(f"A document can have {rules.MAX_DRAFTS} MT files at most.")
    for each in (file, *translations):
        uploads.check_size(each)
    if replaces:  # now, so that a refusal leaves no file, and again below, where it is binding
        _require_replaceable(replaces)
    document = Document(project=project, replaces=replaces, name=file.name or "")
    document.file.save("", file, save=False)
    mt_files = [MtFile(document=document, name=each.name or "") for each in translations]
    for mt_file, each in zip(mt_files, translations, strict=True):
        mt_file.file.save("", each, save=False)
    with transaction.atomic():
        if replaces:
            _require_replaceable(replaces)
            same_kind = formats.extension(replaces.name) == formats.extension(document.name)
            document.layout = replaces.layout if same_kind else {}
        document.save()
        MtFile.objects.bulk_create(mt_files)
        enqueue(document.task, document.pk)
    return document


def upload_many(
    user: User,
    project: Project,
    files: Sequence[File[bytes]],
    translations: Sequence[File[bytes]] = (),
) -> tuple[list[Document], list[str]]:
    """Files and zips of them. Also returns the names of what a zip held that is no document."""
    permissions.require_manager(user, project)
    if sum(each.size for each in (*files, *translations)) > formats.MAX_BYTES:
        raise RefusedError(
            f"One upload can be {formats.MAX_BYTES // 1024**2} MB at most. Split it."
        )
    sources, drafts = (
        [formats.File(f.name or "", f.read()) for f in fs] for fs in (files, translations)
    )
    found, skipped = bundles.sort(sources, drafts, project.scope.pair)
    return [
        upload(user, project, _stored(file), list(map(_stored, mt_files)))
        for file, mt_files in found
    ], skipped


def _stored(file: formats.File) -> File[bytes]:
    return ContentFile(file.data, file.name)


@transaction.atomic
def _require_replaceable(document: Document) -> None:
    waiting = Document.objects.filter(replaces=document, status__in=PENDING)
    current = Document.objects.select_for_update().filter(pk=document.pk, status=Status.DONE)
    if not current.first() or waiting.exists():
        raise RefusedError(f"{document} is not imported, or has a newer version already.")


def options(document: Document) -> formats.Options:
    translations = [
        formats.File(each.name, contents(each.file)) for each in document.mt_files.all()
    ]
    return formats.Options(*document.project.scope.pair, translations, document.layout)


def has_columns(document: Document) -> bool:
    """A `.txt` file has them if it may be a table, and is not paired with its MT."""
    if (kind := formats.extension(document.name)) != ".txt":
        return kind in _PREVIEWS
    if document.mt_files.exists():
        return False
    try:
        text = encoding.decode(document.read()).text
    except formats.FormatError:
        return False
    return "\t" in text or table.has_header(text)


def preview(document: Document, sheet: str = "") -> Preview:
    """A table's first rows. `sheet` is another of a workbook's to look at."""
    layout = {"sheet": sheet} if sheet else document.layout
    return _PREVIEWS[formats.extension(document.name)](
        document.read(), formats.Options(*document.project.scope.pair, layout=layout)
    )


@transaction.atomic
def correct_columns(user: User, document: Document, layout: Mapping[str, Any]) -> None:
    """Import it again, as the person has laid it out."""
    _require_untouched(user, document, "its columns cannot be changed")
    columns.chosen([""] * len(layout["roles"]), layout["roles"])  # refuse before it is cleared
    if document.replaces and document.status != Status.DONE:
        _require_replaceable(document.replaces)
    fresh = {"status": Status.QUEUED, "attempts": 0, "progress": 0, "error": "", "notice": ""}
    Document.objects.filter(pk=document.pk).update(layout=layout, exported_at=None, **fresh)
    enqueue(document.task, document.pk)


def worked_on(project: Project) -> set[int]:
    """The ids of the documents that hold people's edits or comments."""
    edits = Revision.objects.filter(segment__document=OuterRef("pk"), author__isnull=False)
    # Comments older than a document came from the version before it, which still has them.
    comments = Comment.objects.filter(
        segment__document=OuterRef("pk"), created_at__gte=OuterRef("created_at")
    )
    found = project.documents.filter(Exists(edits) | Exists(comments))
    return set(found.values_list("pk", flat=True))


@transaction.atomic
def remove(user: User, document: Document) -> None:
    """Take back an upload. One that people have worked on stays."""
    _require_untouched(user, document, "it cannot be removed")
    if document.status == Status.DONE:
        succession.undo(document)
    delete(document)


def delete(document: Document) -> None:
    for mt_file in document.mt_files.all():
        uploads.remove_files(mt_file)
    uploads.delete(document)


def clear(document: Document) -> None:
    """Delete its segments, in transactions short enough to let others' saves in."""
    while batch := list(document.segments.values_list("pk", flat=True)[:_BATCH]):
        Segment.objects.filter(pk__in=batch).delete()


def _require_untouched(user: User, document: Document, otherwise: str) -> None:
    permissions.require_manager(user, document.project)
    permissions.require_open(document.project)
    document.refresh_from_db(from_queryset=Document.objects.select_for_update())
    translating = Document.objects.filter(pk=document.pk, translation__status__in=PENDING)
    if document.pending or translating.exists():
        raise RefusedError(f"{document} is still being imported. Wait until that is done.")
    if document.replaced or document.pk in worked_on(document.project):
        raise RefusedError(f"{document} holds people's edits, so {otherwise}.")


@transaction.atomic
def reopen(user: User, document: Document) -> None:
    """Let the live model and the lanes move an exported document's untouched segments again."""
    permissions.require_manager(user, document.project)
    Document.objects.filter(pk=document.pk).update(exported_at=None)
    document.project.log.create(author=user, text=f"{document} was reopened.")
    lanes.apply(document)
    scoring_queue.requeue(document.project.scope, Q(document=document))
