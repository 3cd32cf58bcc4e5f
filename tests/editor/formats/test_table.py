import pytest

from editor import formats
from editor.formats import Change, FormatError, Options, rules, table


def read(text):
    return formats.read("a.csv", text.encode()).entries


def pairs(text):
    return [(entry.source, entry.target) for entry in read(text)]


def write(text, target, state="confirmed"):
    return formats.write("a.csv", text.encode(), {0: Change(target, state)}).decode()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("source,mt,post_edit\na,b,c", ("c", "b", "confirmed")),
        ("Post-Edit, Machine Translation, SRC\nc, b, a", ("c", "b", "confirmed")),
        ("source,target,mt\na,c,b", ("c", "b", "confirmed")),
        ("source,target,pe\na,b,c", ("c", "b", "confirmed")),
        ("source,mt,post_edit\na,b, ", ("b", "b", "untouched")),
        ("source,translation\na,b", ("b", "b", "untouched")),
        ("source,mt,post_edit\na", ("", "", "empty")),
        ("source,reference\na,r", ("", "", "empty")),
        ("source\na", ("", "", "empty")),
    ],
)
def test_columns_give_target_draft_and_state(text, expected):
    [entry] = read(text)
    assert (entry.source, entry.target, entry.draft, entry.state) == ("a", *expected)


def test_other_cells_are_kept_as_typed():
    [entry] = read("Source ID,source,System,Ref,DA, Due \n007,a,alpha,r,1.50,01/02/24")
    assert entry.engine == "alpha"
    assert entry.columns == {
        "source id": "007",
        "reference": "r",
        "score": "1.50",
        "due": "01/02/24",
    }


@pytest.mark.parametrize(
    ("header", "languages"),
    [
        ("id,en,de", ("en", "de")),
        ("no,EN_us,da", ("EN_us", "da")),
        ("key,English,German", ("en", "de")),
        ("key,source (en),Target [pt-BR]", ("en", "pt-BR")),
        ("key,English source,mt_zh-Hans", ("en", "zh-Hans")),
        ("key,en,mt", ("en", "")),
        ("key,source,de", ("", "de")),
    ],
)
def test_headers_that_name_languages(header, languages):
    contents = formats.read("a.csv", f"{header}\n1,a,b".encode())
    assert (contents.source_language, contents.target_language) == languages
    assert [(entry.source, entry.target) for entry in contents.entries] == [("a", "b")]


@pytest.mark.parametrize(
    "text",
    [
        "source;mt\r\na;b\r\n",
        "source|mt\ra|b",
        "sep=:\nsource:mt\na:b",
        'Order 7, "urgent\nSource,English\n\n,\nsource,mt\n\n,\na,b\n\n',
        "```csv\nsource,mt\na,b\n```\n",
        "source,mt,,\na,b,,,,\n",
        '"source"\t"mt"\n"a"\t"b"\n',
    ],
)
def test_files_as_people_save_them(text):
    assert pairs(text) == [("a", "b")]
    assert write(text, "c") == text.replace("b", "c")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('"Say ""no"""\tb', [('Say "no"', "b")]),
        ('"a\nb"\t"c\td"', [("a\nb", "c\td")]),
        ('a\t"b\n\nc"', [("a", "b\n\nc")]),
        ('"a, b"\tc', [("a, b", "c")]),
        ('"Hello."\t"Hallo."', [('"Hello."', '"Hallo."')]),
        ('"No," he said.\tb', [('"No," he said.', "b")]),
        ('"One\tb\nTwo."\tc', [('"One', "b"), ('Two."', "c")]),
    ],
)
def test_quoted_and_unquoted_tsv(rows, expected):
    assert pairs(f"source\tmt\n{rows}\n") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('source,mt\n"a\nb",c\nd,"e\nf,g\n', "Line 4: .*not closed"),
        ('source,mt\na,"b\nc,"d"\n', "Line 2: .*not closed"),
        ('source\tmt\n"a ""b"""\tc\n"d ""e"""\t"f\n', "Line 3: .*not closed"),
        ("source,mt\na,b\nc,d,e\n", "Line 3: .*3 cells.*has 2"),
        ("source\tmt\na\tb\tc\n", "Line 2: .*3 cells"),
        ("Hello,Hallo\n", "Line 1: No header row"),
        ("source,mt,Source\na,b,c", 'Line 1: Two columns.*"source" and "Source"'),
        ("en,de,fr\na,b,c", r"Line 1: .*\(en, de, fr\)"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(FormatError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "state", "expected"),
    [
        ('source,mt,pe\n"a",b\nc,"d",\n', "confirmed", 'source,mt,pe\n"a",b,X\nc,"d",\n'),
        ("source,mt,target\na,b,c", "confirmed", "source,mt,target\na,b,X"),
        ("source,mt,pe\na,X,\n", "untouched", "source,mt,pe\na,X,\n"),
        ("source;ref\r\na;r\r\nb\r\n", "confirmed", "source;ref;target\r\na;r;X\r\nb;;\r\n"),
        ('source, mt\n"a, b", c\n', "confirmed", 'source, mt\n"a, b", X\n'),
        ('source\n"a, b"\nc\n', "confirmed", 'source,target\n"a, b",X\nc,\n'),
        ("source\na, b\n", "confirmed", "source\ttarget\na, b\tX\n"),
    ],
)
def test_where_a_translation_is_written(text, state, expected):
    assert write(text, "X", state) == expected


@pytest.mark.parametrize("state", ["editing", "untouched"])
def test_unconfirmed_text_does_not_read_back_as_a_post_edit(state):
    written = write("source,mt,pe\na,b,\nc,d,e\n", "X", state)
    assert written == "source,mt,pe,post_edit_state\na,b,X,unconfirmed\nc,d,e,\n"
    assert [entry.state for entry in read(written)] == ["editing", "confirmed"]
    assert read(write(written, "X"))[0].state == "confirmed"


def test_a_length_limit_is_read():
    entries = read("source,Max. length\na,40\nb,40.0\nc,none\nd,0\n")
    assert [entry.max_length for entry in entries] == [40, 40, None, None]


def test_unquoted_tsv_stays_unquoted():
    assert write('source\tmt\n"a\tb\n', '"c"\td\ne') == 'source\tmt\n"a\t"c" d e\n'


def test_an_edit_never_changes_how_other_rows_read():
    written = write('source\tmt\na\t"b ""c"""\n"d"\te\n', "plain")
    assert pairs(written) == [("a", "plain"), ("d", "e")]


@pytest.mark.parametrize("target", ["=1+1", "+49", "- item", "@name", "'=quoted"])
def test_formulas_stay_text(target):
    written = write("source,mt\na,b\n", target)
    assert written == f"source,mt\na,'{target}\n"
    assert pairs(written) == [("a", target)]


@pytest.mark.parametrize(
    ("codec", "bom", "target"),
    [
        ("utf-8", "\ufeff", "Größe"),
        ("utf-16-le", "\ufeff", "Größe"),
        ("utf-16-be", "\ufeff", "Größe"),
        ("cp1252", "", "El niño pequeño llegará mañana."),
        ("cp1251", "", "Маленький мальчик приедет завтра утром."),
        ("cp932", "", "小さな男の子は明日到着します。"),
    ],
)
def test_encodings_are_read_and_kept(codec, bom, target):
    def saved(text):
        return f"{bom}source,mt\r\nThe little boy arrives tomorrow.,{text}\r\n".encode(codec)

    assert formats.read("a.csv", saved(target)).entries[0].target == target
    assert formats.write("a.csv", saved(target), {0: Change(target * 2, "editing")}) == saved(
        target * 2
    )


def test_a_few_accents_are_read_in_the_commonest_code_page():
    data = "source;mt\r\nSize;Größe\r\n".encode("cp1252")
    assert formats.read("a.csv", data).entries[0].target == "Größe"


@pytest.mark.parametrize(
    ("language", "codec", "word"),
    [("es", "cp1252", "Año"), ("it", "cp1252", "Città"), ("pl-PL", "cp1250", "Koń")],
)
def test_a_very_short_file_is_read_in_a_code_page_of_its_languages(language, codec, word):
    data, options = f"source,mt\nYear,{word}\n".encode(codec), Options("en", language)
    assert formats.read("a.csv", data, options=options).entries[0].target == word
    written = formats.write("a.csv", data, {0: Change(f"{word}!", "editing")}, options)
    assert written.decode(codec) == f"source,mt\nYear,{word}!\n"


def test_enough_text_shows_its_code_page_whatever_languages_are_expected():
    text = "Маленький мальчик приедет завтра утром."
    data = f"source,mt\nThe boy arrives tomorrow.,{text}\n".encode("cp1251")
    assert formats.read("a.csv", data, options=Options("en", "de")).entries[0].target == text


def test_an_encoding_that_cannot_hold_the_text_gives_way_to_utf8():
    data = "source,mt\nThe café is closed.,b\n".encode("cp1252")
    written = formats.write("a.csv", data, {0: Change("閉店", "editing")})
    assert written == "source,mt\nThe café is closed.,閉店\n".encode("utf-8-sig")


def test_too_many_lines_are_refused_before_they_are_split(monkeypatch):
    monkeypatch.setattr(rules, "MAX_LINES", 3)
    with pytest.raises(FormatError, match="more than 3 lines"):
        read("source\na\n\n\n")


def test_several_mt_columns_are_drafts_and_edits_get_a_column_of_their_own():
    text = "source,mt (A),mt (B)\na,b,c\n"
    [entry] = read(text)
    assert (entry.draft, entry.engine, entry.others) == ("b", "A", [("c", "B")])
    written = write(text, "c!")
    assert written == "source,mt (A),mt (B),post_edit\na,b,c,c!\n"
    assert read(written)[0].engine == "B"


def test_a_table_without_a_header_is_read_as_a_person_lays_it_out():
    data = b"1;Eins;One\n2;Zwei;Two\n"
    preview = table.preview(data, Options())
    assert [row.cells for row in preview.rows] == [["1", "Eins", "One"], ["2", "Zwei", "Two"]]
    assert preview.layout == {"header": -1, "roles": []}
    options = Options(layout={"header": -1, "roles": ["", "mt", "source"]})
    entries = formats.read("a.csv", data, options=options).entries
    assert [(e.source, e.draft) for e in entries] == [("One", "Eins"), ("Two", "Zwei")]
    written = formats.write("a.csv", data, {0: Change("1.", "confirmed")}, options)
    assert written == data.replace(b"Eins", b"1.")


def test_scores_go_in_one_column_however_often_they_are_exported():
    data = b"source,mt\na,b\nc,d\n"
    for score in (71, 72):
        data = formats.write("a.csv", data, {0: Change("b", "untouched", score)})
    assert data == b"source,mt,emendo_confidence\na,b,72\nc,d,\n"


def test_a_text_file_with_a_header_is_a_table():
    data = "source\tmt\r\nOne. Two.\tEins. Zwei.\r\n".encode("utf-16")
    [entry] = formats.read("a.txt", data).entries
    assert (entry.source, entry.draft) == ("One. Two.", "Eins. Zwei.")
