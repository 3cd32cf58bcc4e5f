"""What text and subtitles share: a file in one language, and maybe its translations in others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from editor.formats import encoding, rules
from editor.formats.protocol import NO_TAGS, Entry, File, FileState, FormatError, Options, Proposal


class Piece(NamedTuple):
    """A line, a sentence or a cue's text, and where it stands in its file's text."""

    start: int
    end: int
    text: str
    line: int
    timing: tuple[float, float] | None = None


class Translation(NamedTuple):
    """A second file, with its piece for each source that has text."""

    decoded: encoding.Decoded
    pieces: list[Piece]
    engine: str  # named after the file, if there are several


def lines(text: str) -> list[Piece]:
    pieces, start = [], 0
    for number, line in enumerate(rules.split_lines(text), 1):
        bare = line.rstrip("\r\n")
        pieces.append(Piece(start, start + len(bare), bare, number))
        start += len(line)
    return pieces


def paired(
    sources: Sequence[Piece],
    file: File,
    options: Options,
    divide: Callable[[str], list[Piece]],
    what: str,
) -> Translation:
    """The two may differ in their blank pieces."""
    try:
        decoded = encoding.decode(file.data, options.languages)
        pieces = divide(decoded.text)
    except FormatError as error:
        raise FormatError(f"{file.name}: {error}") from None
    engine = PurePath(file.name).stem * (len(options.translations) > 1)
    if len(pieces) == len(sources):
        kept = [piece for source, piece in zip(sources, pieces, strict=True) if source.text.strip()]
        return Translation(decoded, kept, engine)
    wanted, filled = (sum(bool(each.text.strip()) for each in side) for side in (sources, pieces))
    if wanted != filled:
        raise FormatError(
            f"The source has {wanted:,} {what}, but {file.name} has {filled:,}. "
            f"They must be equally many, to be paired."
        )
    return Translation(decoded, [piece for piece in pieces if piece.text.strip()], engine)


def entry(
    source: str,
    piece: Piece,
    drafts: Sequence[str],
    translations: Sequence[Translation],
    tags: Mapping[str, str] = NO_TAGS,
) -> Entry:
    found = []
    for draft, translation in zip(drafts, translations, strict=True):
        if draft.strip():
            found.append(Proposal(draft, translation.engine))
    text, engine = found[0] if found else ("", "")
    state: FileState = "untouched" if found else "empty"
    others = found[1:] or ()
    return Entry(
        source, text, state, piece.line, text, engine, others, tags=tags, timing=piece.timing
    )


def replaced(original: encoding.Decoded, data: bytes, texts: Iterable[tuple[Piece, str]]) -> bytes:
    """The file with these pieces, which are in order, replaced. Line ends are the file's own."""
    parts, position, line_end = [], 0, rules.line_end_of(original.text)
    for piece, text in texts:
        parts += [original.text[position : piece.start], rules.LINE_END.sub(line_end, text)]
        position = piece.end
    text = "".join(parts) + original.text[position:]
    return data if text == original.text else encoding.encode(text, original)
