"""Text and subtitles, alone or beside their MT."""

import pytest

from editor import formats
from editor.formats import Change, File, FormatError, Options


def beside(*texts):
    return Options(translations=[File(f"mt{at}.txt", t.encode()) for at, t in enumerate(texts, 1)])


def read(name, text, *translations):
    return formats.read(name, text.encode(), options=beside(*translations)).entries


def srt(*texts):
    return "".join(
        f"{at}\r\n00:00:0{at},000 --> 00:00:0{at},750\r\n{text}\r\n\r\n"
        for at, text in enumerate(texts, 1)
    )


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Watson paid 3.50 on 1. May. ", "Why? ", "“Nobody knows.” ", "It rained."],
        ["A title\n\n", "A line that is\nwrapped.\n"],
        ["今天下雨。", "“明天呢？”", "不知道。"],
        ["यह घर है। ", "वह पेड़ है।"],
    ],
)
def test_text_alone_is_split_into_sentences(sentences):
    entries = read("a.txt", "".join(sentences))
    assert [entry.source for entry in entries] == [" ".join(each.split()) for each in sentences]


def test_sentences_are_replaced_where_they_stand():
    changes = {0: Change("Eins.", "confirmed"), 2: Change("Drei.", "confirmed")}
    written = formats.write("a.txt", b"  One. Two.\r\n\r\nThree.\r\n", changes)
    assert written == b"  Eins. Two.\r\n\r\nDrei.\r\n"


def test_lines_are_paired_whatever_their_blank_ones():
    entries = read("a.txt", "One. Two.\n\nThree\n", "Eins. Zwei.\r\nDrei")
    assert [entry[:2] for entry in entries] == [("One. Two.", "Eins. Zwei."), ("Three", "Drei")]


def test_each_of_several_mt_files_names_its_engine():
    [entry] = read("a.txt", "One", "Eins", "Ein")
    assert (entry.draft, entry.engine, entry.others) == ("Eins", "mt1", [("Ein", "mt2")])


def test_an_emptied_last_line_is_still_a_line():
    written = formats.write("a.txt", b"One\nTwo", {1: Change("", "empty")}, beside("Eins\nZwei"))
    assert [entry.target for entry in read("a.txt", "One\nTwo", written.decode())] == ["Eins", ""]


@pytest.mark.parametrize(
    ("name", "source", "mt", "message"),
    [
        ("a.txt", "One\nTwo\nThree\n", "Eins\nZwei\n", "has 3 lines, but mt1.txt has 2"),
        ("a.srt", srt("One", "Two"), srt("Eins", "Zwei", "Drei"), "has 2 cues, but mt1.txt has 3"),
        ("a.srt", srt("One"), "Eins", "mt1.txt: No line gives a cue's times"),
        ("a.csv", "source\nOne", "Eins", "Only text and subtitles"),
    ],
)
def test_files_that_cannot_be_paired(name, source, mt, message):
    with pytest.raises(FormatError, match=message):
        read(name, source, mt)


def test_cues_have_their_timing_and_may_end_in_a_number():
    entries = read("a.srt", srt("Count to\r\n10", "3"))
    assert [(e.source, e.timing) for e in entries] == [
        ("Count to\n10", (1, 1.75)),
        ("3", (2, 2.75)),
    ]


def test_a_translation_cannot_break_its_cue():
    change = Change("Eins\n\n00:09,000 --> 00:10,000", "confirmed")
    written = formats.write("a.srt", srt("One", "Two").encode(), {0: change})
    assert written.decode() == srt("Eins\r\n00:09,000 -> 00:10,000", "Two")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "{}\n"),
        ("a.srt", srt("{}")),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n{}\n"),
    ],
)
@pytest.mark.parametrize(
    ("before", "codec", "target"),
    [("Size", "ascii", "Größe"), ("El niño pequeño llegará mañana.", "cp1252", "Wielkość")],
)
def test_an_encoding_that_cannot_hold_the_text_gives_way_to_utf8(name, text, before, codec, target):
    data = text.format(before).encode(codec)
    assert formats.read(name, data).narrow_encoding
    written = formats.write(name, data, {0: Change(target, "confirmed")})
    assert written == text.format(target).encode("utf-8-sig")
