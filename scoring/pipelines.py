"""Which of spaCy's trained pipelines are installed. Asking loads none of them."""

from importlib.metadata import entry_points
from typing import NamedTuple


class Pipeline(NamedTuple):
    name: str
    version: str
    licence: str

    @property
    def language(self) -> str:
        return self.name.partition("_")[0]


def installed() -> list[Pipeline]:
    return sorted(
        {
            Pipeline(entry.name, entry.dist.version, entry.dist.metadata["License"] or "")
            for entry in entry_points(group="spacy_models")
            if entry.dist
        }
    )


def for_language(language: str) -> Pipeline | None:
    return next((each for each in installed() if each.language == language), None)
