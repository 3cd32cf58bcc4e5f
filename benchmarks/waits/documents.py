"""A job from start to end, in a small project and in a large one."""

from functools import partial

from benchmarks import texts
from benchmarks.harness import timed
from benchmarks.team import Team
from benchmarks.waits import browser, editing, managing
from benchmarks.waits.bench import Bench, imported, rest

_TRAINING, _LABELS, _PATIENCE_SECONDS = "/training/1/en/de/", 1000, 4 * 3600
_ESTIMATES = "editor_segment JOIN editor_estimate e ON e.id = estimate_id WHERE document_id"


def measure(bench: Bench) -> None:
    record, start = bench.record, 0
    with bench.site() as team:
        _train(bench, team)
        for project, size in enumerate(bench.sizes(1000, 100_000), 2):
            team.post(f"{_TRAINING}promote/base/")
            fields = {"name": f"Job {project}", "client": "Client A"}
            languages = {"source_language": "en", "target_language": "de"}
            team.call("POST", "/projects", json=fields | languages)
            rest()
            pairs, start = texts.pairs(bench.shared, size, start), start + size
            send = partial(team.post, f"/projects/{project}/upload/", texts.table(pairs))
            document, _ = imported(team, send)
            record.wait("score (page)", size, first := team.wait_for_scores(_PATIENCE_SECONDS))
            read = team.value(readings := "count(*) FROM editor_storedreading")
            again = timed(partial(team.post, f"{_TRAINING}promote/1/"))
            again += team.wait_for_scores(_PATIENCE_SECONDS)
            record.wait("promote, and rescore (page)", size, again)
            team.expect(f"count(model_version_id) = {size} FROM {_ESTIMATES} = {document}")
            read_again, peak = team.value(readings) - read, team.web.peak_mb()
            rest()
            editing.measure(record, team, document, pairs)
            browser.measure(record, team, document, size)
            managing.measure(record, team, project, pairs)
            team.post(f"/projects/{project}/archive/")
    record.at_least("times as fast to rescore as to score", 10, first / again)
    record.at_most("drafts that rescoring gave the encoder", 0, read_again)
    record.at_most("MB of the worker that scores", 2048, peak)
    browser.first_screen(bench)


def _train(bench: Bench, team: Team) -> None:
    """The model does not follow later edits, which would have all rescored in between."""
    team.post(f"{_TRAINING}plan/", recipes="default")
    past_work = texts.post_edits(bench.shared, _LABELS, "iwslt-ted-pe/en-de.iwslt16.tsv")
    seconds = timed(partial(team.post, f"{_TRAINING}data/labels/", past_work))
    seconds += team.wait_for("status = 'done' FROM editor_labelupload")
    bench.record.wait("import past work (page)", _LABELS, seconds)
    rest()
    seconds = timed(partial(team.post, f"{_TRAINING}plan/", recipes="default", start="yes"))
    seconds += team.wait_for("status = 'done' FROM editor_modelversion")
    bench.record.wait("retrain default (page)", _LABELS, seconds)
