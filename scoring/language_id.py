"""Telling which texts are plainly not in the language that they should be in."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

_FEWEST_LETTERS = 30  # outside names, which belong to no language
_MARGIN = 1.0  # of log likelihood for each letter, by which another language has to win
_RECOGNISED_SHARE = 0.05


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE)


def in_another_language(texts: Sequence[str], language: str) -> list[bool]:
    """Nothing is said against a language that the identifier lacks, or all but never finds here."""
    identifier = _identifier()
    prose = {text: _without_names(text) for text in texts} if language in identifier.labels else {}
    found = {
        text: identifier.classify(words)[0]
        for text, words in prose.items()
        if len(words.encode()) >= _FEWEST_LETTERS
    }
    if Counter(found.values())[language] < _RECOGNISED_SHARE * len(found):
        found = {}

    def is_foreign(text: str) -> bool:
        scores = dict(identifier.rank(prose[text]))
        return bool(scores[found[text]] - scores[language] > _MARGIN * len(prose[text]))

    return [found.get(text, language) != language and is_foreign(text) for text in texts]


def is_mostly(texts: Sequence[str], language: str) -> bool:
    return sum(_identifier().classify(text)[0] == language for text in texts) > 0.8 * len(texts)


def _without_names(text: str) -> str:
    """Less the words that start with a capital, a digit or a sign, and addresses."""
    return " ".join(
        w for w in text.split() if w[0].isalpha() and not w[0].isupper() and "/" not in w
    )
