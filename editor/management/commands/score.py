import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from rich.text import Text

from editor import checks
from editor.formats import Entry
from editor.languages import Pair
from editor.management.estimating import choose_model, estimate
from editor.management.file_command import FileCommand
from editor.management.terminal import as_text, print_json, print_table
from editor.models.project import EDIT_FROM, READY_FROM
from editor.rows import rows_to_score
from scoring.estimator import Estimator
from scoring.rows import Estimate, Row

_MARKED_RISK = 0.5


class Command(FileCommand):
    help = "Estimate how much of each segment will need editing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--model", type=Path, metavar="DIR", help="default: the base model")
        parser.add_argument("--json", action="store_true", help="one JSON line for each segment")
        parser.add_argument("-o", "--out", type=Path, help="write there, not to standard output")

    def run(self, entries: list[Entry], pair: Pair, options: dict[str, Any]) -> None:
        out: Path | None = options["out"]
        if out and out.exists() and out.samefile(options["file"]):
            raise CommandError(f"The scores would replace {out} itself. Choose another name.")
        if out and not out.parent.is_dir():
            raise CommandError(f"There is no folder {out.parent} to write {out.name} in.")
        rows = rows_to_score(entries)
        if not any(row.draft.strip() for row in rows):
            raise CommandError("The file has no translations to score. Add an `mt` column.")
        model = choose_model(options["model"], pair)
        problems = (checks.failures(e.source, e.draft or e.target) for e in entries)
        scored = zip(rows, estimate(model, rows), problems, strict=True)
        with out.open("w", encoding="utf-8") if out else nullcontext(sys.stdout) as file:
            if options["json"]:
                print_json((_record(model, *each) for each in scored), file)
            else:
                lines = (_line(number, *each) for number, each in enumerate(scored, 1))
                print_table(["#", "Confidence", "Source", "Draft"], lines, file)
        if not model.calibrated:
            note = "These scores rank segments but are not yet calibrated to your own post-edits."
            self.stderr.write(note, str)


def _record(
    model: Estimator, row: Row, found: Estimate, problems: dict[str, str]
) -> dict[str, Any]:
    risks = zip(row.draft_words.spans, found.words.round(4).tolist(), strict=True)
    return {
        "source": row.source,
        "mt": row.draft,
        **{name: round(getattr(found, name), 4) for name in ("hter", "low", "high")},
        "confidence": found.confidence,
        **({"score": round(model.scale.score(found.hter), 4)} if model.scale else {}),
        "words": [{"start": start, "end": end, "risk": risk} for (start, end), risk in risks],
        "gaps": found.gaps.round(4).tolist(),
        "failed_checks": list(problems),
    }


def _line(number: int, row: Row, found: Estimate, problems: dict[str, str]) -> list[Text]:
    ready, usable = found.confidence >= READY_FROM and not problems, found.confidence >= EDIT_FROM
    shape, colour = ("●", "green") if ready else ("▲", "yellow") if usable else ("■", "red")
    draft = as_text(row.draft)
    for span, risk in zip(row.draft_words.spans, found.words, strict=True):
        if risk > _MARKED_RISK:
            draft.stylize("underline", *span)
    for problem in problems.values():
        draft.append(f"\n! {problem}", "dim")
    confidence = Text(f"{shape} {found.confidence:3}", colour)
    return [Text(str(number)), confidence, as_text(row.source), draft]
