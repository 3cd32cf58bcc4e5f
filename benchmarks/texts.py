"""English and German text for timings, which neither the model nor the code was tuned to."""

import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from benchmarks import harness

PAIR = ("en", "de")
_POST_EDITS = "wmt16-17-ape-it/en-de.train.tsv"


@cache
def _real(shared: Path) -> list[tuple[str, str]]:
    """Software manuals with their MT, and news and everyday sentences with a translation."""
    found = {each.source: each.draft for each in harness.entries(shared, _POST_EDITS)}
    for each in harness.entries(shared, "parallel/en-de.tsv"):
        found[each.source] = each.columns["reference"]
    return random.Random(0).sample(list(found.items()), len(found))


def pairs(shared: Path, count: int, start: int = 0) -> list[tuple[str, str]]:
    """Sources with a draft each, all different: once they run out, they come again, numbered."""
    real, made = _real(shared), []
    for at in range(start, start + count):
        (source, draft), turn = real[at % len(real)], at // len(real)
        made.append((f"{turn}. {source}", f"{turn}. {draft}") if turn else (source, draft))
    return made


def table(rows: Sequence[Sequence[str]], header: Sequence[str] = ("source", "mt")) -> bytes:
    return "".join("\t".join(row) + "\n" for row in [header, *rows]).encode()


def post_edits(shared: Path, count: int, name: str = _POST_EDITS) -> bytes:
    """A table of the first ones."""
    return b"".join((shared / "data" / name).read_bytes().splitlines(keepends=True)[: count + 1])
