"""Choosing a language among the several that a TMX unit or a TBX concept has."""

from collections.abc import Sequence

from editor.formats.markup import Element
from editor.languages import primary

_XML_LANG = "http://www.w3.org/XML/1998/namespace lang"


def language_of(variant: Element) -> str:
    return (variant.attributes.get(_XML_LANG) or variant.attributes.get("lang", "")).strip()


def same_code(first: str, second: str) -> bool:
    return first.lower().replace("_", "-") == second.lower().replace("_", "-")


def best(variants: Sequence[Element], wanted: str) -> Element | None:
    """The very code, or else its language with no region, or else with any."""
    alike = [each for each in variants if primary(language_of(each)) == primary(wanted)]
    ranks = (wanted, primary(wanted))
    return min(
        alike,
        key=lambda each: [not same_code(language_of(each), code) for code in ranks],
        default=None,
    )


def sides(
    variants: Sequence[Element], source: str, target: str
) -> tuple[Element | None, Element | None]:
    """One variant is never both, as it might be from one kind of English to another."""
    exact = [
        v for v in variants if same_code(language_of(v), target) and not same_code(source, target)
    ]
    first = best([each for each in variants if each not in exact], source)
    return first, best([each for each in variants if each is not first], target)
