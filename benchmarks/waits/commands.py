"""Scoring and training outside a project: by command, through the API and as a library."""

from functools import partial

from benchmarks import texts
from benchmarks.harness import timed
from benchmarks.waits.bench import Bench, command, file_of, median
from scoring.base.calibration import shipped_calibration
from scoring.base.encoder import Encoder
from scoring.base.installation import install
from scoring.recipes import RECIPES
from scoring.rows import Row

_LANGUAGES = ("--from", "en", "--to", "de")


def score(bench: Bench) -> None:
    record, encoder, model = bench.record, Encoder(install()), shipped_calibration("en-de")

    def in_python(pairs: list[tuple[str, str]]) -> None:
        encoder.read(rows := [Row(*pair) for pair in pairs])
        model.estimate(rows)

    for size in bench.sizes(1, 200, 2000):
        pairs = texts.pairs(bench.shared, size)
        record.wait("score (library)", size, median(partial(in_python, pairs)))
        with file_of(texts.table(pairs)) as path:
            seconds = median(partial(command, "score", path, "--json", *_LANGUAGES), 5)
        record.wait("score (command)", size, seconds)
        if size == 1:
            record.at_most("seconds to score one segment from a cold command", 3, seconds)
    with bench.site() as team:
        for size in (1, 20, 200):
            segments = [{"source": s, "mt": mt} for s, mt in texts.pairs(bench.shared, size)]
            ask = partial(team.call, "POST", "/estimate", json={"segments": segments})
            record.wait("score (API)", size, median(ask))


def train(bench: Bench) -> None:
    for size in bench.sizes(100, 1000):
        with file_of(texts.post_edits(bench.shared, size)) as path:
            for name in RECIPES:
                options = "--recipe", name, "--out", path.with_name(name), *_LANGUAGES
                seconds = timed(partial(command, "train", path, *options))
                bench.record.wait(f"train {name} (command)", size, seconds)
