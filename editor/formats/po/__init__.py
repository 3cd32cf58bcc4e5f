"""gettext PO. Each plural form is a segment, and a fuzzy translation is taken for MT."""

import re
from collections.abc import Iterator, Mapping

from editor.formats import rules, tags
from editor.formats.changes import by_unit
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
            if not (header or message.text("msgid") or message.text("msgctxt")):
                header.update(re.findall(r"^([\w-]+): *(.*?)\s*$", message.text("msgstr"), re.M))
            yield from _entries(message)

    found = rules.collect(entries())
    languages = (header.get(key, "").partition("@")[0] for key in ("X-Source-Language", "Language"))
    narrow = "" if catalogue.encoding.lower().startswith("utf") else catalogue.encoding
    return Contents(found, next(languages), next(languages), narrow)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    catalogue = Catalogue(data)
    lines = catalogue.lines.copy()
    for message, own in by_unit(catalogue.messages(), lambda each: len(each.segments), changes):
        _change(catalogue, lines, message, {message.forms[at]: new for at, new in own.items()})
    text = catalogue.mark + "".join(lines)
    if catalogue.is_template and lines != catalogue.lines and not text.isascii():
        text = CHARSET.sub("UTF-8", text, count=1)
    try:
        return text.encode(catalogue.encoding)
    except UnicodeEncodeError:
        return CHARSET.sub("UTF-8", text, count=1).encode()


def _entries(message: Message) -> Iterator[Entry]:
    forms, context, fuzzy = message.segments, message.text("msgctxt"), message.fuzzy
    remarks = [line[2:].strip() for line in message.comments.values() if line[:2] in ("#.", "# ")]
    for number, form in enumerate(forms):
        plural = message.text("msgid_plural") if number or len(forms) == 1 else ""
        which = f"Plural form {number + 1} of {len(forms)}" if "[" in form else ""
        text, state = _translation(message, form, fuzzy)
        notes = [which, context and f"Context: {context}", *remarks]
        yield Entry(
            plural if plural.strip() else message.text("msgid"),
            text,
            state,
            message.fields["msgid"].start + 1,
            draft=text if fuzzy else "",
            note=rules.joined_notes(notes) if any(notes) else "",
            context=context + which,
        )


def _translation(message: Message, form: str, fuzzy: bool) -> tuple[str, FileState]:
    if not (text := message.text(form)).strip():
        return "", "empty"
    return text, "untouched" if fuzzy else "confirmed"


def _change(
    catalogue: Catalogue, lines: list[str], message: Message, changed: Mapping[str, Change]
) -> None:
    was_fuzzy, moved, now = message.fuzzy, False, []
    for form in message.forms:
        old = _translation(message, form, was_fuzzy)
        now.append(new := changed.get(form) or Change(*old))
        moved = moved or (new.target, new.state) != old
        if (text := tags.plain(new.target)) != old[0]:
            start, end = message.fields[form].start, message.fields[form].end
            ending = lines[end - 1][len(lines[end - 1].rstrip("\r\n")) :]
            lines[start:end] = [catalogue.spelled(form, text) + ending, *[""] * (end - start - 1)]
    # A message has one flag for all its forms, and a program would use any that is not fuzzy.
    finished = [each.state in BY_A_PERSON and bool(each.target.strip()) for each in now]
    fuzzy = any(each.target.strip() for each in now) and not all(finished)
    if moved and fuzzy != was_fuzzy:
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
