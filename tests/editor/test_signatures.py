from hypothesis import given
from hypothesis import strategies as st

from editor import signatures

texts = st.text(st.sampled_from("abcé βγ 門を開😀\0"), max_size=40) | st.text(max_size=40)


def column(text):
    return signatures.columns(signatures.of([text]))


@given(texts, texts, texts)
def test_a_text_has_every_bit_of_any_part_of_it(before, part, after):
    assert signatures.may_hold(column(before + part + after), column(part)).all()


@given(st.lists(texts, max_size=5))
def test_a_signature_does_not_depend_on_its_neighbours(batch):
    assert signatures.of(batch) == [signatures.of([text])[0] for text in batch]


@given(texts, texts)
def test_nothing_is_more_like_a_text_than_itself(text, other):
    both = signatures.columns(signatures.of([text, other]))
    own, others = signatures.likeness(both, signatures.sizes(both), column(text))
    assert own >= others


def test_a_word_in_any_script_rules_other_texts_out():
    known = signatures.columns(signatures.of(["open the door", "άνοιξε την πόρτα", "请把门打开"]))
    found = [
        signatures.may_hold(known, column(word)).tolist() for word in ("door", "πόρτα", "打开")
    ]
    assert found == [[True, False, False], [False, True, False], [False, False, True]]


def test_stored_signatures_stay_valid():
    (signature,) = signatures.of(["door 门"])
    assert [at for at, byte in enumerate(signature) if byte] == [10, 25, 34, 37, 53]
