"""gettext PO. Each plural form is a segment, and a fuzzy translation is taken for MT."""

import re
from collections.abc import Iterator, Mapping

from editor.formats import rules, tags
from editor.formats.po.catalogue import CHARSET, Catalogue, Message
from editor.formats.protocol import (
    BY_A_PERSON,
    SCORE_NOTE,
    Change,
    Contents,
    Entry,
    FileState,
    Options,
    Progress,
)

name = "PO"
extensions: tuple[str, ...] = (".po", ".pot")

_MESSAGES_PER_REPORT = 500


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    catalogue = Catalogue(data)
    header: dict[str, str] = {}

    def entries() -> Iterator[Entry]:
        for count, message in enumerate(catalogue.messages()):
            if count % _MESSAGES_PER_REPORT == 0:
                progress(message.fields["msgid"].start / len(catalogue.lines))
            if not (message.text("msgid") or message.text("msgctxt") or header):
                header.update(re.findall(r"^([\w-]+): *(.*?)\s*$", message.text("msgstr"), re.M))
            yield from _entries(message).values()

    found = rules.collect(entries())
    languages = (header.get(key, "").partition("@")[0] for key in ("X-Source-Language", "Language"))
    narrow = "" if catalogue.encoding.lower().startswith("utf") else catalogue.encoding
    return Contents(found, next(languages), next(languages), narrow)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    catalogue, position = Catalogue(data), 0
    lines = catalogue.lines.copy()
    for message in catalogue.messages():
        entries = _entries(message)
        changed = {form: changes[at] for at, form in enumerate(entries, position) if at in changes}
        position += len(entries)
        if changed:
            _change(catalogue, lines, message, entries, changed)
    text = catalogue.mark + "".join(lines)
    if catalogue.is_template and lines != catalogue.lines and not text.isascii():
        text = CHARSET.sub("UTF-8", text, count=1)
    try:
        return text.encode(catalogue.encoding)
    except UnicodeEncodeError:
        return CHARSET.sub("UTF-8", text, count=1).encode()


def _entries(message: Message) -> dict[str, Entry]:
    """By the keyword of each form."""
    if not message.text("msgid").strip():
        return {}
    forms, context, entries = message.forms, message.text("msgctxt"), {}
    remarks = [line[2:].strip() for line in message.comments.values() if line[:2] in ("#.", "# ")]
    for number, form in enumerate(forms):
        plural = message.text("msgid_plural") if number or len(forms) == 1 else ""
        which = f"Plural form {number + 1} of {len(forms)}" if "[" in form else ""
        text = message.text(form) if message.text(form).strip() else ""
        state: FileState = "empty" if not text else "untouched" if message.fuzzy else "confirmed"
        entries[form] = Entry(
            source=plural if plural.strip() else message.text("msgid"),
            target=text,
            state=state,
            line=message.fields["msgid"].start + 1,
            draft=text if message.fuzzy else "",
            note=rules.joined_notes([which, context and f"Context: {context}", *remarks]),
            context=context + which,
        )
    return entries


def _change(
    catalogue: Catalogue,
    lines: list[str],
    message: Message,
    entries: Mapping[str, Entry],
    changed: Mapping[str, Change],
) -> None:
    for form, change in changed.items():
        if (text := tags.plain(change.target)) != entries[form].target:
            start, end, _ = message.fields[form]
            ending = lines[end - 1][len(lines[end - 1].rstrip("\r\n")) :]
            lines[start:end] = [catalogue.spelled(form, text) + ending, *[""] * (end - start - 1)]
    # A message has one flag for all its forms, and a program would use any that is not fuzzy.
    now = [
        changed.get(form) or Change(entry.target, entry.state) for form, entry in entries.items()
    ]
    finished = [each.state in BY_A_PERSON and bool(each.target.strip()) for each in now]
    moved = any(
        (new.target, new.state) != (old.target, old.state)
        for new, old in zip(now, entries.values(), strict=True)
    )
    fuzzy = any(each.target.strip() for each in now) and not all(finished)
    if moved and fuzzy != message.fuzzy:
        _flag(lines, message, fuzzy, catalogue.line_end)
    if scores := [str(each.confidence) for each in now if each.confidence is not None]:
        for at, line in message.comments.items():
            lines[at] = "" if line.startswith(f"# {SCORE_NOTE}") else lines[at]
        first = min([*message.comments, *(each.start for each in message.fields.values())])
        lines[first] = f"# {SCORE_NOTE}{', '.join(scores)}{catalogue.line_end}{lines[first]}"


def _flag(lines: list[str], message: Message, fuzzy: bool, line_end: str) -> None:
    previous = [at for at, line in message.comments.items() if line.startswith("#|")]
    for count, (at, flags) in enumerate(message.flag_lines.items()):
        kept = ["fuzzy"] * (fuzzy and not count) + [flag for flag in flags if flag != "fuzzy"]
        lines[at] = f"#, {', '.join(kept)}{line_end}" if kept else ""
    if fuzzy and not message.flag_lines:
        first = min([*previous, *(each.start for each in message.fields.values())])
        lines[first] = f"#, fuzzy{line_end}{lines[first]}"
    for at in [] if fuzzy else previous:  # they say what a fuzzy translation was made for
        lines[at] = ""
