"""What a check is given."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from editor.checks.glossary import Glossary
from editor.formats import tags
from scoring.numbers import find_numbers

ADDRESS = re.compile(
    r"(?:https?://|www\.)[!#-&*-;=?-~]*[\w/]|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII
)
PLACEHOLDER = re.compile(
    r"""\{\{\s*[\w.-]+\s*\}\}                 # {{ name }}
    | [$%]?\{[\w.-]*(?::[^{}\s]*)?\}          # {0}  ${name}  {total:.2f}
    | (?<![\d%])%(?:\d+\$|\(\w+\))?[-+0]?\d*(?:\.\d+)?l{0,2}[sdifux@](?![a-z])  # %s  %1$d
    """,
    re.ASCII | re.VERBOSE,
)
_FIRST_TO_LAST_DIGIT = re.compile(r"\d(?:.*\d)?", re.DOTALL)


@dataclass
class Subject:
    """A source and its target, with their tags, and what else bears on them."""

    source: str
    target: str
    glossary: Glossary = field(default_factory=Glossary)
    max_length: int | None = None
    # The confirmed translations of this source in its document, each with its first position.
    translations: Mapping[str, int] = field(default_factory=dict)
    seconds: float | None = None  # on the screen, if it is a subtitle

    def __post_init__(self) -> None:
        self.plain_source, self.plain_target = tags.plain(self.source), tags.plain(self.target)

    @cached_property
    def prose(self) -> tuple[str, str]:
        """Source and target without what is copied, not translated."""
        source, target = (
            PLACEHOLDER.sub(" ", text) if _may_have_placeholders(text) else text
            for text in map(without_addresses, (self.plain_source, self.plain_target))
        )
        return source, target

    @cached_property
    def numbers(self) -> tuple[Counter[str], Counter[str]]:
        return _numbers(self.prose[0]), _numbers(self.prose[1])


def _numbers(text: str) -> Counter[str]:
    """The search is slow, so it covers only the digits and what can make the first negative."""
    found = _FIRST_TO_LAST_DIGIT.search(text)
    return find_numbers(text[max(0, found.start() - 2) : found.end()]) if found else Counter()


def _may_have_placeholders(text: str) -> bool:
    return "{" in text or "%" in text


def placeholders(text: str) -> list[str]:
    return PLACEHOLDER.findall(without_addresses(text)) if _may_have_placeholders(text) else []


def addresses(text: str) -> list[str]:
    return ADDRESS.findall(text) if "@" in text or "://" in text or "www." in text else []


def without_addresses(text: str) -> str:
    return ADDRESS.sub(" ", text) if addresses(text) else text
