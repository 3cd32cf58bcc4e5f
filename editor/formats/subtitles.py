"""SRT and WebVTT: a cue's text is a segment, and all else in the file stays as it is."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from editor.formats import encoding, monolingual, rules, tags
from editor.formats.monolingual import Piece
from editor.formats.numbering import TextTags
from editor.formats.protocol import Change, Contents, Entry, FormatError, Options, Progress

name = "subtitles"
extensions: tuple[str, ...] = (".srt", ".vtt")

_TIME = r"(?:\d{1,3}:)?\d\d?:\d\d?(?:[.,:]\d{1,3})?"
_TIMING = re.compile(rf"\s*({_TIME})\s*-->\s*({_TIME})")
_NAMES = "b|i|u|s|c|v|font|lang|ruby|rt"
_TAG = re.compile(
    rf"<(?P<open>{_NAMES})(?:[. ][^<>\n]{{0,200}})?>|</(?P<close>{_NAMES})>"
    rf"|<{_TIME}>|\{{\\[^{{}}\n]{{1,200}}\}}",
    re.IGNORECASE,
)


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    files = options.translations
    decoded = [encoding.decode(each) for each in (data, *(file.data for file in files))]
    entries = (entry for entry, _, _ in _segments(decoded, options))
    exported = decoded[1 if files else 0]
    return Contents(rules.collect(entries), narrow_encoding=exported.narrow_encoding)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    """Alone, a cue that has no translation yet stays as it is."""
    files = options.translations
    decoded = [encoding.decode(each) for each in (data, *(file.data for file in files))]
    exported = decoded[1 if files else 0]
    escape = partial(html.escape, quote=False) if _is_vtt(exported.text) else _without_timings

    def texts() -> Iterator[tuple[Piece, str]]:
        for at, (entry, cue, codes) in enumerate(_segments(decoded, options)):
            change = changes.get(at)
            if change and (files or change.target.strip()):
                lines = rules.LINE_END.split(codes.native(change.target, escape))
                text = "\n".join(line for line in lines if line.strip())  # a blank one ends a cue
                if not (files and cue.text and change.target == entry.target):
                    yield cue, "\n" * bool(text and not cue.text) + text

    return monolingual.replaced(exported, files[0].data if files else data, texts())


def _segments(
    decoded: Sequence[encoding.Decoded], options: Options
) -> Iterator[tuple[Entry, Piece, TextTags]]:
    """Each with the cue that its translation goes in."""
    cues, files = _cues(decoded[0].text), options.translations
    drafts = [monolingual.paired(cues, file, _cues, "cues") for file in files]
    unescapes = [html.unescape if _is_vtt(each.text) else str for each in decoded]
    for pieces in zip((cue for cue in cues if cue.text.strip()), *drafts, strict=True):
        codes = TextTags(_TAG, pieces[0].line)
        source, *found = (
            codes.read(p.text, plain) for p, plain in zip(pieces, unescapes, strict=True)
        )
        if tags.plain(source).strip():
            entry = monolingual.entry(source, pieces[0], found, files)
            yield entry._replace(tags=codes.markup()), pieces[1 if files else 0], codes


def _is_vtt(text: str) -> bool:
    return text[:100].lstrip().startswith("WEBVTT")


def _without_timings(text: str) -> str:
    return _TIMING.sub(lambda found: found[0].replace("-->", "->"), text)


def _cues(text: str) -> list[Piece]:
    lines, cues, is_vtt = monolingual.lines(text), [], _is_vtt(text)
    timed = [(at, found) for at, line in enumerate(lines) if (found := _TIMING.match(line.text))]
    if not timed and not is_vtt:
        raise FormatError("No line gives a cue's times, such as 00:00:01,000 --> 00:00:02,500.")
    for (at, timing), following in zip(timed, [*(at for at, _ in timed[1:]), None], strict=False):
        body = lines[at + 1 : following]
        filled = [bool(line.text.strip()) for line in body]
        if is_vtt and False in filled:
            body = body[: filled.index(False)]
        elif following and body and body[-1].text.strip().isdecimal():  # the next cue's number
            body.pop()
        body = [line for line in body if line.text.strip()]
        start, end = (body[0].start, body[-1].end) if body else (lines[at].end, lines[at].end)
        times = _seconds(timing[1]), _seconds(timing[2])
        cues.append(Piece(start, end, "\n".join(line.text for line in body), at + 1, times))
    return cues


def _seconds(time: str) -> float:
    parts = re.split("[.,:]", time)
    has_fraction = len(parts) == 4 or not time.replace(":", "").isdecimal()
    fraction = float(f"0.{parts.pop()}") if has_fraction else 0.0
    return fraction + sum(int(part) * 60.0**place for place, part in enumerate(reversed(parts)))
