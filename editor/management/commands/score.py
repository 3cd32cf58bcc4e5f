import csv
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError
from rich.text import Text

from editor import checks
from editor.checks import Finding
from editor.formats import Entry
from editor.formats.table import formulas
from editor.languages import Pair
from editor.management.estimating import choose_model, estimates
from editor.management.file_command import FileCommand
from editor.management.terminal import as_text, print_json, print_table
from editor.rows import rows_to_score
from scoring.estimator import Estimator
from scoring.lanes import EDIT_FROM, READY_FROM
from scoring.rows import Estimate, Row

_MARKED_RISK = 0.5
_JSON, _SEPARATORS = (".json", ".jsonl"), {".csv": ",", ".tsv": "\t"}


class Command(FileCommand):
    help = "Estimate how much of each segment will need editing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--model", type=Path, metavar="DIR", help="default: the base model")
        parser.add_argument("--json", action="store_true", help="one JSON line for each segment")
        parser.add_argument("-o", "--out", type=Path, help="a .csv, .tsv, .jsonl or .txt file")

    def run(self, entries: list[Entry], pair: Pair, options: dict[str, Any]) -> None:
        out: Path | None = options["out"]
        if out and out.exists() and out.samefile(options["file"]):
            raise CommandError(f"The scores would replace {out} itself. Choose another name.")
        if out and not out.parent.is_dir():
            raise CommandError(f"There is no folder {out.parent} to write {out.name} in.")
        if out and out.exists() and not out.is_file():
            raise CommandError(f"{out} is not an ordinary file. Choose another name.")
        kind = ".json" if options["json"] else out.suffix.lower() if out else ""
        if kind not in (*_JSON, *_SEPARATORS, ".txt", ""):
            raise CommandError(f"Scores cannot be written as {kind}. Use .csv, .tsv or .jsonl.")
        rows = rows_to_score(entries)
        if not any(row.draft.strip() for row in rows):
            raise CommandError("The file has no translations to score. Add an `mt` column.")
        model = choose_model(options["model"], pair)
        found = estimates(model, rows)
        scored = ((*each, _hard_findings(e)) for each, e in zip(found, entries, strict=True))
        with _replacing(out) if out else nullcontext(sys.stdout) as file:
            if kind in _JSON:
                print_json((_record(model, *each) for each in scored), file)
            elif kind in _SEPARATORS:
                _print_cells((_record(model, *each) for each in scored), _SEPARATORS[kind], file)
            else:
                lines = (_line(number, *each) for number, each in enumerate(scored, 1))
                print_table(["#", "Confidence", "Source", "Draft"], lines, file)
        if not model.calibrated:
            note = "These scores rank segments but are not yet calibrated to your own post-edits."
            self.stderr.write(note, str)


@contextmanager
def _replacing(path: Path) -> Iterator[IO[str]]:
    """A run that is cut short leaves an earlier file alone, and no part that looks whole."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _hard_findings(entry: Entry) -> list[Finding]:
    subject = checks.Subject(entry.source, entry.draft or entry.target, max_length=entry.max_length)
    return [finding for finding in checks.run(subject) if finding.hard]


def _print_cells(records: Iterator[dict[str, Any]], separator: str, file: IO[str]) -> None:
    """For a spreadsheet, which needs the byte-order mark to read UTF-8."""
    first = next(records)
    columns = [name for name in first if name not in ("words", "gaps")]
    file.write("\ufeff")
    writer = csv.DictWriter(file, columns, extrasaction="ignore", delimiter=separator)
    writer.writeheader()
    for record in chain([first], records):
        texts = {side: formulas.guarded(record[side]) for side in ("source", "mt")}
        writer.writerow(record | texts | {"failed_checks": " ".join(record["failed_checks"])})


def _record(model: Estimator, row: Row, found: Estimate, problems: list[Finding]) -> dict[str, Any]:
    risks = zip(row.draft_words.spans, found.words.round(4).tolist(), strict=True)
    return {
        "source": row.source,
        "mt": row.draft,
        **{name: round(getattr(found, name), 4) for name in ("hter", "low", "high")},
        "confidence": found.confidence,
        **({"score": round(model.scale.score(found.hter), 4)} if model.scale else {}),
        **({} if found.worth_editing is None else {"worth_editing": found.worth_editing}),
        "words": [{"start": start, "end": end, "risk": risk} for (start, end), risk in risks],
        "gaps": found.gaps.round(4).tolist(),
        "failed_checks": list(dict.fromkeys(problem.check for problem in problems)),
    }


def _line(number: int, row: Row, found: Estimate, problems: list[Finding]) -> list[Text]:
    ready, usable = found.confidence >= READY_FROM and not problems, found.confidence >= EDIT_FROM
    shape, colour = ("●", "green") if ready else ("▲", "yellow") if usable else ("■", "red")
    draft = as_text(row.draft)
    for span, risk in zip(row.draft_words.spans, found.words, strict=True):
        if risk > _MARKED_RISK:
            draft.stylize("underline", *span)
    for problem in problems:
        draft.append_text(as_text(f"\n! {problem.message}"))
    confidence = Text(f"{shape} {found.confidence:3}", colour)
    return [Text(str(number)), confidence, as_text(row.source), draft]
