"""Plain text: line by line beside its MT, or alone and split into sentences.

A `.txt` file that starts with a table's header is a table, as spreadsheets save them.
"""

from collections.abc import Mapping

import regex

from editor.formats import encoding, monolingual, rules, table, tags
from editor.formats.monolingual import Piece, lines
from editor.formats.protocol import Change, Contents, Options, Progress

name = "text"
extensions: tuple[str, ...] = (".txt", ".text")

_ABBREVIATIONS = (
    "Mr Mrs Ms Dr Prof St Sr Sra Jr Mme Mlle Hr Fr vs No Nr Art Abs Fig approx ca cf bzw vgl ggf "
    "dl dna nr str"
)
_CLOSERS = r"""["'”’»“)\]」』]*"""
_EASTERN_CLOSERS = r"[”’)）」』》]*"  # there, a left quotation mark starts the next sentence
# A full stop after an initial, an abbreviation or a short number (an ordinal) ends nothing.
_NO_END = rf"(?<!\b(?:\p{{L}}|\d\d?|{'|'.join(_ABBREVIATIONS.split())})\.)"
_STOPS, _EASTERN_STOPS = "!?…।॥؟։።\u037e", "。！？"
_BOUNDARY = regex.compile(
    rf"""(?=[.;{_STOPS}{_EASTERN_STOPS}\s]) (?:  # this spares trying each case at each letter
    (?:\.{_NO_END}|[{_STOPS}]|(?<=\p{{Greek}});){_CLOSERS}\K\s++(?!\p{{Ll}})
    | [{_EASTERN_STOPS}]++{_EASTERN_CLOSERS}\K\s*+
    | (?<!\s)[^\S\r\n]*+(?>\r\n?|\n)(?![^\S\r\n]*+\p{{Ll}})\s*+)""",
    regex.VERBOSE,
)


def read(data: bytes, progress: Progress, options: Options) -> Contents:
    decoded = encoding.decode(data, options.languages)
    if _is_table(decoded.text, options):
        return table.read(data, progress, options)
    files = options.translations
    pieces = lines(decoded.text) if files else _sentences(decoded.text)
    drafts = [monolingual.paired(pieces, file, options, lines, "lines") for file in files]
    sources = [piece for piece in pieces if piece.text.strip()]
    entries = (
        monolingual.entry(source.text, source, [each.pieces[at].text for each in drafts], drafts)
        for at, source in enumerate(sources)
    )
    exported = drafts[0].decoded if drafts else decoded
    return Contents(rules.collect(entries), narrow_encoding=exported.narrow_encoding)


def write(data: bytes, changes: Mapping[int, Change], options: Options) -> bytes:
    """Alone, a sentence that has no translation yet stays as it is."""
    decoded = encoding.decode(data, options.languages)
    if _is_table(decoded.text, options):
        return table.write(data, changes, options)
    texts = ((at, tags.plain(changes[at].target)) for at in sorted(changes))
    if not options.translations:
        pieces = _sentences(decoded.text)
        new = ((pieces[at], _spaced(pieces, at, text)) for at, text in texts if text.strip())
        return monolingual.replaced(decoded, data, new)
    file = options.translations[0]
    exported, pieces, _ = monolingual.paired(lines(decoded.text), file, options, lines, "lines")
    new = ((pieces[at], _as_line(text, pieces[at], exported.text)) for at, text in texts)
    return monolingual.replaced(exported, file.data, new)


def _as_line(text: str, line: Piece, whole: str) -> str:
    """A last line that has no end would vanish with its text."""
    return rules.LINE_END.sub(" ", text) or "\n" * (line.end == len(whole))


def _is_table(text: str, options: Options) -> bool:
    return not options.translations and (bool(options.layout) or table.has_header(text))


def _spaced(pieces: list[Piece], at: int, text: str) -> str:
    """Sentences that stood with no space between them need one in a language that has spaces."""
    touches = at + 1 < len(pieces) and pieces[at + 1].start == pieces[at].end
    return text + " " * (touches and text[-1].isascii() and not text[-1].isspace())


def _sentences(text: str) -> list[Piece]:
    """A line break inside a sentence, as in wrapped text, is read as a space."""
    pieces, start, line = [], len(text) - len(text.lstrip()), 1
    counted = 0
    ends = (found.span() for found in _BOUNDARY.finditer(text))
    for end, following in (*ends, (len(text.rstrip()), len(text))):
        if end > start:
            line, counted = line + rules.count_line_ends(text[counted:start]), start
            pieces.append(Piece(start, end, rules.LINE_END.sub(" ", text[start:end]), line))
        start = max(start, following)
    return pieces
