from dataclasses import replace
from itertools import pairwise

import pytest

from scoring.cleaning import clean
from scoring.rows import Row


@pytest.fixture
def honest(rows):
    return clean(rows[:150], "ro-en").kept


def removed(rows, **more):
    return {step: found for step, found in clean(rows, "ro-en", **more).removed.items() if found}


def test_each_step_takes_its_own_kind(honest):
    first, second = honest[:2]
    noise = {
        "empty": Row("Da.", "Yes.", " "),
        "duplicates": replace(first),
        "near-duplicates": replace(second, source=f"{second.source.upper()} 7"),
        "wrong-language": Row(
            "Trenul pleacă din gară în fiecare dimineață la aceeași oră.",
            "The train leaves the station every morning at the same time.",
            "Le train quitte la gare tous les matins à la même heure.",
        ),
        "misaligned": Row("Bună ziua.", "Good day.", f"{first.post_edit} {second.post_edit}"),
    }
    assert removed([*noise.values(), *honest]) == {step: [row] for step, row in noise.items()}


def test_a_shifted_column_is_misaligned(honest, encoder):
    shifted = [replace(a, post_edit=b.post_edit) for a, b in pairwise(honest)]
    assert len(removed(shifted, read=encoder.read)["misaligned"]) > 0.95 * len(shifted)


def test_bad_mt_that_was_honestly_post_edited_stays(honest, encoder):
    rewritten = [replace(row, draft="Cats cats cats are of the purple.") for row in honest[:40]]
    assert min(row.label.hter for row in rewritten) > 0.7
    assert removed(rewritten, read=encoder.read) == {}


def test_outliers_go_only_when_asked_for(honest):
    long = Row(*(" ".join([text] * 80) for text in ("Un cal alb.", "A horse.", "A white horse.")))
    assert removed([*honest, long]) == {}
    assert long in removed([*honest, long], outliers=True)["outliers"]


def test_a_language_that_cannot_be_identified_loses_nothing(honest):
    assert clean(honest, "kl-dv").kept == honest
