"""Past work from two bilingual files: one from before the editing, and one from after it."""

from collections import defaultdict, deque
from collections.abc import Sequence

from editor.formats import Entry, FormatError
from editor.rows import has_draft
from editor.states import DONE
from editor.texts import folded


def before_and_after(before: Sequence[Entry], after: Sequence[Entry]) -> list[Entry]:
    """Each segment of `after`, with the draft that its source had `before`, if it had one.

    Segments are matched by their source, so the files may differ in order and length. If the later
    file confirms any segment, only its confirmed segments are taken as finished.
    """
    if not any(map(has_draft, before)):
        raise FormatError(
            "The file from before the editing holds no raw machine translation. "
            "Check that the two files are the right way round."
        )
    earlier: dict[str, deque[Entry]] = defaultdict(deque)
    for entry in before:
        earlier[folded(entry.source)].append(entry)
    has_states, paired = any(entry.state in DONE for entry in after), []
    for entry in after:
        waiting = earlier.get(folded(entry.source))
        raw = waiting.popleft() if waiting else None
        state = entry.state if has_states else "confirmed"
        draft, engine = (raw.draft, raw.engine) if raw else ("", "")
        paired.append(entry._replace(draft=draft, engine=engine, state=state))
    if not (drafted := list(filter(has_draft, paired))):
        raise FormatError("The two files have no source in common. Check that they are one job's.")
    if all(entry.draft == entry.target for entry in drafted):
        raise FormatError(
            "No translation differs between the two files. Check that you chose both."
        )
    return paired
