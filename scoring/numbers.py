"""The numbers in a text, spelled so that they compare across languages."""

import re
import unicodedata
from collections import Counter

# A separator groups thousands only where exactly three digits follow it.
_NUMBER = re.compile(r"\d{1,3}(?:[.,'’ \u00a0\u202f\u066c]\d{3})+(?!\d)|\d+")


def find_numbers(text: str) -> Counter[str]:
    """Each run of digits, in any script, without its thousands separators or leading zeros.

    So 1,000.5 and 1.000,5 both hold 1000 and 5, and a date keeps its parts in any order.
    """
    return Counter(
        "".join(str(unicodedata.digit(sign)) for sign in found if sign.isdigit()).lstrip("0") or "0"
        for found in _NUMBER.findall(text)
    )
