"""Taking the noise out of post-edits before they are learnt from (after Orfanoudakis 2020).

Bad MT that was honestly post-edited is what a model most needs to see. So a high HTER removes
nothing: every test but one is of the source and the post-edit, never of the draft's quality.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel

from scoring.base.calibration import reading_of
from scoring.language_id import in_another_language
from scoring.rows import Row, fingerprint
from scoring.values import Floats, Progress, unreported

Reader = Callable[[Sequence[Row]], None]
_REWRITTEN, _UNRELATED, _FEWEST_WORDS = 0.7, 0.8, 5
_SPOILT_SHARE = 0.25
_NEIGHBOURS, _CLOSE, _CLOSER = 2, 0.65, 0.2
_FAR_OFF_LENGTH, _LONG = np.log(4), 60
_OUTLYING = 3.5  # robust standard deviations (Iglewicz and Hoaglin 1993)


@dataclass(frozen=True)
class Cleaned:
    kept: list[Row]
    removed: dict[str, list[Row]]  # by step


def clean(
    rows: Sequence[Row],
    pair: str,
    read: Reader | None = None,
    outliers: bool = False,
    progress: Progress = unreported,
) -> Cleaned:
    """`read` gives rows the base model's readings, with which more misalignments are found."""
    steps: dict[str, Callable[[list[Row]], Sequence[bool]]] = {
        "empty": lambda rows: [not all(text.strip() for text in _texts(row)) for row in rows],
        "duplicates": lambda rows: _repeated([_texts(row) for row in rows]),
        "near-duplicates": lambda rows: _repeated(
            [(row.group, *map(fingerprint, _texts(row)[1:])) for row in rows]
        ),
        "wrong-language": lambda rows: _in_wrong_language(rows, pair),
        "misaligned": lambda rows: _misaligned(rows, read),
        **({"outliers": _outliers} if outliers else {}),
    }
    kept, removed = list(rows), {}
    for done, (name, step) in enumerate(steps.items()):
        progress(done / len(steps))
        verdicts = list(zip(kept, step(kept) if kept else (), strict=True))
        removed[name] = [row for row, is_noise in verdicts if is_noise]
        kept = [row for row, is_noise in verdicts if not is_noise]
    return Cleaned(kept, removed)


def _texts(row: Row) -> tuple[str, str, str]:
    return row.source, row.draft, row.post_edit or ""


def _repeated(keys: Sequence[Hashable]) -> list[bool]:
    """All but the newest of each kind."""
    newest = {key: at for at, key in enumerate(keys)}
    return [newest[key] != at for at, key in enumerate(keys)]


def _in_wrong_language(rows: list[Row], pair: str) -> list[bool]:
    source, _, target = pair.partition("-")
    sources, _, post_edits = zip(*map(_texts, rows), strict=True)
    wrong = in_another_language(sources, source), in_another_language(post_edits, target)
    return [any(sides) for sides in zip(*wrong, strict=True)]


def _length_ratios(rows: list[Row]) -> Floats:
    """As logarithms, less the usual one."""
    ratios = np.log([len(row.post_edit or "") / len(row.source) for row in rows])
    return np.asarray(ratios - np.median(ratios))


def _misaligned(rows: list[Row], read: Reader | None) -> list[bool]:
    """The post-edit is far too long or short, belongs to a neighbour, or says something else."""
    wrong = [
        abs(ratio) > _FAR_OFF_LENGTH and max(map(len, _texts(row))) > _LONG
        for row, ratio in zip(rows, _length_ratios(rows), strict=True)
    ]
    doubtful = {}
    for at, row in enumerate(rows):
        if not wrong[at] and len(row.draft_words) >= _FEWEST_WORDS and row.label.hter >= _REWRITTEN:
            wrong[at] = any(_slipped(row, rows[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]))
            if not wrong[at] and len(row.source_words) >= _FEWEST_WORDS:
                doubtful[at] = Row(row.source, row.post_edit or "")
    if read and doubtful:
        read(list(doubtful.values()))
        for at, as_draft in doubtful.items():
            wrong[at] = reading_of(as_draft).hter >= _UNRELATED
    # In a document where many rows are plainly misaligned, the doubtful ones are too.
    sizes = Counter(row.document for row in rows)
    spoilt = Counter(row.document for row, is_wrong in zip(rows, wrong, strict=True) if is_wrong)
    for at in doubtful:
        document = rows[at].document
        wrong[at] |= spoilt[document] > max(_SPOILT_SHARE * sizes[document], _NEIGHBOURS)
    return wrong


def _slipped(row: Row, neighbours: list[Row]) -> Iterator[bool]:
    """Whether the draft is far more like a neighbour's post-edit, as when a column has shifted."""
    own = Indel.normalized_similarity(row.draft, row.post_edit or "")
    for other in neighbours:
        if other.group != row.group:
            theirs = Indel.normalized_similarity(row.draft, other.post_edit or "")
            fits_its_own = Indel.normalized_similarity(other.draft, other.post_edit or "")
            yield theirs >= max(_CLOSE, own + _CLOSER, fits_its_own + _CLOSER)


def _outliers(rows: list[Row]) -> list[bool]:
    """Rows of unusual length, or with an unusual ratio of lengths."""
    lengths = np.log([len(row.source) for row in rows])
    away = np.abs([lengths - np.median(lengths), _length_ratios(rows)])
    spread = 1.4826 * np.median(away, axis=1, keepdims=True)
    return [any(row) for row in ((away > _OUTLYING * spread) & (spread > 0)).T]
