"""What text and subtitles share: a file in one language, and maybe its translations in others."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from editor.formats import encoding, rules
from editor.formats.protocol import Entry, File, FileState, FormatError, Proposal


class Piece(NamedTuple):
    """A line, a sentence or a cue's text, and where it stands in its file's text."""

    start: int
    end: int
    text: str
    line: int
    timing: tuple[float, float] | None = None


def lines(text: str) -> list[Piece]:
    pieces, start = [], 0
    for number, line in enumerate(rules.split_lines(text), 1):
        bare = line.rstrip("\r\n")
        pieces.append(Piece(start, start + len(bare), bare, number))
        start += len(line)
    return pieces


def paired(
    sources: Sequence[Piece], file: File, divide: Callable[[str], list[Piece]], what: str
) -> list[Piece]:
    """The file's piece for each source that has text. The two may differ in their blank ones."""
    try:
        pieces = divide(encoding.decode(file.data).text)
    except FormatError as error:
        raise FormatError(f"{file.name}: {error}") from None
    if len(pieces) == len(sources):
        return [piece for source, piece in zip(sources, pieces, strict=True) if source.text.strip()]
    wanted, filled = (sum(bool(each.text.strip()) for each in side) for side in (sources, pieces))
    if wanted != filled:
        raise FormatError(
            f"The source has {wanted:,} {what}, but {file.name} has {filled:,}. "
            f"They must be equally many, to be paired."
        )
    return [piece for piece in pieces if piece.text.strip()]


def entry(source: str, piece: Piece, drafts: Sequence[str], files: Sequence[File]) -> Entry:
    """With several files, each names its engine."""
    names = [PurePath(file.name).stem * (len(files) > 1) for file in files]
    found = [Proposal(*pair) for pair in zip(drafts, names, strict=True) if pair[0].strip()]
    text, engine = found[0] if found else ("", "")
    state: FileState = "untouched" if found else "empty"
    return Entry(
        source, text, state, piece.line, text, engine, found[1:] or (), timing=piece.timing
    )


def replaced(original: encoding.Decoded, data: bytes, texts: Iterable[tuple[Piece, str]]) -> bytes:
    """The file with these pieces, which are in order, replaced. Line ends are the file's own."""
    parts, position, line_end = [], 0, rules.line_end_of(original.text)
    for piece, text in texts:
        parts += [original.text[position : piece.start], rules.LINE_END.sub(line_end, text)]
        position = piece.end
    text = "".join(parts) + original.text[position:]
    return data if text == original.text else encoding.encode(text, original)
