"""The worker's part of corpora: checking an upload, and giving them all to a retrain."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db.models import Sum

from editor import formats
from editor.errors import RefusedError
from editor.formats import encoding, rules
from editor.formats.tags import plain
from editor.models import Corpus, Sides, Status
from editor.rows import translations
from editor.scope import Scope
from editor.services import corpora, glossary, jobs, memory, uploads
from scoring.language_id import is_mostly
from scoring.resources import SIDES, Resources, Side
from scoring.signals.language_model import LanguageModel
from scoring.words import Words, split_words

_SAMPLED, _FROM_THE_MEMORY = 200, 30_000


def import_corpus(pk: int) -> None:
    jobs.run(Corpus.objects.filter(pk=pk), _check)


@contextmanager
def resources(scope: Scope) -> Iterator[Resources]:
    """Of one side's language models, the newest serves. An imported memory is a corpus."""
    parallel: list[tuple[Words, Words]] = []
    monolingual: dict[Side, list[Words]] = {}
    models: dict[Side, Path] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for corpus in corpora.of(scope).filter(status=Status.DONE).order_by("pk"):
            side = SIDES[corpus.sides == Sides.TARGET]
            if corpus.is_language_model:
                models[side] = _on_disk(corpus, Path(scratch))
            elif corpus.sides == Sides.BOTH:
                parallel += [(split_words(s), split_words(t)) for s, t in _pairs(corpus)]
            else:
                monolingual.setdefault(side, []).extend(map(split_words, _lines(corpus)))
        imported = memory.entries(scope).exclude(upload=None).order_by("-pk")
        spare = max(_FROM_THE_MEMORY - len(parallel), 0)
        pairs = imported.values_list("source", "target")[:spare]
        parallel[:0] = [(split_words(plain(s)), split_words(plain(t))) for s, t in pairs]
        terms = glossary.terms(scope).filter(forbidden=False).values_list("source", "target")
        yield Resources(scope.pair.code, parallel, monolingual, models, list(terms))


def _check(corpus: Corpus) -> None:
    corpus.report(0, "Reading the file")
    if corpus.is_language_model:
        with tempfile.TemporaryDirectory() as scratch:
            LanguageModel(_on_disk(corpus, Path(scratch)))
        return
    texts = _pairs(corpus) if corpus.sides == Sides.BOTH else [(s, s) for s in _lines(corpus)]
    held = corpora.of(corpus.scope).filter(status=Status.DONE).aggregate(n=Sum("sentences"))["n"]
    if (total := len(texts) + (held or 0)) > corpora.MOST_SENTENCES:
        raise RefusedError(
            f"That makes {total:,} sentences, and the limit is {corpora.MOST_SENTENCES:,}. "
            "For more, build a KenLM model elsewhere and upload that."
        )
    _check_languages(corpus, texts[:: len(texts) // _SAMPLED + 1])
    corpus.sentences = len(texts)
    corpus.save(update_fields=["sentences"])


def _check_languages(corpus: Corpus, sample: list[tuple[str, str]]) -> None:
    """The usual slip is the wrong side, so that is what is looked for."""
    codes = corpus.scope.pair.code.split("-")
    for at, side in enumerate(SIDES):
        present = corpus.sides in (Sides.BOTH, side) and codes[0] != codes[1]
        if present and is_mostly([texts[at] for texts in sample], codes[1 - at]):
            raise RefusedError(f"The {side} text is in the other language. Check which is which.")


def _pairs(corpus: Corpus) -> list[tuple[str, str]]:
    options = formats.Options(*corpus.scope.pair)
    return translations(uploads.contents(corpus.name, corpus.read(), options).entries)


def _lines(corpus: Corpus) -> list[str]:
    rules.check_size(data := corpus.read())
    lines = [
        line for line in encoding.decode(data, corpus.scope.pair).text.splitlines() if line.strip()
    ]
    if not lines or max(map(len, lines)) > formats.MAX_CHARACTERS:
        raise RefusedError("A corpus in one language must have one sentence on each line.")
    return lines


def _on_disk(corpus: Corpus, folder: Path) -> Path:
    (path := folder / str(corpus.pk)).write_bytes(corpus.read())
    return path
