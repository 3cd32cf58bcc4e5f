"""SRT and WebVTT: a cue's text is a segment, and all else in the file stays as it is."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate

from editor.formats import encoding, monolingual, rules
from editor.formats.changes import by_unit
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
    files = _Files(data, options)
    entries = (files.entry(cues)[0] for cues in files.segments())
    return Contents(rules.collect(entries), narrow_encoding=files.exported.narrow_encoding)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    """Alone, a cue that has no translation yet stays as it is."""
    files, paired = _Files(data, options), bool(options.translations)
    is_vtt = _is_vtt(files.exported.text)
    escape = partial(html.escape, quote=False) if is_vtt else _without_timings

    def texts() -> Iterator[tuple[Piece, str]]:
        for cues, own in by_unit(files.segments(), lambda cues: 1, changes):
            target, cue = own[0].target, cues[1 if paired else 0]
            if paired or target.strip():
                entry, codes = files.entry(cues)
                lines = rules.LINE_END.split(codes.native(target, escape))
                text = "\n".join(filter(str.strip, lines))  # a blank one ends a cue
                if not (paired and cue.text and target == entry.target):
                    yield cue, "\n" * bool(text and not cue.text) + text

    original = options.translations[0].data if paired else data
    return monolingual.replaced(files.exported, original, texts())


class _Files:
    """A source and its translations."""

    def __init__(self, data: bytes, options: Options) -> None:
        source = encoding.decode(data, options.languages)
        self._cues = cues = _cues(source.text)
        self._drafts = [
            monolingual.paired(cues, file, options, _cues, "cues") for file in options.translations
        ]
        decoded = [source, *(each.decoded for each in self._drafts)]
        self._unescapes = [html.unescape if _is_vtt(each.text) else str for each in decoded]
        self.exported = decoded[1 if self._drafts else 0]

    def segments(self) -> Iterator[Sequence[Piece]]:
        """Each cue that has more than tags, followed by its translations."""
        filled = (cue for cue in self._cues if cue.text.strip())
        for cues in zip(filled, *(each.pieces for each in self._drafts), strict=True):
            if "".join(map(self._unescapes[0], _between_tags(cues[0].text))).strip():
                yield cues

    def entry(self, cues: Sequence[Piece]) -> tuple[Entry, TextTags]:
        codes = TextTags(_TAG, cues[0].line)
        source, *found = map(codes.read, [cue.text for cue in cues], self._unescapes)
        return monolingual.entry(source, cues[0], found, self._drafts, codes.markup()), codes


def _between_tags(text: str) -> list[str]:
    return _TAG.split(text)[:: _TAG.groups + 1]


def _is_vtt(text: str) -> bool:
    return text[:100].lstrip().startswith("WEBVTT")


def _without_timings(text: str) -> str:
    if "-->" not in text:
        return text
    return _TIMING.sub(lambda found: found[0].replace("-->", "->"), text)


def _cues(text: str) -> list[Piece]:
    lines, cues, is_vtt = rules.split_lines(text), [], _is_vtt(text)
    starts = [0, *accumulate(map(len, lines))]
    timed = [(at, found) for at, line in enumerate(lines) if (found := _TIMING.match(line))]
    if not timed and not is_vtt:
        raise FormatError("No line gives a cue's times, such as 00:00:01,000 --> 00:00:02,500.")
    ends = [*(at for at, _ in timed[1:]), len(lines)]
    for (at, timing), end in zip(timed, ends, strict=False):
        body = []
        for place in range(at + 1, end):
            if not (line := lines[place].strip()):
                if is_vtt:
                    break
            elif not (place + 1 == end < len(lines) and line.isdecimal()):  # the next cue's number
                body.append(place)
        last = body[-1] if body else at
        stop = starts[last] + len(lines[last].rstrip("\r\n"))
        spoken = "\n".join([lines[place].rstrip("\r\n") for place in body])
        times = _seconds(timing[1]), _seconds(timing[2])
        cues.append(Piece(starts[body[0]] if body else stop, stop, spoken, at + 1, times))
    return cues


def _seconds(time: str) -> float:
    parts = time.replace(",", ":").replace(".", ":").split(":")
    has_fraction = len(parts) == 4 or len(parts) > 1 + time.count(":")
    fraction, whole = float(f"0.{parts.pop()}") if has_fraction else 0.0, 0
    for part in parts:
        whole = whole * 60 + int(part)
    return fraction + whole
