"""Choosing a language among the several that a TMX unit or a TBX concept has."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from editor.formats.markup import Element
from editor.languages import primary

_XML_LANG = "http://www.w3.org/XML/1998/namespace lang"


def language_of(variant: Element) -> str:
    return (variant.attributes.get(_XML_LANG) or variant.attributes.get("lang", "")).strip()


def same_code(first: str, second: str) -> bool:
    return first.lower().replace("_", "-") == second.lower().replace("_", "-")


def sides(
    variants: Sequence[Element], source: str, target: str
) -> tuple[Element | None, Element | None]:
    """The variants in the source language and in the target language."""
    first, second = _places(source, target, *map(language_of, variants))
    return None if first is None else variants[first], None if second is None else variants[second]


@lru_cache(maxsize=256)  # nearly every unit of a file has the same languages
def _places(source: str, target: str, *codes: str) -> tuple[int | None, int | None]:
    """One variant is never both, as it might be from one kind of English to another."""
    one = same_code(source, target)
    first = _best({at: c for at, c in enumerate(codes) if one or not same_code(c, target)}, source)
    return first, _best({at: code for at, code in enumerate(codes) if at != first}, target)


def _best(codes: Mapping[int, str], wanted: str) -> int | None:
    """The very code, or else its language with no region, or else with any."""
    alike = [at for at, code in codes.items() if primary(code) == primary(wanted)]
    ranks = (wanted, primary(wanted))
    return min(alike, key=lambda at: [not same_code(codes[at], r) for r in ranks], default=None)
