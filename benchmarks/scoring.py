"""How fast scoring is, beside a large encoder, and how much memory a worker takes."""

import importlib.util
import resource
import statistics
import sys
from functools import partial
from pathlib import Path

from benchmarks import harness, installation
from benchmarks.harness import Results
from benchmarks.installation import timed
from editor.rows import labelled_rows, rows_to_score

_ROUNDS, _PEER_SHARE, _SEGMENTS = 3, 10, 2000


def in_a_worker(shared: Path) -> Results:
    """Set up, import, score, edit, retrain and rescore. The worker's memory is its peak in all."""
    with installation.running() as site:
        pages = site.pages
        results: Results = {"base_setup_seconds": site.wait_for_jobs("BaseSetup")}
        site.upload("/projects/1/upload/", installation.drafts(shared, _SEGMENTS))
        results["import_seconds"] = site.wait_for_jobs("Document")
        results["worker_segments_per_second"] = _SEGMENTS / site.wait_for_scores()

        edit = {"save_id": "a", "text": "Done.", "revision": 0, "action": "confirm"}
        edit |= {"seconds": 1, "keystrokes": 5}
        opens = [timed(partial(pages.get, "/documents/1/")) for _ in range(20)]
        saves = [timed(partial(pages.post, f"/documents/1/segments/{n}/", edit)) for n in range(20)]
        results["open_editor_ms"] = 1000 * statistics.median(opens)
        results["save_ms"] = 1000 * statistics.median(saves)

        past_work = (shared / "data/mlqe-pe/ro-en.dev.tsv").read_bytes()
        site.upload("/training/1/ro/en/data/labels/", past_work)
        site.wait_for_jobs("LabelUpload")
        pages.post("/training/1/ro/en/plan/", {"recipes": "default", "start": ""})
        results["retrain_seconds"] = site.wait_for_jobs("ModelVersion")
        pages.post("/training/1/ro/en/promote/1/")
        results["rescored_per_second"] = _SEGMENTS / site.wait_for_scores()
        results["export_ms"] = 1000 * timed(partial(pages.post, "/documents/1/export/"))
    return results | {"worker_mb": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024}


def side_by_side(shared: Path) -> Results:
    """The default recipe with all its signals, from raw text. The two take turns, on equal rows."""
    # Imported late: a child process starts with its parent's peak memory as its own.
    from scoring.base.encoder import Encoder  # noqa: PLC0415
    from scoring.base.installation import PIECES, install  # noqa: PLC0415
    from scoring.base.windows import load_pieces, make_windows  # noqa: PLC0415
    from scoring.fitting import fit  # noqa: PLC0415

    encoder, pieces = Encoder(install()), load_pieces(install() / PIECES)
    encoder.read(training := labelled_rows(harness.entries(shared, "mlqe-pe/ro-en.dev.tsv")))
    model = fit(training)
    entries = harness.entries(shared, "mlqe-pe/ro-en.test20.tsv")

    def ours() -> None:
        encoder.read(rows := rows_to_score(entries))
        model.estimate(rows)

    if not importlib.util.find_spec("transformers"):
        print("The comparison needs the `train` extra: pip install -e '.[train]'", file=sys.stderr)
        return {"segments_per_second": len(entries) / timed(ours), "ratio": None}

    from benchmarks.peer import LargeEncoder  # noqa: PLC0415

    rows, peer = rows_to_score(entries), LargeEncoder()
    inputs = sorted((make_windows(pieces, r.source, r.draft_words)[0].ids for r in rows), key=len)
    sample = inputs[_PEER_SHARE // 2 :: _PEER_SHARE]  # the same lengths, in a tenth of the time
    peer.read(sample[:4])
    turns = [(timed(ours), timed(partial(peer.read, sample))) for _ in range(_ROUNDS)]
    speed = len(entries) / min(own for own, _ in turns)
    peer_speed = len(sample) / min(theirs for _, theirs in turns)
    return {
        "segments_per_second": speed,
        "large_encoder_segments_per_second": peer_speed,
        "ratio": speed / peer_speed,
    }


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    harness.show(in_a_worker(options.shared) | side_by_side(options.shared), options.json)


if __name__ == "__main__":
    main()
