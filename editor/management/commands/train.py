from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from editor.formats import Entry, FormatError
from editor.languages import Pair
from editor.management.estimating import read_with_base
from editor.management.file_command import FileCommand, progress, read_file
from editor.rows import TARGETS, labelled_rows, translations
from scoring.recipes import LEARNERS, RECIPES, SELECTORS
from scoring.resources import Resources
from scoring.words import Words, split_words


class Command(FileCommand):
    help = "Fit a model to a file of post-edits, references or human scores."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--out", type=Path, required=True, metavar="DIR", help="the folder to write")
        add("--recipe", choices=RECIPES, default="default")
        instead = "in place of the recipe's own; repeat it to search over several"
        add("--learner", choices=LEARNERS, action="append", default=[], help=instead)
        add("--selector", choices=SELECTORS, action="append", default=[], help=instead)
        add("--corpus", type=Path, metavar="FILE", help="good translations, for the signals")
        add("--target", choices=TARGETS, default="hter", help="what to predict")
        add("--seed", type=int, default=0)

    def run(self, entries: list[Entry], pair: Pair, options: dict[str, Any]) -> None:
        # --help need not wait for scikit-learn.
        from scoring import fitting, folder  # noqa: PLC0415

        folder.check_writable(options["out"])
        rows = labelled_rows(entries, options["target"])
        resources = Resources(
            pair.code, _corpus(options["corpus"], pair) if options["corpus"] else ()
        )
        recipe = RECIPES[options["recipe"]].combined(options["learner"], options["selector"])
        if recipe.needs_base:
            read_with_base(rows)
        with progress("Fitting") as report:
            model = fitting.fit(
                rows,
                recipe,
                resources,
                target=options["target"],
                seed=options["seed"] % 2**32,
                progress=report,
            )
        folder.save(model, options["out"])
        self.stdout.write(
            f"Fitted {model.recipe} ({model.method}) to {len(rows):,} of {len(entries):,} rows, "
            f"and wrote it to {options['out']}."
        )


def _corpus(path: Path, pair: Pair) -> list[tuple[Words, Words]]:
    try:
        pairs = translations(read_file(path, pair).entries)
    except FormatError as error:
        raise CommandError(f"{path}: {error}") from error
    return [(split_words(source), split_words(target)) for source, target in pairs]
