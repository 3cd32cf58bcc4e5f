import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.numbers import changed_numbers, find_numbers
from scoring.words import count_words, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('"His son\'s well-known," e.g. 1,000.5.', '" His son \'s well-known , " e.g. 1,000.5 .'),
        ("See (https://example.com/a?b=1).", "See ( https://example.com/a?b=1 ) ."),
        ("At http://a.org/b... or...", "At http://a.org/b . . . or ..."),
        ("我用Python写。", "我 用 Python 写 。"),
        ("コーヒーをのむ", "コ ー ヒ ー を の む"),
        ("ที่นี่", "ที่ นี่"),
        ("ශ්\u200dරී ලංකා", "ශ්\u200dරී ලංකා"),
        ("مرحبا، عالم\u200f", "مرحبا ، عالم"),
        ("a\u00a0b\n👩\u200d👧", "a b 👩\u200d👧"),
    ],
)
def test_splits_every_script(text, words):
    assert split_words(text).forms == tuple(words.split(" "))


@given(st.text())
def test_offsets_point_at_the_words_in_order(text):
    words = split_words(text)
    assert [text[start:end] for start, end in words.spans] == list(words.forms)
    bounds = [at for span in words.spans for at in span]
    assert bounds == sorted(bounds)
    assert [c for c in text if c.isalnum()] == [c for c in "".join(words.forms) if c.isalnum()]


def test_a_quote_counts_no_punctuation():
    assert count_words("Don't stop, it's 1,000 — 明天。") == 6


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("1,000.5", "1.000,5"),
        ("12 000", "12000"),
        ("1,00,000", "100.000"),
        ("٢٠٢٤", "2024"),
        ("05/03/2020", "3.5.2020"),
        ("0.500", "0,5"),
        ("10:30", "10h30"),
        ("at −18 °C", "bei -18 °C"),
        ("1914 –1918, COVID-19", "1914 to 1918, COVID 19"),
    ],
)
def test_numbers_compare_across_languages(first, second):
    assert find_numbers(first) == find_numbers(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [("1.5", "15"), ("0.05", "0.5"), ("2.5", "5.2"), ("5", "5.5"), ("−18", "18"), ("100", "10")],
)
def test_different_numbers_differ(first, second):
    assert find_numbers(first) - find_numbers(second)


@pytest.mark.parametrize(
    ("draft", "spans"),
    [("In 1978, five of 1,000.", [(3, 7)]), ("In 1987, 5 of 1,000.", []), ("Then five.", [])],
)
def test_a_number_is_changed_only_if_it_stands_in_for_one_of_the_sources(draft, spans):
    assert changed_numbers("În 1987, cinci din 1.000.", draft) == spans
