from random import Random

import pytest

from scoring.base.training.errors import ERRORS, synthesise
from scoring.base.training.examples import Example, train_examples
from tests.conftest import SAMPLE

GOOD = "In 1912, the bridge was opened by Eiffel, and it still stands today."
ROW = Example("ro-en", "În 1912, podul a fost deschis de Eiffel și există și azi.", GOOD, GOOD)
OTHER = Example("ro-en", "Râul Amazon este lung.", *["The long Amazon flows through forests."] * 2)


@pytest.mark.parametrize("error", ERRORS)
def test_each_error_makes_a_clean_draft_worse(error):
    drafts = [error(ROW, OTHER, Random(seed)) for seed in range(20)]
    spoilt = [Example("ro-en", ROW.source, draft, GOOD).label.hter > 0 for draft in drafts]
    assert sum(spoilt) >= 15


def test_synthesis_is_seeded_and_has_clean_and_reversed_rows():
    made = synthesise([ROW, OTHER], 200, Random(1))
    assert made == synthesise([ROW, OTHER], 200, Random(1))
    kinds = {(example.pair, example.label.hter == 0) for example in made}
    assert kinds == {(pair, clean) for pair in ("ro-en", "en-ro") for clean in (True, False)}


def test_the_sample_is_kept_out_of_training(shared):
    lines = [line for f in SAMPLE.glob("*.tsv") for line in f.read_text("utf-8").splitlines()[1:]]
    sample = {line.split("\t")[0] for line in lines}
    trained = {example.source for example in train_examples(shared / "data" / "mlqe-pe", "ro-en")}
    assert len(lines) == 600
    assert not sample & trained
