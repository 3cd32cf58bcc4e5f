"""Language codes, names and pairs."""

from functools import cache
from typing import NamedTuple

from babel import Locale

_ALSO_OFFERED = (
    "ceb", "ckb", "de_AT", "de_CH", "en_GB", "en_US", "es_419", "es_ES", "es_MX", "fil", "fr_CA",
    "nl_BE", "pt_BR", "pt_PT", "yue", "zh_Hans", "zh_Hant",
)  # fmt: skip
_RIGHT_TO_LEFT = {"ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"}
_OLD_CODES = {"in": "id", "iw": "he", "ji": "yi", "mo": "ro", "nb": "no", "tl": "fil"}


class Pair(NamedTuple):
    source: str
    target: str

    def __str__(self) -> str:
        return f"{name(self.source)} to {name(self.target)}"

    @property
    def code(self) -> str:
        """As the scoring library knows it: "pt-en" for any kind of Portuguese and English."""
        return f"{primary(self.source)}-{primary(self.target)}" if all(self) else ""

    def contradicts(self, other: "Pair") -> bool:
        """Whether the two name different languages. Regions and unnamed sides do not count."""
        return any(a and b and primary(a) != primary(b) for a, b in zip(self, other, strict=True))


@cache
def names() -> dict[str, str]:
    """The languages that a project can have, by code, in the order of their names."""
    known = {str(code): name for code, name in Locale("en").languages.items()}
    offered = [code for code in known if len(code) == 2 or code in _ALSO_OFFERED]
    return {code.replace("_", "-"): known[code] for code in sorted(offered, key=known.__getitem__)}


def find_code(typed: str) -> str:
    """The code for what a person typed: "de" for "German", "pt-BR" for itself. Empty if unknown."""
    known = Locale("en").languages
    by_name = {name.casefold(): str(code).replace("_", "-") for code, name in known.items()}
    return typed if primary(typed) in known else by_name.get(typed.strip().casefold(), "")


def name(code: str) -> str:
    return names().get(code) or names().get(primary(code)) or code or "any language"


def primary(code: str) -> str:
    """The language alone, from a code as files spell it: "en" from "EN_us"."""
    language = code.strip().replace("_", "-").split("-")[0].lower()
    return _OLD_CODES.get(language, language)


def direction(code: str) -> str:
    return "rtl" if primary(code) in _RIGHT_TO_LEFT else "ltr"
