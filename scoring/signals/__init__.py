"""Signals: families of evidence about a draft. To add one, write its file and list it here."""

from scoring.signals.base import Base, Prior
from scoring.signals.edits import EditMemory
from scoring.signals.lexicon import CorpusLexicon, Lexicon
from scoring.signals.likeness import Likeness
from scoring.signals.ngrams import Ngrams, SourceCorpus, TargetCorpus
from scoring.signals.protocol import Signal
from scoring.signals.surface import Surface

SIGNALS: dict[str, type[Signal]] = {
    "base": Base,
    "prior": Prior,
    "edits": EditMemory,
    "likeness": Likeness,
    "surface": Surface,
    "ngrams": Ngrams,
    "lexicon": Lexicon,
    "source-corpus": SourceCorpus,
    "target-corpus": TargetCorpus,
    "corpus-lexicon": CorpusLexicon,
}
