"""What every kind of MT engine provides."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from editor.languages import Pair


class EngineError(Exception):
    """The engine cannot be used for now. The message says why, and never holds a key or text."""


class BatchError(EngineError):
    """These texts failed, but fewer of them, or others, may succeed."""


class UnansweredError(BatchError):
    """A time-out or a crash: the fault of these texts only if the engine can translate others."""


@dataclass(frozen=True)
class Settings:
    address: str = ""
    model: str = ""
    key: str = field(default="", repr=False)


class Kind(Protocol):
    """A module for one kind of engine. Texts go in and come out as the HTML of `markup.py`."""

    title: str
    needs: tuple[str, ...]  # the settings that must be given
    most_texts: int  # in one request
    most_characters: int

    def destination(self, settings: Settings) -> str:
        """Where the text is sent, in words."""

    def translate(self, settings: Settings, texts: Sequence[str], pair: Pair) -> list[str]:
        """One request. May raise EngineError."""
