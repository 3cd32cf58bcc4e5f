"""How fast scoring is, beside a large encoder."""

import importlib.util
import sys
from functools import partial
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Results, timed
from editor.rows import labelled_rows, rows_to_score
from scoring.base.encoder import Encoder
from scoring.base.installation import PIECES, install
from scoring.base.windows import load_pieces, make_windows
from scoring.fitting import fit

_ROUNDS, _PEER_SHARE = 3, 10


def side_by_side(shared: Path) -> Results:
    """The default recipe with all its signals, from raw text. The two take turns, on equal rows."""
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

    from benchmarks.large_encoder import LargeEncoder  # noqa: PLC0415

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
    harness.show(side_by_side(options.shared), options.json)


if __name__ == "__main__":
    main()
