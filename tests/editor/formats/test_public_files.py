"""Other projects' files and research data, against counts and schemas made independently."""

import csv
from collections import Counter

import pytest
from lxml import etree

from editor import formats
from editor.formats import Change, FormatError
from editor.formats.table.layout import find_table


def public_files(shared, *folders):
    """Each file's bytes and its count of segments with source text, by name."""
    public = shared / "formats/public"
    rows = csv.DictReader((public / "ORIGIN.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    files = {
        row["file"]: (
            (public / row["file"]).read_bytes(),
            int(row["segments"]) - int(row["segments_without_source_text"]),
        )
        for row in rows
        if row["file"].split("/")[0] in folders
    }
    assert files
    return files


@pytest.fixture(scope="module", params=["angular", "matecat", "xcode", "xliff12"])
def files(request, shared):
    return public_files(shared, request.param)


@pytest.fixture(scope="module")
def schema_errors(shared):
    path = shared / "formats/schemas/1.2/xliff-core-1.2-transitional.xsd"
    tree = etree.parse(path)
    for element in tree.iter("{*}import"):
        element.set("schemaLocation", "xml.xsd")  # the local copy, in place of a URL
    schema = etree.XMLSchema(tree)

    def errors(data):
        schema.validate(etree.fromstring(data))
        return Counter(error.message for error in schema.error_log)

    return errors


def test_segment_counts(files):
    counts = {name: len(formats.read(name, data).entries) for name, (data, _) in files.items()}
    assert counts == {name: count for name, (_, count) in files.items()}


def test_writing_back_what_was_read_changes_nothing(files):
    for name, (data, _) in files.items():
        entries = enumerate(formats.read(name, data).entries)
        changes = {index: Change(entry.target, entry.state) for index, entry in entries}
        assert formats.write(name, data, changes) == data, name


def test_editing_every_target(files, schema_errors):
    for name, (data, _) in files.items():
        entries = formats.read(name, data).entries
        changes = [Change(f"Ω <&> {e.target or e.source}", "confirmed") for e in entries]
        written = formats.write(name, data, dict(enumerate(changes)))
        again = formats.read(name, written).entries
        assert [Change(e.target, e.state) for e in again] == changes, name
        assert [e.source for e in again] == [e.source for e in entries], name
        assert not schema_errors(written) - schema_errors(data), name


def test_other_dialects_are_refused(shared):
    files = public_files(shared, "xliff2", "sdlxliff", "mqxliff", "mxliff")
    del files["sdlxliff/matecat--file-with-notes-nobase64.po.sdlxliff"]  # plain XLIFF inside
    for data, _ in files.values():
        with pytest.raises(FormatError, match="not supported"):
            formats.read("renamed.xlf", data)


def test_research_data_is_split_at_tabs_alone(shared):
    paths = sorted(shared.glob("data/*/*.tsv"))
    assert paths
    for path in paths:
        text = path.read_text("utf-8")
        table = find_table(text)
        cells = [row.cells for row in (table.header, *table.rows())]
        assert cells == [line.split("\t") for line in text.removesuffix("\n").split("\n")], path
