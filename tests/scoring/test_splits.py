"""No figure about a model comes from rows that it was fitted to, or from their near-duplicates."""

from hypothesis import given
from hypothesis import strategies as st

from scoring import splits
from scoring.rows import Row
from tests.editor.conftest import different_sources

SOURCES = different_sources(400)
SPELLINGS = (str, str.upper, lambda text: f"{text} 12!")


@st.composite
def streams(draw):
    """At least 20 sources in any documents, and near-duplicates of them anywhere."""
    documents = st.integers(0, draw(st.integers(0, 30))).map(str)
    sources = SOURCES[: draw(st.integers(20, 120))]
    twins = draw(st.lists(st.tuples(st.sampled_from(SPELLINGS), st.sampled_from(sources))))
    texts = draw(st.permutations([*sources, *(spell(source) for spell, source in twins)]))
    return [Row(text, "Yes.", document=draw(documents)) for text in texts]


@given(streams())
def test_no_source_is_on_both_sides_of_any_split(rows):
    for seen, unseen in splits.folds(rows):
        assert {rows[at].group for at in seen}.isdisjoint(rows[at].group for at in unseen)
    held_out = splits.hold_out(rows)
    training = splits.apart_from(held_out, rows)
    assert len(training) + len(held_out) == len(rows)
    assert training
    assert len(held_out) >= len(rows) / 5


def test_whole_documents_are_held_out_and_they_are_the_newest():
    rows = [Row(source, "Yes.", document=str(at // 20)) for at, source in enumerate(SOURCES)]
    assert splits.hold_out(rows) == rows[-80:]
    for seen, unseen in splits.folds(rows):
        assert {rows[at].document for at in seen}.isdisjoint(rows[at].document for at in unseen)


def test_one_document_is_cut_into_runs_of_neighbours():
    blocks = splits.blocks([Row(source, "Yes.") for source in SOURCES]).tolist()
    assert blocks == [at // 16 for at in range(400)]


def test_what_a_rival_has_seen_is_not_held_out():
    rows = [Row(source, "Yes.") for source in SOURCES]
    assert splits.hold_out(rows, {row.group for row in rows[:390]}) == rows[390:]
