"""What every format must do. A new format needs only a builder in `BUILDERS`."""

import io
import re
import subprocess
import sys
import zipfile
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from editor import formats
from editor.formats import Change, File, FormatError, Options, rules, tags


class Upload(NamedTuple):
    name: str
    data: bytes
    mt: bytes = b""

    @property
    def options(self):
        return Options("en", "de", [File("mt", self.mt)] if self.mt else [])

    @property
    def exported(self):
        return self.mt or self.data

    def read(self, progress=lambda share: None):
        return formats.read(self.name, self.data, progress, self.options).entries

    def write(self, changes):
        return formats.write(self.name, self.data, changes, self.options)

    def holding(self, data):
        return self._replace(mt=data) if self.mt else self._replace(data=data)


def repeating(start, each, end=""):
    return lambda pairs: [f"{start}{''.join(each.format(*pair) for pair in pairs)}{end}".encode()]


def xliff(root="", attributes="", content="<source>{0}</source><target>{1}</target>"):
    return repeating(
        f"<xliff version='1.2' {root}><file><body>\n",
        f"<trans-unit id='1' {attributes}>{content}</trans-unit>\n",
        "</body></file></xliff>",
    )


memoq = xliff('xmlns:mq="MQXliff"', 'mq:status="MachineTranslated"')


def mqxlz(pairs):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("document.mqxliff"), memoq(pairs)[0])
    return [data.getvalue()]


def workbook(pairs):
    book = Workbook()
    for row in [("source", "mt"), *pairs]:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return [data.getvalue()]


def two_files(start, each):
    return lambda pairs: [repeating(start, each.format(side))(pairs)[0] for side in ("{0}", "{1}")]


BUILDERS = {
    "a.xlf": xliff(),
    "two.xlf": repeating(
        "<xliff version='2.0' srcLang='en' trgLang='de'><file>\n",
        "<unit><segment><source>{0}</source><target>{1}</target></segment></unit>\n",
        "</file></xliff>",
    ),
    "a.sdlxliff": xliff(
        'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"',
        content='<source>{0}</source><seg-source><mrk mtype="seg" mid="1">{0}</mrk></seg-source>'
        '<target><mrk mtype="seg" mid="1">{1}</mrk></target>'
        '<sdl:seg-defs><sdl:seg id="1" conf="Draft" origin="mt"/></sdl:seg-defs>',
    ),
    "a.mqxliff": memoq,
    "a.mqxlz": mqxlz,
    "a.mxliff": xliff(
        'xmlns:m="http://www.memsource.com/mxlf/2.0"', 'm:confirmed="0" m:trans-origin="mt"'
    ),
    "a.po": repeating("", '#, fuzzy\nmsgid "{0}"\nmsgstr "{1}"\n\n'),
    "a.csv": repeating("source,mt\n", "{0},{1}\n"),
    "a.tsv": repeating("source\tmt\n", "{0}\t{1}\n"),
    "a.xlsx": workbook,
    "a.txt": two_files("", "{}\n"),
    "a.srt": two_files("", "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n"),
    "a.vtt": two_files("WEBVTT\n\n", "00:01.000 --> 00:02.000\n{}\n\n"),
    "a.tmx": repeating(
        "<tmx><body>\n",
        '<tu><tuv xml:lang="en"><seg>{0}</seg></tuv>'
        '<tuv xml:lang="de" creationid="MT!"><seg>{1}</seg></tuv></tu>\n',
        "</body></tmx>",
    ),
}
ZIPPED = ("a.mqxlz", "a.xlsx")
# A pair with a standalone tag inside it, and another pair.
TAGGED = {
    **dict.fromkeys(
        ("a.xlf", "a.sdlxliff", "a.mqxliff", "a.mqxlz"),
        '<g id="1">a<x id="2"/></g><bpt id="3">&lt;b></bpt>b<ept id="3">&lt;/b></ept>',
    ),
    "two.xlf": '<pc id="1">a<ph id="2"/></pc><sc id="3"/>b<ec startRef="3"/>',
    "a.mxliff": "{1>a{2}&lt;1}{b>b&lt;b}",
    "a.srt": '<font color="red">a{\\an8}</font><i>b</i>',
    "a.vtt": "<c.loud>a<00:01.500></c><i>b</i>",
    "a.tmx": '<hi>a<ph x="2">br</ph></hi><bpt i="3">b</bpt>b<ept i="3">/b</ept>',
}
PAIRS = [("One", "Eins"), (" ", "Nichts"), ("Two", ""), ("Five", "Fünf")]
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=25)

texts = st.lists(
    st.sampled_from([*"\"',;\t\r\n =+-@&<>]\\#\u200f\u2028\x85", "&amp;", "_x000A_", "]]>", "7"])
    | st.characters(exclude_categories=["Cc", "Cs", "Cn"]),
    max_size=10,
).map("".join)

each_format = pytest.mark.parametrize("name", BUILDERS)
each_text_format = pytest.mark.parametrize("name", [n for n in BUILDERS if n not in ZIPPED])


def upload(name, pairs=PAIRS):
    return Upload(name, *BUILDERS[name](pairs))


def after(file, changes):
    return file.holding(file.write(changes)).read()


def as_held(name, text):
    """A line of text holds no line break, and a cue no blank line."""
    lines = rules.LINE_END.split(text)
    if name.endswith((".srt", ".vtt")):
        return "\n".join(filter(str.strip, lines))
    return " ".join(lines) if name.endswith(".txt") else text


@each_format
def test_segments_with_source_text_are_read_in_order(name):
    entries = upload(name).read()
    assert [(e.source, e.target) for e in entries] == [PAIRS[0], *PAIRS[2:]]
    assert [e.state for e in entries] == ["untouched", "empty", "untouched"]
    assert [e.draft for e in entries] == [e.target for e in entries]
    assert 0 < entries[0].line < entries[1].line < entries[2].line


@each_format
def test_the_extension_may_be_in_any_case(name):
    assert upload(name)._replace(name=name.upper()).read() == upload(name).read()


@each_format
def test_progress_rises_to_one(name):
    shares = []
    upload(name, PAIRS * 300).read(shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1


@each_format
def test_changes_that_change_nothing_give_the_same_bytes(name):
    file = upload(name)
    same = {index: Change(e.target, e.state) for index, e in enumerate(file.read())}
    assert file.write({}) == file.write(same) == file.exported


@each_text_format
def test_an_edit_is_the_only_difference(name):
    file = upload(name)
    written = file.write({2: Change("Zwölf", "untouched")})
    assert written == file.exported.replace("Fünf".encode(), "Zwölf".encode())


@each_format
@SEEDED
@given(st.lists(texts.filter(str.strip), min_size=3, max_size=3))
def test_any_text_survives(name, targets):
    changes = {index: Change(target, "confirmed") for index, target in enumerate(targets)}
    assert [e.target for e in after(upload(name), changes)] == [as_held(name, t) for t in targets]


@pytest.mark.parametrize("name", TAGGED)
@SEEDED
@given(st.permutations(["1", "/1", "2/", "3", "/3"]), st.lists(texts, min_size=5, max_size=5))
def test_any_text_and_tags_survive(name, labels, runs):
    file = upload(name, [(TAGGED[name], "Eins")])
    assert tags.readable(file.read()[0].source) == "<1>a<2/></1><3>b</3>"
    text = "".join(
        f"{run}.{tags.OPEN}{label}{tags.CLOSE}" for label, run in zip(labels, runs, strict=True)
    )
    [entry] = after(file, {0: Change(text, "confirmed")})
    assert entry.target == as_held(name, tags.repaired(text, labels))


@pytest.mark.parametrize("name", TAGGED)
def test_a_source_of_tags_alone_takes_no_position(name):
    only_tags = re.sub(r"(?<=[>}])[ab](?=[<{&])", " ", TAGGED[name])
    file = upload(name, [(only_tags, "Nichts"), (TAGGED[name], "Eins"), ("Two", "Zwei")])
    assert [e.target for e in after(file, {1: Change("Drei", "confirmed")})] == ["Eins", "Drei"]


@pytest.mark.parametrize("state", ["untouched", "auto-approved"])
@each_format
def test_unedited_mt_never_reads_back_as_confirmed(name, state):
    changes = {0: Change("Eins", state, 93), 1: Change("Zwei", state, 93)}
    entries = after(upload(name), changes)[:2]
    assert [(e.draft, e.state, e.note) for e in entries] == [
        ("Eins", "untouched", ""),
        ("Zwei", "untouched", ""),
    ]


@each_format
def test_a_translation_can_be_taken_out(name):
    entries = after(upload(name), {0: Change("", "empty")})
    assert [e.target for e in entries] == ["", "", "Fünf"]


@each_format
def test_control_characters_become_spaces_and_direction_marks_stay(name):
    change = Change(f"a\x0bb\0c\u200f{tags.OPEN}", "editing")
    assert after(upload(name), {0: change})[0].target == "a b c\u200f"


@pytest.mark.parametrize("character", ["\0", tags.OPEN, tags.standalone(1)])
@each_text_format
def test_reserved_characters_are_refused(name, character):
    with pytest.raises(FormatError, match=r"Line \d: .*character"):
        upload(name, [("One", "Eins"), ("Two", f"Zw{character}ei")]).read()


@pytest.mark.parametrize("reference", ["&#xFDD0;", "&#x00fdd1;", "&#064976;", "&#64977;"])
def test_references_to_reserved_characters_are_refused(reference):
    with pytest.raises(FormatError, match=r"Line 3: .*U\+FDD"):
        upload("a.xlf", [("One", "Eins"), ("Two", reference)]).read()


@each_format
def test_a_file_with_nothing_to_translate_is_refused(name):
    with pytest.raises(FormatError, match="is empty"):
        formats.read(name, b" \n")
    with pytest.raises(FormatError, match=r"no segments|is empty"):
        upload(name, [(" ", "Nichts")]).read()


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_BYTES", 10, "larger than"),
        ("MAX_SEGMENTS", 2, r"Line \d+: .*more than 2 segments"),
        ("MAX_CHARACTERS", 3, r"Line \d: .*longer than 3 characters"),
    ],
)
@each_format
def test_limits(name, monkeypatch, limit, value, message):
    monkeypatch.setattr(rules, limit, value)
    with pytest.raises(FormatError, match=message):
        upload(name).read()


@each_format
@SEEDED
@given(st.integers(0, 9000), st.integers(0, 200), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_explained(name, start, length, noise):
    file = upload(name)
    start %= len(file.data)
    try:
        outcome = file._replace(data=file.data[:start] + noise + file.data[start + length :]).read()
    except FormatError as error:
        outcome = str(error)
    assert outcome


def test_slow_libraries_are_loaded_only_for_the_files_that_need_them():
    script = (
        "import sys; from editor import formats; formats.read('a.csv', b'source\\nOne'); "
        "sys.exit(sorted({'chardet', 'numpy', 'openpyxl'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_every_format_has_a_builder():
    for each in formats.FORMATS:
        assert any(name.endswith(each.extensions) for name in BUILDERS)


@pytest.mark.parametrize("name", ["a.docx", "csv"])
def test_other_types_are_refused_with_the_supported_ones(name):
    with pytest.raises(FormatError, match=r"not supported.*\.xlf.*\.csv"):
        formats.read(name, b"source\nOne\n")
