"""A document as a file again, and what to know before asking for it."""

from pathlib import PurePosixPath
from typing import cast

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from editor import formats
from editor.formats.protocol import FileState
from editor.formats.tags import plain
from editor.models import Basis, Document, Draft
from editor.services import documents, progress

_NO_PLACE_FOR_SCORES = (*formats.ONE_LANGUAGE, ".tmx")


def export(document: Document, scores: bool = False) -> formats.File:
    """The uploaded file with its changes. From now on its estimates and lanes stay put."""
    changes = _changes(document)
    if scores:
        changes |= _scored(document)
    options = documents.options(document)
    data = formats.write(document.name, document.read(), changes, options)
    if not document.exported_at:
        document.project.log.create(text=f"{document} was exported, which holds its lanes still.")
    Document.objects.filter(pk=document.pk).update(exported_at=timezone.now())
    name = options.translations[0].name if options.translations else document.name
    return formats.File(PurePosixPath(name).name, data)


def takes_scores(document: Document) -> bool:
    return formats.extension(document.name) not in _NO_PLACE_FOR_SCORES


def warning(document: Document, done: progress.Progress) -> str:
    """Empty if there is nothing to ask."""
    counts = {
        "not confirmed": done.segments - done.done_segments,
        "empty": done.empty,
        "failing a hard check": done.failing,
    }
    faults = ", ".join(f"{count:,} {fault}" for fault, count in counts.items() if count)
    said = [f"Of {done.segments:,} segments: {faults}."] * bool(faults)
    if outgrows_its_encoding(document):
        encoding = document.narrow_encoding.upper()
        said.append(f"{encoding} cannot hold the translation, so the file will be in UTF-8.")
    return " ".join([*said, "Export all the same?"]) if said else ""


def outgrows_its_encoding(document: Document) -> bool:
    if not document.narrow_encoding:
        return False
    try:
        for text in document.segments.filter(revision__gt=0).values_list("target", flat=True):
            plain(text).encode(document.narrow_encoding)
    except UnicodeEncodeError:
        return True
    return False


def _changes(document: Document) -> dict[int, formats.Change]:
    changed = document.segments.filter(revision__gt=0)
    changes = {
        at: formats.Change(text, cast("FileState", state))
        for at, text, state in changed.values_list("position", "target", "state").iterator()
    }
    hidden = Draft.objects.chosen().filter(segment__in=changed.filter(basis=Basis.SCRATCH))
    for at, draft in hidden.values_list("segment__position", "text"):
        if at in changes and not plain(changes[at].target).strip():
            changes[at] = formats.Change(draft, "untouched")
    return changes


def _scored(document: Document) -> dict[int, formats.Change]:
    """A score describes the draft, so only a target that still is the draft has one."""
    unedited = Exists(
        Draft.objects.chosen().filter(segment=OuterRef("pk"), text=OuterRef("target"))
    )
    found = document.segments.filter(unedited, ~Q(confidence=None), audit=False)
    rows = found.values_list("position", "target", "state", "confidence")
    return {
        at: formats.Change(text, cast("FileState", state), score) for at, text, state, score in rows
    }
