"""Keeps a spreadsheet from running a translation such as "=1+1" or "- first item" as a formula."""

import re

# Apostrophes already there count too, so that guarding can always be undone.
_LOOKS_LIKE_FORMULA = re.compile(r"'*[=+\-@]")


def guarded(text: str) -> str:
    return f"'{text}" if _LOOKS_LIKE_FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _LOOKS_LIKE_FORMULA.match(cell) else cell
