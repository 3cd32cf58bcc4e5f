"""Train the base model and write the files that ship. Run it again to resume."""

import argparse
import logging
from pathlib import Path

from scoring.base.installation import WEIGHTS, public_files
from scoring.base.shipping import SHIPPED
from scoring.base.training.loop import Plan, train
from scoring.base.training.release import release


def main() -> None:
    parser = argparse.ArgumentParser("python -m scoring.base.training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of mlqe-pe's TSV files")
    parser.add_argument("work", type=Path, help="a folder for checkpoints")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: this package's own")
    parser.add_argument("--seed", type=int, default=Plan.seed)
    parser.add_argument("--epochs", type=float, default=Plan.epochs)
    options = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("scoring").setLevel(logging.INFO)

    for folder in (options.work, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    public = public_files()
    plan = Plan(seed=options.seed, epochs=options.epochs)
    tuned = train(options.data, public[WEIGHTS].parent, options.work, plan)
    release(tuned, public, options.data, options.out)


if __name__ == "__main__":
    main()
