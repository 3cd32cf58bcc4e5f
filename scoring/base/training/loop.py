"""The seeded, resumable training loop."""

import logging
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors.torch import save_file
from sklearn.metrics import matthews_corrcoef
from tokenizers import Tokenizer

from scoring.base.training.errors import spaced, synthesise
from scoring.base.training.examples import PAIRS, Example, dev_examples, train_examples
from scoring.base.training.network import Network
from scoring.base.windows import Window, load_pieces, make_windows

log = logging.getLogger(__name__)

Batch = tuple[list[Example], list[Window]]
_SORTED_TOGETHER = 2000
_CHECKPOINT_STEPS, _REPORT_STEPS, _REPORT_ROWS = 200, 1000, 300


@dataclass(frozen=True)
class Plan:
    """Everything that decides the result."""

    seed: int = 1
    epochs: float = 1.1
    learning_rate: float = 6e-5
    head_learning_rate: float = 5e-4
    warm_up: float = 0.06
    batch_pieces: int = 1280
    synthetic_share: float = 0.2
    spaced_share: float = 0.08


def batches(examples: Sequence[Example], pieces: Tokenizer, size: int) -> Iterator[Batch]:
    """Group examples of like length, about `size` pieces at a time."""
    for start in range(0, len(examples), _SORTED_TOGETHER):
        rows = [
            (example, windows[0])
            for example in examples[start : start + _SORTED_TOGETHER]
            if len(windows := make_windows(pieces, example.source, example.words)) == 1
        ]
        batch: Batch = ([], [])
        for example, window in sorted(rows, key=lambda row: len(row[1].ids)):
            if len(window.ids) * (len(batch[0]) + 1) > size:
                yield batch
                batch = ([], [])
            batch[0].append(example)
            batch[1].append(window)
        yield batch


def schedule(real: Mapping[str, list[Example]], pieces: Tokenizer, plan: Plan) -> list[Batch]:
    """Every batch of the run, in order. Each epoch has its own synthetic errors."""
    rng, steps = Random(plan.seed), []
    for done in range(math.ceil(plan.epochs)):
        examples: list[Example] = []
        for rows in real.values():
            examples += rows + synthesise(rows, int(len(rows) * plan.synthetic_share), rng)
        examples = [spaced(row) if rng.random() < plan.spaced_share else row for row in examples]
        rng.shuffle(examples)
        epoch = list(batches(examples, pieces, plan.batch_pieces))
        rng.shuffle(epoch)
        steps += epoch[: round((plan.epochs - done) * len(epoch))]
    return steps


def report(network: Network, dev: Mapping[str, list[Batch]]) -> None:
    """Log Pearson and word MCC on dev rows."""
    for pair, pair_batches in dev.items():
        with torch.inference_mode():
            found = [row for batch in pair_batches for row in network.predict(*batch)]
        labels = [example.label for examples, _ in pair_batches for example in examples]
        pearson = np.corrcoef([row.hter.item() for row in found], [row.hter for row in labels])
        risks = torch.cat([row.word_logits for row in found]).sigmoid().cpu().numpy()
        tags = np.concatenate([row.words for row in labels])
        mcc = max(matthews_corrcoef(tags, risks > cut) for cut in (0.2, 0.3, 0.4, 0.5))
        log.info("dev %s: Pearson %.3f, word MCC %.3f", pair, pearson[0, 1], mcc)


def train(data: Path, public: Path, folder: Path, plan: Plan) -> Path:
    """Fine-tune, resuming from the checkpoint in `folder`. Returns the tuned weights' file."""
    torch.manual_seed(plan.seed)
    network = Network(public, torch.device("cuda" if torch.cuda.is_available() else "cpu"))
    pieces = load_pieces(public / "tokenizer.json")
    steps = schedule({pair: train_examples(data, pair) for pair in PAIRS}, pieces, plan)
    dev = {
        pair: list(batches(dev_examples(data, pair)[:_REPORT_ROWS], pieces, plan.batch_pieces))
        for pair in PAIRS
    }
    encoder = [weight for name, weight in network.tuned.items() if name not in network.heads]
    groups = [{"params": encoder}, {"params": list(network.heads.values())}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    checkpoint = folder / "checkpoint.pt"
    done = _resume(checkpoint, plan, network, optimiser)
    usual_rows = np.mean([len(examples) for examples, _ in steps])

    began, first = time.monotonic(), done
    for done, batch in enumerate(steps[first:], first + 1):
        progress = (done - 0.5) / len(steps)
        pace = min(progress / plan.warm_up, (1 - progress) / (1 - plan.warm_up))
        optimiser.param_groups[0]["lr"] = plan.learning_rate * pace
        optimiser.param_groups[1]["lr"] = plan.head_learning_rate * pace
        (network.loss(*batch) / usual_rows).backward()
        torch.nn.utils.clip_grad_norm_(network.tuned.values(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        last = done == len(steps)
        if done % 20 == 0:
            left = (time.monotonic() - began) / (done - first) * (len(steps) - done)
            log.info("step %d of %d, %.0f min left", done, len(steps), left / 60)
        if done % _CHECKPOINT_STEPS == 0 or last:
            state = {"weights": network.tuned, "optimiser": optimiser.state_dict()}
            torch.save(state | {"plan": asdict(plan), "done": done}, folder / "partial.pt")
            (folder / "partial.pt").replace(checkpoint)
        if done % _REPORT_STEPS == 0 or last:
            report(network, dev)

    tuned = folder / "tuned.safetensors"
    save_file({name: weight.detach().cpu() for name, weight in network.tuned.items()}, tuned)
    return tuned


def _resume(checkpoint: Path, plan: Plan, network: Network, optimiser: torch.optim.AdamW) -> int:
    """Restore the last checkpoint, if there is one, and return the steps already done."""
    if not checkpoint.exists():
        return 0
    state = torch.load(checkpoint, map_location=network.device, weights_only=True)
    if state["plan"] != asdict(plan):
        raise SystemExit(f"{checkpoint} belongs to a run with other settings. Use a new folder.")
    for name, weight in network.tuned.items():
        weight.data.copy_(state["weights"][name])
    optimiser.load_state_dict(state["optimiser"])
    return int(state["done"])
