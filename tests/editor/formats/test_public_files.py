"""Other projects' files and research data, against counts and schemas made independently."""

import csv
import re
from collections import Counter
from functools import cache

import pytest
from lxml import etree

from editor import formats
from editor.formats import Change, File, FormatError, Options, tags, termbase
from editor.formats.protocol import NoSegmentsError
from editor.formats.table.layout import find_table
from editor.languages import Pair

XLIFF = ("angular", "matecat", "mqxliff", "mxliff", "sdlxliff", "xcode", "xliff12", "xliff2")
INVALID = "po/okapi--msgctxt_notes.po"
# Its independent count includes a unit with no source.
WITHOUT_SOURCE = {"tmx/omegat--test-missingSource.tmx": 1}
SCHEMAS = {
    "urn:oasis:names:tc:xliff:document:1.2": "1.2/xliff-core-1.2-transitional.xsd",
    "urn:oasis:names:tc:xliff:document:2.0": "2.1/xliff_core_2.0.xsd",
    "urn:oasis:names:tc:xliff:document:2.2": "2.2/xliff_core_2.2.xsd",
}
PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


def count(row, data):
    """Of segments with source text. For PO and subtitles, from the lines that start one."""
    if row["segments"]:
        without = row["segments_without_source_text"] or WITHOUT_SOURCE.get(row["file"], 0)
        return int(row["segments"]) - int(without)
    text = data.replace(b"\0", b"").replace(b"\r", b"")
    headers = re.findall(rb'^msgid ""\nmsgstr ', text, re.MULTILINE)
    return len(re.findall(rb"^msgstr|-->", text, re.MULTILINE)) - len(headers)


@cache
def public_files(shared, folder):
    """Each file's bytes and its count, by name."""
    public = shared / "formats/public"
    rows = csv.DictReader((public / "ORIGIN.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    files = {
        row["file"]: (data := (public / row["file"]).read_bytes(), count(row, data))
        for row in rows
        if row["file"].startswith(f"{folder}/") and row["file"] != INVALID
    }
    assert files
    return files


@pytest.fixture(params=[*XLIFF, "po", "srt", "vtt", "tmx"])
def files(request, shared):
    return public_files(shared, request.param)


@cache
def schema(folder, namespace):
    class Local(etree.Resolver):
        def resolve(self, url, name, context):
            if url.startswith("http"):
                return self.resolve_filename(str(folder / "1.2/xml.xsd"), context)
            return None

    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(Local())
    return etree.XMLSchema(etree.parse(folder / SCHEMAS[namespace], parser))


def schema_errors(shared, name, data):
    if not name.startswith(XLIFF):
        return Counter()
    root = etree.fromstring(data, PARSER)
    if (namespace := etree.QName(root).namespace) not in SCHEMAS:
        return Counter()
    validator = schema(shared / "formats/schemas", namespace)
    validator.validate(root)
    return Counter(error.message.partition(" Expected is")[0] for error in validator.error_log)


def options(name, translation):
    """Subtitles are read beside a translation, which at first is the file itself."""
    return Options(translations=[File(name, translation)] * name.startswith(("srt", "vtt")))


def entries(name, data, exported=None):
    given = options(name, exported or data)
    try:
        source = data if given.translations else exported or data
        return formats.read(name, source, options=given).entries
    except NoSegmentsError:
        return []


def test_segment_counts(files):
    counts = {name: len(entries(name, data)) for name, (data, _) in files.items()}
    assert counts == {name: count for name, (_, count) in files.items()}


def test_writing_back_what_was_read_changes_nothing(files):
    for name, (data, _) in files.items():
        changes = {at: Change(e.target, e.state) for at, e in enumerate(entries(name, data))}
        assert formats.write(name, data, changes, options(name, data)) == data, name


@pytest.mark.parametrize(("state", "score"), [("confirmed", None), ("untouched", 72)])
def test_editing_every_target(files, shared, state, score):
    for name, (data, _) in files.items():
        before = entries(name, data)
        targets = [f"Ω <&> {(e.target or e.source).strip()}" for e in before]
        changes = {at: Change(target, state, score) for at, target in enumerate(targets)}
        written = formats.write(name, data, changes, options(name, data))
        after = entries(name, data, written)
        assert [e.target for e in after] == targets, name
        assert [(e.source, e.note) for e in after] == [(e.source, e.note) for e in before], name
        assert {e.state for e in after} <= {
            state if e.timing is None else "untouched" for e in after
        }, name
        assert all(tags.well_nested(e.target) for e in after), name
        assert not schema_errors(shared, name, written) - schema_errors(shared, name, data), name


def test_an_invalid_po_file_is_refused_with_its_line(shared):
    with pytest.raises(FormatError, match=r"Line 1: .*not valid in a PO file"):
        formats.read(INVALID, (shared / "formats/public" / INVALID).read_bytes())


def test_every_concept_of_a_termbase_is_read_and_survives_export(shared):
    for name, (data, _) in public_files(shared, "tbx").items():
        concepts = list(etree.fromstring(data, PARSER).iter("{*}termEntry", "{*}conceptEntry"))
        pair = Pair(
            "en",
            next(
                c
                for c in ("de", "fr", "hu", "pt")
                if f'lang="{c}"'.encode() in data.replace(b"\0", b"")
            ),
        )
        expected = [
            (source, target)
            for concept in concepts
            for source in terms_in(concept, pair.source)
            for target in terms_in(concept, pair.target)
        ]
        terms = termbase.read(name, data, pair)
        assert [term[:2] for term in terms] == expected, name
        assert termbase.read(name, termbase.as_tbx(terms, pair), pair) == terms, name


def terms_in(concept, language):
    found = concept.xpath(".//*[local-name() = 'term'][lang($code)]", code=language)
    return [" ".join("".join(term.itertext()).split()) for term in found]


def test_research_data_is_split_at_tabs_alone(shared):
    paths = sorted(shared.glob("data/*/*.tsv"))
    assert paths
    for path in paths:
        text = path.read_text("utf-8")
        table = find_table(text)
        cells = [row.cells for row in (table.header, *table.rows())]
        assert cells == [line.split("\t") for line in text.removesuffix("\n").split("\n")], path
