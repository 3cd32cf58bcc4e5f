"""The worker's part of a translation: the engines' answers become drafts."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from editor import bulk, engines
from editor.errors import RefusedError
from editor.formats.rules import MAX_DRAFTS
from editor.formats.tags import plain
from editor.languages import Pair
from editor.models import Document, Draft, Engine, Segment, Translation
from editor.queue import enqueue
from editor.services import (
    audits,
    checking,
    clock,
    drafts,
    engine_setup,
    jobs,
    revisions,
    translations,
)
from editor.states import State

_BATCH = 100
_CHANGED = (
    "revision", "target", "state", "basis", "chosen", "audit", "audit_chance", "drawn_draft",
    "estimate", "confidence", "band", "queue_rank", "claimed_until",
)  # fmt: skip
Answers = dict[str, tuple[str, str]]  # by source: a translation, and maybe that translated back


@dataclass
class _Caller:
    """One engine, for the length of one job."""

    engine: Engine
    pair: Pair
    translates_back: bool
    broken: str = ""
    reasons: Counter[str] = field(default_factory=Counter)
    missing: int = 0

    def ask(self, sources: Sequence[str]) -> Answers:
        found = self._translate(sources, self.pair)
        back = {}
        if self.translates_back:  # where this fails, the drafts do without
            reverse = _Caller(self.engine, Pair(*self.pair[::-1]), False)
            back = reverse._translate(list(dict.fromkeys(found.values())), reverse.pair)
            self.translates_back = not reverse.broken
        return {source: (text, plain(back.get(text, ""))) for source, text in found.items()}

    def complaint(self) -> str:
        why = self.broken or self.reasons.most_common(1)[0][0]
        left = f"{self.missing:,} segment{'s' * (self.missing != 1)}"
        return f"{self.engine} left {left} untranslated. {why}"

    def _translate(self, sources: Sequence[str], pair: Pair) -> dict[str, str]:
        found = {}
        if sources and not self.broken:
            try:
                settings = engine_setup.settings(self.engine)
                for source, outcome in engines.translate(self.engine.kind, settings, sources, pair):
                    if isinstance(outcome, str):
                        found[source] = outcome
                    else:
                        self.reasons[str(outcome)] += 1
            except engines.EngineError as error:
                self.broken = str(error)
        return found


def import_drafts(pk: int) -> None:
    jobs.run(Translation.objects.filter(pk=pk), _translate)
    enqueue("route")


def _translate(job: Translation) -> None:
    document, project = job.document, job.document.project
    callers = [
        _Caller(e, project.scope.pair, project.back_translate) for e in project.engines.all()
    ]
    wanted = translations.open_segments(document, job.everything).order_by("position")
    ids = list(wanted.values_list("pk", flat=True))
    with ThreadPoolExecutor(max(len(callers), 1)) as pool:
        for start in range(0, len(ids), _BATCH):
            job.report(start / len(ids), "Translating")
            segments = list(wanted.filter(pk__in=ids[start : start + _BATCH]))
            # A manager who takes an engine off the project stops the text from going to it.
            allowed = set(project.engines.values_list("pk", "address"))
            active = [each for each in callers if (each.engine.pk, each.engine.address) in allowed]
            work = [_to_do(document, caller.engine, segments) for caller in active]
            asked = pool.map(_Caller.ask, active, (sources for _, _, sources in work))
            answers: dict[int, list[Draft]] = {}
            for caller, (lacking, known, _), new in zip(active, work, list(asked), strict=True):
                for segment in lacking:
                    if found := new.get(segment.source) or known.get(segment.source):
                        draft = Draft(
                            segment_id=segment.pk, engine=caller.engine.name, requested=True
                        )
                        draft.text, draft.back_translation = found
                        answers.setdefault(segment.pk, []).append(draft)
                    else:
                        caller.missing += 1
            _store(job, answers)
    if complaints := [caller.complaint() for caller in callers if caller.missing]:
        raise RefusedError(" ".join(complaints))


def _to_do(
    document: Document, engine: Engine, segments: Sequence[Segment]
) -> tuple[list[Segment], Answers, list[str]]:
    """The segments that lack its draft, what it said of their repetitions, and what to ask it."""
    alike = Draft.objects.filter(
        segment__document=document, segment__key__in={s.key for s in segments}
    )
    own = alike.filter(requested=True, engine=engine.name)
    done = set(own.filter(segment__in=segments).values_list("segment", flat=True))
    rows = own.values_list("segment__source", "text", "back_translation").distinct()
    known = {source: (text, back) for source, text, back in rows}
    lacking = [s for s in segments if s.pk not in done and plain(s.source).strip()]
    return lacking, known, list(dict.fromkeys(s.source for s in lacking if s.source not in known))


def _store(job: Translation, answers: dict[int, list[Draft]]) -> None:
    """A segment that someone has begun meanwhile is left alone."""
    if not answers:
        return
    document = job.document
    with clock.changing(document):
        still_open = translations.open_segments(document, everything=True)
        segments = list(still_open.filter(pk__in=answers))
        drafts.load(segments)
        added, offers = [], []
        for segment in segments:
            own = segment.loaded_drafts
            for draft in answers[segment.pk][: MAX_DRAFTS - len(own)]:
                draft.number = len(own)
                own.append(draft)
                added.append(draft)
            if segment.state == State.EMPTY:
                offers.append(revisions.offering(segment, own[0]))
                audits.draw(segment, document.project.audit_percent / 100)
            if segment.audit and len(own) > 1:
                offers += audits.draw_draft(segment, own)
                segment.estimate, segment.confidence, segment.band = None, None, ""
            segment.queue_rank, segment.claimed_until = segment.position, None
        bulk.insert(added)
        bulk.insert(offers)
        clock.store(document, segments, *_CHANGED)
        checking.refresh(document, segments)
        enqueue("score")
