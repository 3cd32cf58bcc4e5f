"""A KenLM model: estimated here, or made elsewhere."""

import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import kenlm

from scoring.errors import ScoringError
from scoring.signals.kneser_ney import write_arpa

_BINARY_START = b"mmap lm"


class LanguageModel:
    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        config.load_method = kenlm.LoadMethod.READ  # the file may be gone before the model is
        try:
            self._model = kenlm.Model(str(path), config)
        except (OSError, UnicodeDecodeError) as error:
            raise ScoringError(
                "This is no language model that KenLM can load. It must be an ARPA file or a "
                "KenLM binary, of order 2 to 6."
            ) from error
        self.path, self.order = path, int(self._model.order)

    @classmethod
    def estimate(cls, sentences: Sequence[Sequence[str]], order: int) -> Self:
        folder = Path(tempfile.mkdtemp(prefix="emendo-"))
        write_arpa(sentences, order, folder / "model.arpa")
        model = cls(folder / "model.arpa")
        weakref.finalize(model, shutil.rmtree, folder, ignore_errors=True)
        return model

    @property
    def suffix(self) -> str:
        with self.path.open("rb") as file:
            return ".klm" if file.read(len(_BINARY_START)) == _BINARY_START else ".arpa"

    def scores(self, words: Sequence[str]) -> tuple[list[float], list[int]]:
        """For each word and the sentence's end: log probability, and the longest n-gram known."""
        found = list(self._model.full_scores(" ".join(words)))
        return [score for score, _, _ in found], [0 if unknown else n for _, n, unknown in found]

    def alone(self, words: Sequence[str]) -> list[float]:
        """Each word's log probability with no context."""
        return [self._model.score(word, bos=False, eos=False) for word in words]
