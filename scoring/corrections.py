"""The corrections that a client's translators keep making, so that they can be offered again."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from scoring.hints import Hint, Pattern, comparable, uncapitalised
from scoring.numbers import find_numbers
from scoring.words import Words, split_words

FEWEST_TIMES, LEAST_SHARE, WINDOW = 2, 0.6, 5000
_LONGEST = 4  # words, before and after


class _Correction(NamedTuple):
    pattern: Pattern
    start: int  # the words of the pattern that changed; the rest is context
    end: int
    after: str


class _Change(NamedTuple):
    start: int  # words of the draft
    end: int
    first: int  # words of the post-edit
    last: int


def learn(edits: Sequence[tuple[str, str]]) -> list[Hint]:
    """The hints in these drafts and post-edits, which are in the order that they were made.

    A correction becomes a hint once it has been made twice, and at most of the chances since its
    first time. A word that is often left alone can still have a hint beside some other word.
    """
    parsed = [_parse(*texts) for texts in edits[-WINDOW:]]
    made: dict[_Correction, list[int]] = defaultdict(list)
    for number, (_, corrections) in enumerate(parsed):
        for correction in corrections:
            made[correction].append(number)
    repeated = {correction: at for correction, at in made.items() if len(at) >= FEWEST_TIMES}
    met = _occurrences({each.pattern for each in repeated}, [words for words, _ in parsed])
    hints = {}
    for correction, at in repeated.items():
        chances = len(met[correction.pattern]) - bisect_left(met[correction.pattern], at[0])
        if len(at) >= LEAST_SHARE * chances:
            hints[correction] = Hint(*correction, times=len(at), chances=chances)
    return [hint for key, hint in hints.items() if key == _bare(key) or _bare(key) not in hints]


def _bare(correction: _Correction) -> _Correction:
    pattern, start, end, after = correction
    return _Correction(pattern[start:end], 0, end - start, after)


def _occurrences(patterns: set[Pattern], drafts: list[Pattern]) -> dict[Pattern, list[int]]:
    beginnings = {pattern[:length] for pattern in patterns for length in range(1, len(pattern) + 1)}
    met = defaultdict(list)
    for number, words in enumerate(drafts):
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and words[start:end] in beginnings:
                met[words[start:end]].append(number)
                end += 1
    return met


@lru_cache(maxsize=2 * WINDOW)
def _parse(draft_text: str, post_edit_text: str) -> tuple[Pattern, list[_Correction]]:
    draft, post_edit = split_words(draft_text), split_words(post_edit_text)
    words, found = comparable(draft.forms), []
    for start, end, first, last in dict.fromkeys(_changes(draft, post_edit)):
        before, after = _text(draft, start, end), _text(post_edit, first, last)
        short = 0 < end - start <= _LONGEST and last - first <= _LONGEST
        # A changed number belongs to its own sentence.
        if short and find_numbers(before) == find_numbers(after):
            after = uncapitalised(after) if start == 0 and before[0].isupper() else after
            for left, right in {(start, end), (max(start - 1, 0), end), (start, end + 1)}:
                if right <= len(words):
                    found.append(_Correction(words[left:right], start - left, end - left, after))
    return words, found


def _changes(draft: Words, post_edit: Words) -> Iterator[_Change]:
    """Each changed stretch and, where it has as many words as before, each word of it."""
    steps = Levenshtein.opcodes(comparable(draft.forms), comparable(post_edit.forms)).as_list()
    for same, group in groupby(steps, lambda step: step[0] == "equal"):
        if not same:
            run = list(group)
            whole = _Change(run[0][1], run[-1][2], run[0][3], run[-1][4])
            yield _anchored(whole, draft, post_edit)
            if (size := whole.end - whole.start) == whole.last - whole.first:
                for at, to in ((whole.start + n, whole.first + n) for n in range(size)):
                    yield _anchored(_Change(at, at + 1, to, to + 1), draft, post_edit)


def _anchored(change: _Change, draft: Words, post_edit: Words) -> _Change:
    """Take in a neighbouring word where words were inserted, or where the spacing changed."""
    start, end, first, last = change
    if first == last:
        return change
    has_left, has_right = start > 0 and first > 0, end < len(draft) and last < len(post_edit)
    if has_left and (start == end or _spaced(draft, start) != _spaced(post_edit, first)):
        start, first = start - 1, first - 1
    if has_right and (start == end or _spaced(draft, end) != _spaced(post_edit, last)):
        end, last = end + 1, last + 1
    return _Change(start, end, first, last)


def _spaced(words: Words, at: int) -> bool:
    return words.spans[at - 1][1] < words.spans[at][0]


def _text(words: Words, start: int, end: int) -> str:
    return words.text[words.spans[start][0] : words.spans[end - 1][1]] if start < end else ""
