"""MT engines. To add a kind, write its module and list it here."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from editor.engines import apertium, chat, deepl, libretranslate, markup
from editor.engines.protocol import BatchError, EngineError, Kind, Settings, UnansweredError
from editor.formats import MAX_CHARACTERS
from editor.languages import Pair

__all__ = ["KINDS", "EngineError", "Settings", "translate"]

KINDS: dict[str, Kind] = {
    "chat": chat,
    "deepl": deepl,
    "libretranslate": libretranslate,
    "apertium": apertium,
}
_FAILURES_IN_A_ROW = 8  # of single texts, after which the engine itself is put to the test
_PROBE = "OK."

Outcome = tuple[str, str | BatchError]  # a source, and its translation or why it has none


def translate(
    kind: str, settings: Settings, sources: Sequence[str], pair: Pair
) -> Iterator[Outcome]:
    """Each source's outcome, as it arrives. Raises EngineError once the engine is of no use."""
    engine, failures = KINDS[kind], 0
    for batch in _batches(engine, sources):
        for source, outcome in _request(engine, settings, batch, pair):
            yield source, outcome
            failures = failures + 1 if isinstance(outcome, BatchError) else 0
            if failures == _FAILURES_IN_A_ROW:
                _require_working(engine, settings, pair, str(outcome))
                failures = 0


def _require_working(engine: Kind, settings: Settings, pair: Pair, complaint: str) -> None:
    """Tells a broken engine from a run of bad texts, which would otherwise stop every retry."""
    with suppress(BatchError):
        if all(_answers(engine, settings, [_PROBE], pair)):
            return
    raise EngineError(complaint)


def _batches(engine: Kind, sources: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for source in sources:
        length = len(markup.as_html(source))
        if batch and (len(batch) == engine.most_texts or size + length > engine.most_characters):
            yield batch
            batch, size = [], 0
        batch.append(source)
        size += length
    if batch:
        yield batch


def _request(engine: Kind, settings: Settings, batch: list[str], pair: Pair) -> Iterator[Outcome]:
    """A batch that fails is tried in halves, so that one text cannot spoil the others."""
    try:
        answers = _answers(engine, settings, batch, pair)
    except BatchError as error:
        if isinstance(error, UnansweredError):
            _require_working(engine, settings, pair, str(error))
        if len(batch) == 1:
            yield batch[0], error
        else:
            for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]):
                yield from _request(engine, settings, half, pair)
        return
    for source, text in zip(batch, answers, strict=True):
        usable = 0 < len(text) <= MAX_CHARACTERS
        yield source, text if usable else BatchError("Its translation was empty, or far too long.")


def _answers(engine: Kind, settings: Settings, batch: list[str], pair: Pair) -> list[str]:
    try:
        found = engine.translate(settings, list(map(markup.as_html, batch)), pair)
        return [markup.from_html(text, source) for text, source in zip(found, batch, strict=True)]
    except (AttributeError, LookupError, TypeError, ValueError):
        raise BatchError("Its answer did not hold one translation for each text.") from None
