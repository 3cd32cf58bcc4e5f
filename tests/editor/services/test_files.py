"""Files going in and coming out, through the pages."""

import io
import zipfile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from editor import formats
from editor.errors import RefusedError
from editor.models import Document, MemoryEntry, MemoryUpload, MtFile, Status, Term
from editor.services import assignments, deletion, documents, exporting, remarks, selection
from tests.editor.conftest import column

CUES = "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n2\n00:00:03,000 --> 00:00:07,000\n{}\n"
PHRASE = 'xmlns:m="http://www.memsource.com/mxlf/2.0"'
TMX = """<tmx version="1.4"><header srclang="RO-ro"/><body>
<tu><tuv xml:lang="RO-ro"><seg>Da &amp; nu.</seg></tuv>
<tuv xml:lang="EN_us"><seg>Yes &amp; no.</seg></tuv></tu>
<tu><tuv xml:lang="RO-ro"><seg>Un <bpt i="1">&lt;b></bpt>ulcior<ept i="1">&lt;/b></ept>.</seg></tuv>
<tuv xml:lang="EN_us"><seg>A <bpt i="1">&lt;b></bpt>jug<ept i="1">&lt;/b></ept>.</seg></tuv></tu>
</body></tmx>"""


def file(name, text):
    return ContentFile(text if isinstance(text, bytes) else text.encode(), name)


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file("job.zip", data.getvalue())


def xliff(*units, more=""):
    """From a source, a target and the unit's attributes."""
    unit = '<trans-unit id="{}" {}><source>{}</source><target>{}</target></trans-unit>'
    body = "".join(unit.format(at, own, *texts) for at, (*texts, own) in enumerate(units))
    return f'<xliff version="1.2" {more}><file><body>{body}</body></file></xliff>'


@pytest.fixture
def post(client, cast, project, work):
    """As the manager. Returns the page that follows, as it was before the worker's turn."""
    client.force_login(cast.manager)

    def post(path, **data):
        url = path if path.startswith("/") else f"/projects/{project.pk}/{path}"
        response = client.post(url, data, follow=True)
        assert response.status_code == 200
        work()
        return response

    return post


@pytest.fixture
def new_version(post):
    def upload(document, text):
        post(f"/documents/{document.pk}/new-version/", file=file(document.name, text))
        document.refresh_from_db()
        return Document.objects.last()

    return upload


def test_several_files_and_a_zip_become_documents(post):
    members = {
        "a/help.ro.txt": "Da.\n",
        "a/help.en.txt": "Yes.\n",
        "a/logo.png": "",
        "__MACOSX/a/._help.ro.txt": "",
        "broken.xlf": "<xliff",
    }
    page = post("upload/", file=[zipped(members), file("b.csv", "source;mt\nNu.;No.\n")])
    assert "logo.png" in page.text
    found = {each.name: (each.status, column(each, "target")) for each in Document.objects.all()}
    assert found == {
        "a/help.ro.txt": (Status.DONE, ["Yes."]),
        "broken.xlf": (Status.FAILED, []),
        "b.csv": (Status.DONE, ["No."]),
    }


@pytest.mark.parametrize(("data", "why"), [({}, "required"), ({"file": b"PK"}, "damaged")])
def test_an_upload_with_nothing_to_read_is_refused_at_once(post, data, why):
    page = post("upload/", **{field: file("a.zip", text) for field, text in data.items()})
    assert why in str(*page.context["messages"]).lower()
    assert not Document.objects.exists()


def test_a_text_with_its_mt_exports_as_the_mt_file(post, save):
    post("upload/", file=file("a.txt", "Da.\n\nNu.\n"), mt=file("b.txt", "Yes.\r\n\r\nNo.\r\n"))
    document = Document.objects.get()
    assert exporting.export(document).data == b"Yes.\r\n\r\nNo.\r\n"
    save(document, 1, "Never.", "confirm")
    assert exporting.export(document) == ("b.txt", b"Yes.\r\n\r\nNever.\r\n")


def test_paired_files_of_different_lengths_are_not_imported(post):
    post("upload/", file=file("a.txt", "Da.\nNu.\nPoate.\n"), mt=file("b.txt", "Yes.\nNo.\n"))
    assert (document := Document.objects.get()).status == Status.FAILED
    assert "b.txt" in document.error


def test_only_a_text_that_is_a_table_has_columns_to_correct(add_document):
    assert documents.has_columns(add_document("source\tmt\nDa.\tYes.\n", "table.txt"))
    assert not documents.has_columns(add_document("Da, sigur. Nu.\n", "prose.txt"))


def test_subtitles_are_checked_for_width_and_speed(post, save):
    long = "Yes, and it goes on for far longer than fits."
    source, mt = CUES.format("Da.", "Nu."), CUES.format(long, "No.")
    post("upload/", file=[file("talk.ro.srt", source), file("talk.en.srt", mt)])
    document = Document.objects.get()
    assert column(document, "timing") == [[1, 2], [3, 7]]
    assert column(document, "problems") == ["line_length reading_speed", ""]
    save(document, 0, "Yes,\nit is.", "confirm")
    assert column(document, "problems") == ["", ""]
    assert exporting.export(document).data.decode() == CUES.format("Yes,\nit is.", "No.")


def test_columns_can_be_corrected_until_someone_edits(post, client, add_document, save):
    document = add_document("Job 7,,\nId,Romanian text,Raw\n1,Da.,Yes.\n", "a.csv")
    url, layout = f"/documents/{document.pk}/", {"header": 1, "roles": ["", "source", "mt"]}
    assert "Romanian text" in client.get(f"{url}file/").text
    post(f"{url}columns/", **layout)
    document.refresh_from_db()
    assert (column(document, "source"), column(document, "target")) == (["Da."], ["Yes."])
    save(document, 0, "Aye.")
    assert "columns cannot be changed" in post(f"{url}columns/", **layout).text
    assert b"Aye." in exporting.export(document).data


def test_columns_with_no_source_are_refused_and_the_document_stays(post, table):
    document = table(("Da.", "Yes."))
    page = post(f"/documents/{document.pk}/columns/", header=0, roles=["", "mt"])
    assert "source" in str(*page.context["messages"]).lower()
    assert column(document, "target") == ["Yes."]


def test_a_new_version_keeps_the_work_on_unchanged_segments(cast, table, save, new_version):
    old = table(("Da.", "Yes."), ("Nu.", "No."), ("Poate.", "Maybe."))
    save(old, 0, "Aye.", "confirm")
    save(old, 1, "Nay.")
    save(old, 2, "Perhaps.")
    remarks.comment(cast.translator, old, 0, "Too old a word?")
    new = new_version(old, "source\tmt\nSalut.\tHi.\nDa.\tYes.\nNu!\tNo!\nPoate.\tMay be.\n")
    assert column(new, "target") == ["Hi.", "Aye.", "No!", "Perhaps."]
    assert column(new, "state") == ["untouched", "confirmed", "untouched", "editing"]
    assert column(new, "comments__text") == [None, "Too old a word?", None, None]
    assert "2 of the 3" in new.notice
    assert b"Aye." in exporting.export(new).data
    assert b"Nay." in exporting.export(old).data
    with pytest.raises(RefusedError, match="version"):
        save(old, 0, "Too late.")


def test_removing_a_new_version_brings_back_the_old(cast, project, table, save, new_version):
    old = table(("Da.", "Yes."))
    remarks.comment(cast.translator, old, 0, "Is it?")
    assignments.assign(cast.manager, old, project.memberships.get(role="translator"), "translate")
    new = new_version(old, "source\tmt\nDa.\tYes.\nNu.\tNo.\n")
    assert list(new.assignments.values_list("first", "last")) == [(1, 2)]
    documents.remove(cast.manager, new)
    old.refresh_from_db()
    assert list(old.assignments.values_list("first", "last")) == [(1, 1)]
    assert save(old, 0, "Aye.").revision == 1


def test_a_failed_version_leaves_the_old_and_cannot_displace_a_later_one(cast, table, new_version):
    old = table(("Da.", "Yes."))
    failed = new_version(old, "source\tmt\nDa.\tYes.\tstray\n")
    assert (old.status, failed.status) == (Status.DONE, Status.FAILED)
    new_version(old, "source\tmt\nNu.\tNo.\n")
    with pytest.raises(RefusedError, match="newer version"):
        documents.correct_columns(
            cast.manager, failed, {"header": 0, "roles": ["source", "mt", ""]}
        )
    documents.remove(cast.manager, failed)
    assert Document.objects.get(pk=old.pk).replaced


def test_a_new_file_lifts_its_own_locks_but_not_a_managers(cast, add_document, new_version):
    old = add_document(
        xliff(("Da.", "Yes.", 'm:locked="true"'), ("Nu.", "No.", ""), more=PHRASE), "a.xlf"
    )
    selection.lock(cast.manager, old, [1], True)
    assert column(old, "locked") == [True, True]
    new = new_version(old, xliff(("Da.", "Yes.", ""), ("Nu.", "No.", "")))
    assert column(new, "locked") == [False, True]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "source\tmt\tpost_edit\nDa.\tYes.\t\nNu.\tNo.\t\n"),
        ("a.xlf", xliff(("Da.", "Yes.", ""), ("Nu.", "No.", ""))),
    ],
)
def test_scores_are_exported_on_request_for_unedited_drafts(post, add_document, save, name, text):
    document = add_document(text, name)
    save(document, 1, "Never.", "confirm")
    url = f"/documents/{document.pk}/export/"
    assert b"confidence" not in post(url).getvalue().lower()
    scored = post(url, scores="").getvalue()
    entries = formats.read(name, scored).entries
    assert [(e.target, e.state) for e in entries] == [
        ("Yes.", "untouched"),
        ("Never.", "confirmed"),
    ]
    assert scored.lower().count(b"confidence") == 1
    assert str(column(document, "confidence")[0]).encode() in scored


def test_the_warning_counts_what_is_unfinished_and_foretells_utf_8(post, client, save):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1\\n"\n'
    entry = '\n#, fuzzy\nmsgid "{}"\nmsgstr "{}"\n'
    text = header + entry.format("Un café.", "A café.") + entry.format("Nu.", "No.")
    post("upload/", file=file("a.po", text.encode("latin-1")))
    url = f"/documents/{(document := Document.objects.get()).pk}/export/warning/"
    save(document, 0, "The café.", "confirm")
    assert client.get(url).json()["warning"].startswith("Of 2 segments: 1 not confirmed. Export")
    save(document, 1, "No → never.", "confirm")
    assert "will be in UTF-8" in client.get(url).json()["warning"]
    assert "No → never." in exporting.export(document).data.decode("utf-8-sig")


def test_a_tmx_fills_documents_comes_out_again_and_can_be_removed(post, client, project, table):
    post("memory/", file=file("a.tmx", TMX))
    assert column(table(("Da & nu.", "Yea & nay.")), "target") == ["Yes & no."]
    post("memory/", file=file("b.tmx", client.get(f"/projects/{project.pk}/memory.tmx").getvalue()))
    first, again = MemoryUpload.objects.order_by("pk")
    assert (first.added, again.added, again.duplicates) == (2, 0, 2)
    post(f"memory/{first.pk}/remove/")
    assert not MemoryEntry.objects.exists()
    assert not default_storage.exists(first.file.name)


def test_a_memory_in_other_languages_is_refused(post):
    post("memory/", file=file("a.tmx", TMX.replace("EN_us", "de-DE")))
    assert "de" in MemoryUpload.objects.get().error
    assert not MemoryEntry.objects.exists()


@pytest.mark.parametrize("kind", ["tbx", "xlsx", "csv"])
def test_a_glossary_comes_out_as_it_went_in(post, client, project, table, kind):
    document = table(("Un ulcior.", "A pot."))
    rows = "RO;EN;Status;Note\nulcior;jug;;Clay & glass\n*;=pot;forbidden;\nUlcior;Jug;;\n"
    assert "2 added" in post("glossary/upload/", file=file("terms.csv", rows)).text
    assert column(document, "problems") == ["terms"]
    terms = Term.objects.order_by("source").values_list("source", "target", "forbidden", "note")
    expected = [("", "=pot", True, ""), ("ulcior", "jug", False, "Clay & glass")]
    assert list(terms.all()) == expected
    data = client.get(f"/projects/{project.pk}/glossary.{kind}").getvalue()
    Term.objects.all().delete()
    post("glossary/upload/", file=file(f"terms.{kind}", data))
    assert list(terms.all()) == expected


def test_deleting_a_project_removes_every_version_and_mt_file(cast, project, post, work):
    post("upload/", file=file("a.txt", "Da.\n"), mt=file("b.txt", "Yes.\n"))
    url = f"/documents/{Document.objects.get().pk}/new-version/"
    post(url, file=file("a.txt", "Nu.\n"), mt=file("b.txt", "No.\n"))
    stored = [each.file.name for model in (Document, MtFile) for each in model.objects.all()]
    assert list(map(default_storage.exists, stored)) == [True] * 4
    deletion.delete(cast.manager, project, project.name, forget=False)
    work()
    assert not any(map(default_storage.exists, stored))
