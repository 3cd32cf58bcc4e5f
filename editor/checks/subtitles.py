"""Checks that a subtitle can be read in its time. A wide character, as in Chinese, counts twice."""

from collections.abc import Iterator
from unicodedata import combining, east_asian_width

from editor.checks.subject import Subject

LINE_WIDTH, MOST_LINES, CHARACTERS_A_SECOND = 42, 2, 20


def line_length(subject: Subject) -> Iterator[str]:
    if subject.seconds is not None:
        lines = subject.plain_target.splitlines()
        if len(lines) > MOST_LINES:
            yield f"The subtitle has {len(lines)} lines, and {MOST_LINES} fit."
        if (widest := max(map(_width, lines))) > LINE_WIDTH:
            yield f"A line is {widest} characters wide, and {LINE_WIDTH} fit."


def reading_speed(subject: Subject) -> Iterator[str]:
    if subject.seconds and subject.seconds > 0:
        speed = round(_width(subject.plain_target.replace("\n", "")) / subject.seconds)
        if speed > CHARACTERS_A_SECOND:
            yield f"It has {speed} characters a second, and the limit is {CHARACTERS_A_SECOND}."


def _width(text: str) -> int:
    return sum(2 if east_asian_width(sign) in ("W", "F") else not combining(sign) for sign in text)
