"""Signals: families of evidence about a draft. To add one, write its file and list it here."""

from scoring.signals.base import Base
from scoring.signals.lexicon import Lexicon
from scoring.signals.ngrams import Ngrams
from scoring.signals.protocol import Signal
from scoring.signals.surface import Surface

SIGNALS: dict[str, type[Signal]] = {
    "base": Base,
    "surface": Surface,
    "ngrams": Ngrams,
    "lexicon": Lexicon,
}
