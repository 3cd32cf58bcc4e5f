"""Finding the parts of a file that an export changes, so that the others need only be counted."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from editor.formats.protocol import Change

Unit = TypeVar("Unit")


def by_unit(
    units: Iterable[Unit], size: Callable[[Unit], int], changes: Mapping[int, Change]
) -> Iterator[tuple[Unit, dict[int, Change]]]:
    """Each unit that has changes, with them by place in it. `size` counts a unit's segments."""
    waiting, end = sorted(changes, reverse=True), 0
    for unit in units:
        if not waiting:
            return
        start, end = end, end + size(unit)
        if waiting[-1] < end:
            own = {}
            while waiting and waiting[-1] < end:
                at = waiting.pop()
                own[at - start] = changes[at]
            yield unit, own
