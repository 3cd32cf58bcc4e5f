"""Synthetic errors. Real post-edits hold few gross ones, and the model must know them all."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from scoring.base.training.examples import Example
from scoring.words import split_words

# Makes a worse draft from an example's own, borrowing from another example of the same pair.
# Returns the draft unchanged where the error does not apply.
Error = Callable[[Example, Example, Random], str]

# For each target language: the negation, and the words that it can be put after.
_NEGATIONS = {
    "en": (" not", r"\b(is|are|was|were|has|have|had|can|will|would|should|could|did|does)\b"),
    "de": (" nicht", r"\b(ist|sind|war|waren|wurde|wurden|wird|werden|kann|können|hat)\b"),
    "ro": (" nu", r"(?= (este|sunt|era|a fost|au|poate|se)\b)"),
    "et": (" ei", r"(?= (olnud|ole|saa|tohi|olnuks|oleks)\b)"),
    "ru": (" не", r"(?= \w+(ет|ит|ют|ал|ил|ла|ли|ть)\b)"),
    "zh": ("不", r"(?=[是会能在])"),
}


def _stretch(text: str, start: float, end: float) -> tuple[int, int]:
    """The character bounds of the words between two shares of a text's length."""
    starts = [at for at, _ in split_words(text).spans] + [len(text)]
    return starts[int(start * (len(starts) - 1))], starts[int(end * (len(starts) - 1))]


def _swap(text: str, span: tuple[int, int], new: str) -> str:
    return text[: span[0]] + new + text[span[1] :]


def copied(row: Example, other: Example, rng: Random) -> str:
    return row.source


def partly_copied(row: Example, other: Example, rng: Random) -> str:
    start = rng.uniform(0, 0.7)
    end = min(1, start + rng.uniform(0.2, 0.8))
    untranslated = row.source[slice(*_stretch(row.source, start, end))]
    return _swap(row.draft, _stretch(row.draft, start, end), untranslated)


def unrelated(row: Example, other: Example, rng: Random) -> str:
    return other.draft


def truncated(row: Example, other: Example, rng: Random) -> str:
    kept = row.draft[slice(*_stretch(row.draft, 0, rng.uniform(0.2, 0.8)))].rstrip(" ,")
    return kept + rng.choice(["", row.draft[-1]])


def dropped_clause(row: Example, other: Example, rng: Random) -> str:
    clauses = [found.span() for found in re.finditer(r"[,，;][^,，;.。]+", row.draft)]
    start = rng.uniform(0, 0.8)
    any_words = _stretch(row.draft, start, min(0.95, start + rng.uniform(0.1, 0.4)))
    return _swap(row.draft, rng.choice([*clauses, any_words]), "")


def invented_clause(row: Example, other: Example, rng: Random) -> str:
    start = rng.uniform(0, 0.6)
    clause = other.draft[slice(*_stretch(other.draft, start, start + rng.uniform(0.15, 0.35)))]
    at, _ = _stretch(row.draft, rng.random(), 1)
    return _swap(row.draft, (at, at), clause)


def changed_number(row: Example, other: Example, rng: Random) -> str:
    numbers = list(re.finditer("[0-9]+", row.draft))
    if not numbers:
        return row.draft
    found = rng.choice(numbers)
    digits, at = found[0], rng.randrange(len(found[0]))
    one_digit = _swap(digits, (at, at + 1), str(rng.randint(at == 0, 9)))
    near = str(abs(int(digits) + rng.choice([-1, 1]) * rng.randint(1, 12)))
    any_other = str(rng.randrange(10 ** (len(digits) + rng.randint(0, 1))))
    return _swap(row.draft, found.span(), rng.choice([one_digit, one_digit, near, any_other]))


def changed_name(row: Example, other: Example, rng: Random) -> str:
    def names(example: Example) -> list[re.Match[str]]:
        words = re.finditer(r"(?<= )\w{3,}", example.draft)
        return [word for word in words if word[0].istitle() and word[0][:4] in example.source]

    own, others = names(row), names(other)
    if not (own and others):
        return row.draft
    return _swap(row.draft, rng.choice(own).span(), rng.choice(others)[0])


def flipped_negation(row: Example, other: Example, rng: Random) -> str:
    if (language := row.pair[-2:]) not in _NEGATIONS:
        return row.draft
    negation, place = _NEGATIONS[language]
    if found := re.search(negation + (r"\b" if negation.startswith(" ") else ""), row.draft):
        return _swap(row.draft, found.span(), "")
    return re.sub(place, rf"\g<0>{negation}", row.draft, count=1)


def repeated(row: Example, other: Example, rng: Random) -> str:
    share = rng.uniform(0, 0.8)
    start, end = _stretch(row.draft, share, min(0.95, share + rng.uniform(0.05, 0.3)))
    return _swap(row.draft, (start, end), row.draft[start:end] * rng.randint(2, 4))


def wrong_words(row: Example, other: Example, rng: Random) -> str:
    """A few words replaced, or given another ending: the everyday errors of a reversed pair."""
    draft, spans = row.draft, row.words.spans
    for start, end in sorted(rng.sample(spans, min(len(spans), rng.randint(1, 4))), reverse=True):
        word, borrowed = draft[start:end], rng.choice(other.words.forms)
        if word[0].isalpha() and borrowed[0].isalpha():
            inflect = len(word) > 4 and rng.random() < 0.5
            draft = _swap(draft, (start, end), word[:-2] + borrowed[-2:] if inflect else borrowed)
    return draft


# How often each is tried. Those that apply to few rows are tried more.
ERRORS: dict[Error, float] = {
    copied: 5,
    partly_copied: 3,
    unrelated: 5,
    truncated: 7,
    dropped_clause: 6,
    invented_clause: 3,
    changed_number: 55,
    changed_name: 25,
    flipped_negation: 14,
    repeated: 4,
    wrong_words: 10,
}
_CLEAN, _REVERSED, _FROM_MT, _JOINED = 0.1, 0.35, 0.3, 0.02


def synthesise(rows: Sequence[Example], count: int, rng: Random) -> list[Example]:
    """Make `count` new examples from real ones of one pair.

    Some are reversed, and some are left clean, so that no script or language comes to mean "bad".
    """
    made: list[Example] = []
    while len(made) < count:
        row, other = rng.sample(rows, 2)
        if rng.random() < _JOINED:
            made.append(_joined(row, other))
            continue
        if rng.random() < _REVERSED:
            row, other = _reversed(row), _reversed(other)
        elif rng.random() > _FROM_MT:
            row = replace(row, draft=row.post_edit, strictness=0.0)
        (error,) = rng.choices(list(ERRORS), list(ERRORS.values()))
        clean = rng.random() < _CLEAN
        draft = row.post_edit if clean else error(row, other, rng)
        if draft.strip() and (clean or draft != row.draft):
            made.append(replace(row, draft=draft, assessment=None))
    return made


def _reversed(row: Example) -> Example:
    pair = "-".join(reversed(row.pair.split("-")))
    return Example(pair, source=row.post_edit, draft=row.source, post_edit=row.source)


def _joined(row: Example, other: Example) -> Example:
    """Two sentences in one segment, as real files often have."""
    return Example(
        row.pair,
        f"{row.source} {other.source}",
        f"{row.draft} {other.draft}",
        f"{row.post_edit} {other.post_edit}",
        strictness=(row.strictness + other.strictness) / 2,
    )


def spaced(row: Example) -> Example:
    """The same example with spaces around its punctuation, as tokenised corpora have it."""
    if "zh" in row.pair:
        return row
    source = " ".join(split_words(row.source).forms)
    return replace(row, source=source, draft=" ".join(row.words.forms))
