"""Logs that hold none of users' text."""

import logging
import traceback


class Discreet(logging.Formatter):
    """An error is logged by its type and place. Its message may quote a segment."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}"]
        error = record.exc_info[1] if record.exc_info else None
        # Others put the error's message, or a path with a one-time link, into their own.
        if not error or record.name.startswith("editor"):
            lines[0] += f": {record.getMessage()}"
        seen = []
        while error and error not in seen:
            seen.append(error)
            lines += [each.rstrip() for each in traceback.format_tb(error.__traceback__)]
            cause = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
            lines.append(f"{type(error).__module__}.{type(error).__qualname__}{cause}")
            error = error.__cause__ or error.__context__
        return "\n".join(lines)
