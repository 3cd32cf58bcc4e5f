"""Offering a known correction where its words occur again. Importing this loads no library."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Pattern = tuple[str, ...]


class Hint(NamedTuple):
    """Where `pattern` occurs, its words from `start` to `end` were changed to `after`."""

    pattern: Pattern
    start: int
    end: int
    after: str
    times: int
    chances: int

    @property
    def anchor(self) -> str:
        """The word to look it up by: the longest, which is likely the rarest."""
        return max(self.pattern, key=len)


class Fix(NamedTuple):
    """A stretch of a draft, in code points, and the text to put there."""

    start: int
    end: int
    text: str
    hint: Hint


def uncapitalised(text: str) -> str:
    """Without the capital that only starts a sentence. "USB" and "McAfee" keep theirs."""
    rest = text.partition(" ")[0][1:]
    return text[:1].lower() + text[1:] if rest == rest.lower() else text


def comparable(forms: Sequence[str]) -> Pattern:
    return (*map(uncapitalised, forms[:1]), *forms[1:])


class Hints:
    def __init__(self, hints: Iterable[Hint] = ()) -> None:
        self._by_anchor = defaultdict(list)
        for hint in hints:
            self._by_anchor[hint.anchor].append(hint)

    def fixes(self, draft: str, spans: Sequence[Sequence[int]]) -> list[Fix]:
        """In order. Of two that overlap, the longer and then the surer one is offered."""
        chosen: list[Fix] = []
        found = self._matches(draft, spans)
        for fix in sorted(found, key=lambda f: (f.start - f.end, -f.hint.times / f.hint.chances)):
            if all(fix.end <= other.start or other.end <= fix.start for other in chosen):
                chosen.append(fix)
        return sorted(chosen)

    def _matches(self, draft: str, spans: Sequence[Sequence[int]]) -> Iterator[Fix]:
        words = comparable([draft[span[0] : span[1]] for span in spans])
        for at, word in enumerate(words):
            for hint in self._by_anchor.get(word, ()):
                first = at - hint.pattern.index(word)
                if first >= 0 and words[first : first + len(hint.pattern)] == hint.pattern:
                    start, end = spans[first + hint.start][0], spans[first + hint.end - 1][1]
                    text = hint.after
                    if first + hint.start == 0 and draft[start].isupper():
                        text = text[:1].upper() + text[1:]
                    there = draft.startswith(text, start) or draft.endswith(text, 0, end)
                    if not there or len(text) < end - start:
                        yield Fix(start, end, text, hint)
