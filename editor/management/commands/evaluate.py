import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management import CommandError

from editor.formats import Entry
from editor.languages import Pair
from editor.management.estimating import choose_model, estimates
from editor.management.file_command import FileCommand
from editor.management.terminal import as_text, print_json, print_table
from editor.rows import labelled_rows, post_edit_of


class Command(FileCommand):
    help = "Measure a model against a file of post-edits, references or human scores."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--model", type=Path, metavar="DIR", help="default: the base model")
        parser.add_argument("--json", action="store_true", help="one JSON object")

    def run(self, entries: list[Entry], pair: Pair, options: dict[str, Any]) -> None:
        from scoring import metrics  # noqa: PLC0415  (--help need not wait for SciPy)

        model = choose_model(options["model"], pair)
        target = model.target
        if target != "score" and not any(map(post_edit_of, entries)):
            target = "reference" if "reference" in entries[0].columns else "hter"
        labelled = labelled_rows(entries, target)
        rows = [row for row in labelled if row.group not in model.seen]
        if not rows:
            raise CommandError("The model was fitted to all these sources. Measure it on others.")

        estimated = dict(estimates(model, rows))
        rows, found = list(estimated), list(estimated.values())
        figures: dict[str, Any] = {"target": target, "rows": len(rows)}
        figures["rows_left_out_as_seen"] = len(labelled) - len(rows)
        if model.scale:
            predicted = np.array([model.scale.score(each.hter) for each in found])
            scores = np.array([row.score for row in rows])
            figures |= metrics.segment_figures(predicted, scores)
            figures |= metrics.verdict_figures(found, model.scale.effort(scores))
            figures |= metrics.word_level(rows, found, model.word_threshold)
        else:
            figures |= metrics.evaluate(rows, found, model.word_threshold)
        figures = {k: round(v, 4) if isinstance(v, float) else v for k, v in figures.items()}
        if options["json"]:
            print_json([figures], sys.stdout)
        else:
            lines = ([as_text(name), as_text(str(value))] for name, value in figures.items())
            print_table(["Figure", "Value"], lines, sys.stdout)
