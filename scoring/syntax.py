"""Parts of speech and dependency parses, from a trained spaCy pipeline run on our own words."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from scoring import pipelines
from scoring.errors import MissingResourceError
from scoring.words import Words

_UNUSED = ("ner", "lemmatizer", "senter")
_running = threading.Lock()


class Parse(NamedTuple):
    tags: list[str]
    heads: list[int]  # a root is its own head
    relations: list[str]


def tag(texts: Sequence[Words], language: str) -> list[list[str]]:
    return [each.tags for each in _analyse(texts, language, "tags")]


def parse(texts: Sequence[Words], language: str) -> list[Parse]:
    return _analyse(texts, language, "parse")


def require(language: str) -> None:
    _pipeline(language)


def _analyse(texts: Sequence[Words], language: str, depth: str) -> list[Parse]:
    from spacy.tokens import Doc  # noqa: PLC0415  (spaCy is slow to load)

    nlp, keys = _pipeline(language), (f"{language} parse", f"{language} {depth}")
    new: dict[tuple[str, ...], list[Words]] = {}
    for text in texts:
        if not any(key in text.analyses for key in keys):
            new.setdefault(text.forms, []).append(text)
    with _running:
        docs = (Doc(nlp.vocab, list(forms)) for forms in new)
        found = nlp.pipe(docs, disable=["parser"] * (depth == "tags"), batch_size=128)
        for alike, doc in zip(new.values(), found, strict=True):
            done = Parse([w.pos_ for w in doc], [w.head.i for w in doc], [w.dep_ for w in doc])
            for text in alike:
                text.analyses[keys[1]] = done
    return [text.analyses.get(keys[0]) or text.analyses[keys[1]] for text in texts]


@cache
def _pipeline(language: str) -> Any:
    if not language:
        raise MissingResourceError("It needs to be told the languages.")
    if not (found := pipelines.for_language(language)):
        raise MissingResourceError(f"It needs a trained spaCy pipeline for “{language}”.")
    import spacy  # noqa: PLC0415

    return spacy.load(found.name, exclude=_UNUSED)
