"""The numbers in a text, spelled so that they compare across languages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

_GROUPING = r"[.,'’ \u00a0\u2009\u202f\u066c]"
# A dash after a word or a number joins; anywhere else, before a digit, it is a minus.
_NUMBER = re.compile(
    rf"""(?=[-−–\d])  # which rules out most places at once
    (?P<minus>(?<![^\s(\[=:])(?<!\d\s)[-−–])?
    (?: (?P<grouped>(?!0)\d{{1,3}}(?P<by>{_GROUPING})\d{{3}}(?:(?P=by)\d{{3}})*
            | \d\d?(?:,\d\d)+,\d{{3}})(?!\d)
        (?:[.,\u066b](?P<fraction>\d+))?
      | (?P<parts>\d+(?:[.,\u066b]\d+ | [:h]\d\d(?!\d))*) )""",
    re.VERBOSE,
)
_DIGITS, _OTHER_DIGIT = re.compile(r"\d+"), re.compile(r"[^\D0-9]")


def locate_numbers(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each number's value, with where it is written. Digits may be of any script.

    1,000.5 and 1.000,5 are both "1000.5", and 10:30 is 10.30. A date or a version gives its parts,
    since their order varies by language.
    """
    for found in _NUMBER.finditer(text):
        if found["grouped"]:
            parts = ["".join(_runs(found["grouped"])), *_runs(found["fraction"] or "")]
        else:
            parts = _runs(found["parts"])
        values = [_value(*parts)] if len(parts) <= 2 else map(_value, parts)
        for value in values:
            yield "-" * bool(found["minus"]) + value, found.span()


def find_numbers(text: str) -> Counter[str]:
    return Counter(value for value, _ in locate_numbers(text))


def changed_numbers(source: str, draft: str) -> list[tuple[int, int]]:
    """Where the draft has a number that the source lacks, if it also lacks one of the source's."""
    found = list(locate_numbers(draft))
    if not found or (wanted := find_numbers(source)).keys() <= {value for value, _ in found}:
        return []
    return [span for value, span in found if value not in wanted]


def _runs(text: str) -> list[str]:
    return _DIGITS.findall(_OTHER_DIGIT.sub(lambda sign: str(unicodedata.digit(sign[0])), text))


def _value(whole: str, fraction: str = "") -> str:
    return f"{whole.lstrip('0') or '0'}.{fraction}".rstrip("0").removesuffix(".")
