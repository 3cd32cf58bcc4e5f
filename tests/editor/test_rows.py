import pytest

from editor import formats
from editor.rows import translations

TMX = (
    '<tmx version="1.4"><header srclang="ro"/><body><tu><tuv xml:lang="ro"><seg>Da.</seg></tuv>'
    '<tuv xml:lang="en"><seg>Yes.</seg></tuv></tu></body></tmx>'
)


def corpus(text, name="corpus.tsv"):
    return translations(
        formats.read(name, text.encode(), options=formats.Options("ro", "en")).entries
    )


@pytest.mark.parametrize("heading", ["mt", "Machine translation", "mt (DeepL)"])
def test_raw_mt_is_no_corpus(heading):
    with pytest.raises(formats.FormatError, match=r"only raw MT.*Add a `reference`"):
        corpus(f"source\t{heading}\nDa.\tYes.\n")


@pytest.mark.parametrize("heading", ["reference", "post_edit", "target"])
def test_rows_with_only_raw_mt_are_left_out(heading):
    assert corpus(f"source\tmt\t{heading}\nDa.\tYeah.\tYes.\nNu.\tNope.\t\n") == [("Da.", "Yes.")]


@pytest.mark.parametrize(
    ("text", "name"),
    [("source\ttarget\nDa.\tYes.\n", "a.tsv"), ("ro,en\nDa.,Yes.\n", "a.csv"), (TMX, "a.tmx")],
)
def test_translations_that_are_not_called_mt_are_a_corpus(text, name):
    assert corpus(text, name) == [("Da.", "Yes.")]
