"""What signals may draw on besides the rows: the language pair, corpora and language models."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

from scoring.rows import Row, fingerprint
from scoring.words import Words

Side = Literal["source", "target"]
SIDES: tuple[Side, Side] = ("source", "target")


@dataclass(frozen=True)
class Resources:
    pair: str = ""  # such as "ro-en"; empty if unknown
    parallel: Sequence[tuple[Words, Words]] = ()
    monolingual: Mapping[Side, Sequence[Words]] = field(default_factory=dict)
    language_models: Mapping[Side, Path] = field(default_factory=dict)  # ARPA or KenLM binary
    glossary: Sequence[tuple[str, str]] = ()  # source terms and their required translations

    def __deepcopy__(self, memo: object) -> Self:
        # scikit-learn copies parameters for each fold, and a corpus is large and never changed.
        return self

    @classmethod
    def of_post_edits(cls, rows: Iterable[Row]) -> Self:
        edited = (row for row in rows if row.post_edit is not None)
        return cls(parallel=[(row.source_words, row.post_edit_words) for row in edited])

    def language(self, side: Side) -> str:
        return self.pair.partition("-")[::2][SIDES.index(side)]

    def sentences(self, side: Side) -> list[Words]:
        """All the good text that there is in one of the languages."""
        paired = (pair[SIDES.index(side)] for pair in self.parallel)
        return [words for words in (*paired, *self.monolingual.get(side, ())) if words]

    def without(self, rows: Iterable[Row]) -> Self:
        """Less these rows' sentences. A client's corpus often holds their very post-edits."""
        if not (self.parallel or self.monolingual):
            return self
        known = {fingerprint(text) for r in rows for text in (r.source, r.post_edit or r.source)}

        def is_new(*texts: Words) -> bool:
            return known.isdisjoint(fingerprint(each.text) for each in texts)

        return replace(
            self,
            parallel=[pair for pair in self.parallel if is_new(*pair)],
            monolingual={side: list(filter(is_new, s)) for side, s in self.monolingual.items()},
        )


NO_RESOURCES = Resources()
