"""Running the checks on segments, and keeping what they found up to date."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.db.models import Min, Q, QuerySet

from editor import checks
from editor.checks import Finding
from editor.errors import RefusedError
from editor.models import Document, Segment, Standing, Status
from editor.queue import enqueue
from editor.services import clock, glossary
from editor.states import DONE, NOT_STARTED, State

Confirmed = tuple[str, str, int]  # a source's key, a translation of it, and its first position
_BATCH = 1000
_STAMPED = ("problems", "failed_check", "held_back")


class Checker:
    """Checks the segments of one document, given its confirmed translations of their sources."""

    def __init__(self, document: Document, confirmed: Iterable[Confirmed]) -> None:
        self.glossary = glossary.of(document.project.scope, document.glossary_clock)
        self.translations: dict[str, dict[str, int]] = defaultdict(dict)
        for key, target, position in confirmed:
            self.translations[key].setdefault(target, position)
        self._run = lru_cache(maxsize=_BATCH)(self._check)

    @classmethod
    def of(cls, document: Document, segments: Iterable[Segment]) -> "Checker":
        if not (keys := {each.key for each in segments if each.repeated}):
            return cls(document, [])
        done = document.segments.filter(key__in=keys, state__in=DONE)
        return cls(document, done.values_list("key", "target").annotate(Min("position")))

    def findings(self, segment: Segment) -> list[Finding]:
        """All that the checks say, dismissed or not."""
        if segment.state == State.EMPTY:
            return []
        key = segment.key if segment.state in DONE else ""
        seconds = segment.timing[1] - segment.timing[0] if segment.timing else None
        return self._run(segment.source, segment.target, segment.max_length, seconds, key)

    def fails(self, segment: Segment, text: str) -> bool:
        """Whether this text would fail a hard check there."""
        return any(
            each.hard for each in self._run(segment.source, text, segment.max_length, None, "")
        )

    def standing(self, segment: Segment) -> list[Finding]:
        return [each for each in self.findings(segment) if each.message not in segment.dismissed]

    def stamp(self, segment: Segment) -> bool:
        """Note on a segment which checks it fails. Returns whether that has changed."""
        found, before = self.standing(segment), segment.problems
        segment.problems = " ".join(dict.fromkeys(each.check for each in found))
        segment.failed_check = any(each.hard for each in found)
        if segment.state in NOT_STARTED:
            segment.held_back = segment.failed_check
        return segment.problems != before

    def _check(
        self, source: str, target: str, limit: int | None, seconds: float | None, key: str
    ) -> list[Finding]:
        others = self.translations.get(key, {})
        return checks.run(checks.Subject(source, target, self.glossary, limit, others, seconds))


def refresh(document: Document, segments: Sequence[Segment]) -> None:
    """Check segments again, with the repetitions that they now agree or disagree with."""
    checker = Checker.of(document, segments)
    by_id = {each.pk: each for each in (*_misjudged(document, checker), *segments)}
    clock.store(document, changed := list(filter(checker.stamp, by_id.values())), *_STAMPED)
    for segment in changed:
        vars(segment).pop("lane", None)  # the database derives it, so it is read again if wanted


def _misjudged(document: Document, checker: Checker) -> Iterable[Segment]:
    """The repetitions that are noted as inconsistent and are not, or the other way round."""
    if not checker.translations:
        return []
    differing = [key for key, texts in checker.translations.items() if len(texts) > 1]
    split, flagged = Q(key__in=differing), Q(problems__contains="inconsistent")
    return document.segments.filter(split ^ flagged, key__in=checker.translations, state__in=DONE)


def dismiss(document: Document, position: int, message: str, dismissed: bool) -> None:
    """Call a finding a false alarm, or take that back. Another message is another finding."""
    with clock.changing(document):
        segment = document.segments.get(position=position)
        findings = Checker.of(document, [segment]).findings(segment)
        if dismissed and message not in [
            each.message for each in findings if each.check != "empty"
        ]:
            raise RefusedError("That finding cannot be dismissed, or no longer stands.")
        segment.dismissed = [each for each in segment.dismissed if each != message]
        segment.dismissed += [message] * dismissed
        clock.store(document, [segment], "dismissed")
        refresh(document, [segment])
        enqueue("withdraw_failing", document.pk)


def outdated() -> QuerySet[Document]:
    documents = Document.objects.filter(status=Status.DONE, project__standing=Standing.OPEN)
    return documents.filter(recheck_from__isnull=False)


def recheck() -> None:
    """Bring one batch up to date with the glossary, and come back for more."""
    if not (document := outdated().order_by("exported_at", "-pk").first()):
        return
    with clock.changing(document):
        document.refresh_from_db(fields=["recheck_from"])
        if (start := document.recheck_from) is not None:
            batch = list(document.segments.filter(position__range=(start, start + _BATCH - 1)))
            refresh(document, batch)
            document.recheck_from = start + _BATCH if len(batch) == _BATCH else None
            document.save(update_fields=["recheck_from"])
            if document.recheck_from is None:
                enqueue("withdraw_failing", document.pk)
    enqueue("recheck")
