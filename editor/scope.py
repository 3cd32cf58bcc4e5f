from typing import Any, NamedTuple

from editor.languages import Pair


class Scope(NamedTuple):
    """One client and one language pair: the border at which learning stops."""

    client_id: int
    source_language: str
    target_language: str

    @property
    def pair(self) -> Pair:
        return Pair(self.source_language, self.target_language)

    @property
    def fields(self) -> dict[str, Any]:
        """For finding or making the things that belong to it."""
        return self._asdict()
