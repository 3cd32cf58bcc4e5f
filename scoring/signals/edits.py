"""The edit memory: which words, in which contexts, translators change more or less than expected.

Each context is a hash. It keeps how often it was met, and its *surprise*: the changes made there
beyond those that the prior model predicted, scaled as one Newton step on the logit. So the memory
holds only what that model gets wrong for this client.
"""

from collections.abc import Iterable, Sequence
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from scoring.errors import MissingResourceError
from scoring.layout import Layout
from scoring.metrics import gap_tags, word_tags
from scoring.rows import Row
from scoring.signals.protocol import ArraySignal, Columns, prior_of
from scoring.values import Floats
from scoring.vocabulary import STEM_LETTERS

Keys = NDArray[np.uint32]
_WORD_CONTEXTS = (
    "word", "stem", "after_word", "before_word", "between_words", "after_two", "before_two", "slot",
)  # fmt: skip
_GAP_CONTEXTS = ("after_word", "before_word", "between_words", "after_two", "before_two")
_FACING = np.arange(-4, 5)  # the source words around a draft word's own place in the sentence
_DAMPING = 0.5  # added to a context's variance, so that one sighting counts for little


class EditMemory(ArraySignal):
    file_name = "contexts"
    word_names = (
        *(f"{context}_{kind}" for context in _WORD_CONTEXTS for kind in ("surprise", "seen")),
        "source_surprise",
    )
    gap_names = tuple(f"{where}_{kind}" for where in _GAP_CONTEXTS for kind in ("surprise", "seen"))
    segment_names = ("word_surprise", "phrase_surprise", "known_phrases")

    @property
    def learns_from_labels(self) -> bool:
        return True

    def fit(self, rows: Sequence[Row], y: Floats | None = None) -> Self:
        if not (rows := [row for row in rows if row.post_edit is not None]):
            raise MissingResourceError("It needs post-edits.")
        words, gaps, with_source = _contexts(rows)
        word_risks = np.concatenate([prior_of(row).words for row in rows])
        gap_risks = np.concatenate([prior_of(row).gaps for row in rows])
        bad_words = word_tags(rows)
        self.tables_ = {
            **_remember("words", words, bad_words, word_risks),
            **_remember("gaps", gaps, gap_tags(rows), gap_risks),
            **_remember("source", with_source, bad_words, word_risks),
        }
        return self

    def measure(self, rows: Sequence[Row]) -> Columns:
        word_keys, gap_keys, source_keys = _contexts(rows)
        words, gaps = self._recall("words", word_keys), self._recall("gaps", gap_keys)
        source = self._recall("source", source_keys)[..., 0].mean(axis=1)
        layout = Layout(rows)
        word, phrase = (words[:, _WORD_CONTEXTS.index(name)] for name in ("word", "between_words"))
        return Columns(
            np.column_stack([layout.mean(each) for each in (word[:, 0], *phrase.T)]),
            np.column_stack([words.reshape(len(words), len(self.word_names) - 1), source]),
            gaps.reshape(len(gaps), len(self.gap_names)),
        )

    def _recall(self, name: str, keys: Keys) -> Floats:
        known, values = self.tables_[f"{name}.keys"], self.tables_[f"{name}.values"]
        # A search in order is far quicker. Each key carries its place, as `argsort` is slow.
        ordered = np.sort(keys.ravel().astype(np.uint64) << 32 | np.arange(keys.size, dtype="u8"))
        wanted, places = (ordered >> 32).astype(np.uint32), ordered.astype(np.uint32)
        at = np.searchsorted(known, wanted)
        met = np.flatnonzero(known.take(at, mode="clip") == wanted)
        found = np.zeros((keys.size, values.shape[1]), np.float32)
        found[places[met]] = values.take(at[met], axis=0)
        return np.asarray(found.reshape(*keys.shape, values.shape[1]))


def _remember(
    name: str, keys: Keys, bad: NDArray[np.bool_], risks: Floats
) -> dict[str, NDArray[np.generic]]:
    known, at = np.unique(keys.ravel(), return_inverse=True)
    excess, variance = (
        np.bincount(at, each.repeat(keys.shape[1])) for each in (bad - risks, risks * (1 - risks))
    )
    values = np.column_stack([excess / (variance + _DAMPING), np.log1p(np.bincount(at))])
    return {f"{name}.keys": known, f"{name}.values": values.astype(np.float16)}


def _contexts(rows: Sequence[Row]) -> tuple[Keys, Keys, Keys]:
    """A line of keys for each word, for each gap, and for each word with the source near it."""
    layout = Layout(rows)
    # Two blanks stand before each draft, and after the last.
    text = _hashes([word for row in rows for word in ("", "", *row.draft_words.folded)] + ["", ""])
    at = np.arange(len(layout.words)) + 2 * layout.words + 2
    far_left, left, word, right, far_right = (text[at + step] for step in range(-2, 3))
    forms = [form for row in rows for form in row.draft_words.forms]
    words = _keys(
        [_hashes(forms)],
        [_hashes(form[:STEM_LETTERS].lower() for form in forms)],
        [left, word],
        [word, right],
        [left, word, right],
        [far_left, left, word],
        [word, right, far_right],
        [left, right],
    )
    after = np.arange(len(layout.gaps)) + layout.gaps + 2
    far_left, left, right, far_right = (text[after + step] for step in range(-2, 2))
    gaps = _keys([left], [right], [left, right], [far_left, left], [right, far_right])
    facing = _facing(rows, layout)
    return words, gaps, _mixed([np.broadcast_to(word[:, None], facing.shape), facing])


def _facing(rows: Sequence[Row], layout: Layout) -> Keys:
    sources = [row.source_words.folded or [""] for row in rows]
    lengths = np.array([len(source) for source in sources])
    starts, sizes = (lengths.cumsum() - lengths)[layout.words], lengths[layout.words]
    middle = layout.places * sizes // layout.lengths[layout.words]
    around = (middle[:, None] + _FACING) % sizes[:, None]
    return np.asarray(_hashes(w for source in sources for w in source)[starts[:, None] + around])


def _keys(*contexts: list[Keys]) -> Keys:
    return np.column_stack([_mixed(parts, kind) for kind, parts in enumerate(contexts)])


def _mixed(parts: list[Keys], kind: int = 0) -> Keys:
    key = np.full(parts[0].shape, kind, dtype=np.uint32)
    for part in parts:
        key = (key + part) * np.uint32(0x9E3779B1)
        key ^= key >> np.uint32(15)
    return key


def _hashes(words: Iterable[str]) -> Keys:
    return np.fromiter(map(crc32, map(str.encode, words)), np.uint32)
