import io
import zipfile

import pytest

from editor import formats
from editor.formats import Change, File, FormatError, bundles, zips
from editor.languages import Pair


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def zip_of(*names):
    return File("job.ZIP", zipped(dict.fromkeys(names, "Some text")))


def loose(*names):
    return [File(name, b"Some text") for name in names]


def sort(files, translations=(), pair=("en", "de")):
    found, _ = bundles.sort(files, translations, Pair(*pair))
    return {file.name: [each.name for each in mt_files] for file, mt_files in found}


@pytest.mark.parametrize(
    ("source", "mt"),
    [
        ("talk.en.srt", "talk.de.srt"),
        ("talk.srt", "Talk_DE.srt"),
        ("en/talk.vtt", "de/talk.vtt"),
        ("source.txt", "mt.txt"),
        ("talk.en-US.srt", "talk.de-DE.srt"),
        ("news.en-de.en.txt", "news.en-de.de.txt"),
        ("src.en-de.txt", "mt.en-de.txt"),
    ],
)
def test_files_in_one_language_are_paired_by_name(source, mt):
    assert sort(loose(mt, source)) == sort([zip_of(mt, source)]) == {source: [mt]}


def test_regions_tell_two_kinds_of_one_language_apart():
    found = sort(loose("a.en-GB.srt", "a.en-US.srt"), pair=("en-US", "en-GB"))
    assert found == {"a.en-US.srt": ["a.en-GB.srt"]}


def test_other_files_are_documents_of_their_own():
    names = ["a.en.xlf", "a.de.xlf", "b.de.txt", "c.txt"]
    assert sort(loose(*names)) == {name: [] for name in names}


def test_files_given_as_mt():
    assert sort(loose("a.txt"), loose("x.txt", "y.txt")) == {"a.txt": ["x.txt", "y.txt"]}
    found = sort([zip_of("a.srt", "b.srt")], [zip_of("b.srt", "a.de.srt")])
    assert found == {"a.srt": ["a.de.srt"], "b.srt": ["b.srt"]}
    with pytest.raises(FormatError, match=r"No source file has a name like c\.txt"):
        sort(loose("a.txt", "b.txt"), loose("c.txt"))


def test_what_is_no_document_is_named_unless_a_system_left_it():
    names = ["a/b.po", "a/", "brief.pdf", "in.zip", "__MACOSX/a/b.po", ".DS_Store", "~$c.xlsx"]
    found, skipped = bundles.sort([zip_of(*names)], [], Pair("en", "de"))
    assert ([each.file.name for each in found], skipped) == (["a/b.po"], ["brief.pdf", "in.zip"])


def test_names_from_macos_keep_their_accents():
    data = zip_of("mXXXde.po").data.replace(b"mXXXde", "mu\u0308de".encode())
    assert sort([File("a.zip", data)]) == {"müde.po": []}


@pytest.mark.parametrize(
    ("module", "limit", "value", "files", "message"),
    [
        (bundles, "MAX_DOCUMENTS", 1, loose("a.po", "b.po"), "hold 1 documents"),
        (zips, "MAX_MEMBERS", 1, [zip_of("a.po", "b.pdf")], "more than 1 files"),
        (zips, "MAX_UNPACKED_BYTES", 10, [zip_of("a.po", "b.pdf")], "Unpacked"),
        (zips, "MAX_UNPACKED_BYTES", 10, [zip_of("a.po"), zip_of("b.po")], "Unpacked"),
    ],
)
def test_limits(monkeypatch, module, limit, value, files, message):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(FormatError, match=message):
        sort(files)


REFUSED = {
    "no file of a supported type": zip_of("a.pdf").data,
    "damaged": zip_of("a.po").data[3:],
    "compression is unusual": zipped({"a.po": "text"}, zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(FormatError, match=message):
        sort([File("a.zip", REFUSED[message])])


def test_a_memoq_archive_keeps_its_skeleton():
    unit = "<trans-unit><source>One</source></trans-unit>"
    members = {"document.mqxliff": f"<xliff><file>{unit}</file></xliff>", "skeleton.xml": "bones"}
    written = formats.write("a.mqxlz", zipped(members), {0: Change("Eins", "confirmed")})
    assert zipfile.ZipFile(io.BytesIO(written)).read("skeleton.xml") == b"bones"
    assert formats.read("a.mqxlz", written).entries[0].target == "Eins"
