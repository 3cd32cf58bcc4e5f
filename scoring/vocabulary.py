"""What is known of a language's words with no trained pipeline: stop words and stems."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module

import snowballstemmer
from babel import Locale

from scoring.errors import MissingResourceError
from scoring.words import split_words

STEM_LETTERS = 5  # a crude stem, which pools a word's forms in any language


@cache
def stop_words(language: str) -> frozenset[str]:
    """spaCy's list, folded as `Words.folded` is."""
    try:
        listed = import_module(f"spacy.lang.{language}.stop_words").STOP_WORDS
    except ImportError:
        raise MissingResourceError("It needs a language that spaCy has stop words for.") from None
    return frozenset(split_words(" ".join(listed)).folded)


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """Snowball's for this language or, if it has none, the first letters."""
    name = Locale("en").languages.get(language, "").lower()
    if name not in snowballstemmer.algorithms():
        return lambda word: word[:STEM_LETTERS]
    return lru_cache(maxsize=2**16)(snowballstemmer.stemmer(name).stemWord)
