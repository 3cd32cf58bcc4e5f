"""Which of a draft's words to mark, and why."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from editor.checks import Subject
from editor.formats import tags
from scoring.hints import Fix
from scoring.numbers import locate_numbers

# The most generous setting's limits. The browser narrows them to each person's own.
LEAST_RISK, MOST_MARKS = 0.35, 8
_SHORTEST_COPIED_WORD = 4


class Mark(NamedTuple):
    """A stretch of the draft. For a likely omission, it is the word beside the gap."""

    start: int
    end: int
    risk: float
    reason: str
    gap: Literal["", "before", "after"] = ""
    fix: str | None = None  # what this client's translators put there


def find_marks(
    draft: Subject,
    words: Sequence[tuple[int, int, float]],
    gaps: Sequence[float],
    fixes: Iterable[Fix] = (),
) -> list[Mark]:
    """The riskiest first. `words` are in the draft without its tags, and marks in the draft."""
    marks = list(map(_hinted, fixes))
    for kind in (_certain(draft), _likely(draft, words)):
        marks += [m for m in kind if not any(o.start < m.end and m.start < o.end for o in marks)]
    marks += _omissions(words, gaps)
    chosen = sorted((m for m in marks if m.risk >= LEAST_RISK), key=lambda m: -m.risk)[:MOST_MARKS]
    if tags.OPEN not in draft.target:
        return chosen
    at = tags.offsets(draft.target)
    placed = (mark._replace(start=at[mark.start], end=at[mark.end - 1] + 1) for mark in chosen)
    # A fix would take any tag inside its words away with them.
    return [
        m._replace(fix=None) if tags.OPEN in draft.target[m.start : m.end] else m for m in placed
    ]


def _hinted(fix: Fix) -> Mark:
    what = f"Changed to “{fix.text}”" if fix.text else "Deleted"
    times, chances = fix.hint.times, fix.hint.chances
    often = f"{times} times" + f" out of {chances}" * (chances > times)
    return Mark(fix.start, fix.end, 1, f"{what} {often}.", fix=fix.text)


def _certain(draft: Subject) -> Iterator[Mark]:
    for hit in draft.glossary.forbidden(draft.source, draft.plain_target):
        yield Mark(hit.start, hit.end, 1, f"“{hit.term.target}” is a forbidden term.")
    wanted, found = draft.numbers
    if wanted - found:
        added = {
            span for value, span in locate_numbers(draft.plain_target) if value in found - wanted
        }
        yield from (Mark(*span, 1, "The source has another number.") for span in sorted(added))


def _likely(draft: Subject, words: Sequence[tuple[int, int, float]]) -> Iterator[Mark]:
    previous, source = "", {word.strip(".,;:!?()\"'") for word in draft.plain_source.split()}
    for start, end, risk in words:
        word = draft.plain_target[start:end]
        if risk >= LEAST_RISK and any(map(str.isalnum, word)):
            reason = ""
            if word.casefold() == previous:
                reason = "It repeats the word before. "
            elif word in source and word.islower() and len(word) >= _SHORTEST_COPIED_WORD:
                reason = "It is copied from the source. "
            yield Mark(start, end, risk, f"{reason}{risk:.0%} likely to be changed.")
        previous = word.casefold()


def _omissions(words: Sequence[tuple[int, int, float]], gaps: Sequence[float]) -> Iterator[Mark]:
    for number, risk in enumerate(gaps if words else []):
        if risk >= LEAST_RISK:
            last = number == len(words)
            start, end, _ = words[number - last]
            reason = f"{risk:.0%} likely that words are missing here."
            yield Mark(start, end, risk, reason, "after" if last else "before")
