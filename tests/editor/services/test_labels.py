import io
import zipfile

import pytest
from django.core.files.base import ContentFile

from editor.languages import Pair
from editor.models import Label
from editor.services import label_browser, label_export, labels, projects

BEFORE = "source\ttarget\nUnu.\tOne.\nDoi.\tTo.\nDoi.\tToo.\nTrei.\tTree.\n"
AFTER = "Source,Target\nTrei.,Three.\nUnu.,One.\nDoi.,Two.\nDoi.,Two!\nPatru.,Four.\n"
XLIFF = """<xliff version="1.2"><file source-language="ro" target-language="en"><body>
<trans-unit id="1"><source>Unu.</source><target state="needs-translation">One.</target></trans-unit>
<trans-unit id="2"><source>Trei.</source><target state="final">Three.</target></trans-unit>
</body></file></xliff>"""


@pytest.fixture
def upload(cast, project, work):
    def add(after, before=None, name="after.csv", to=project):
        earlier = before and ContentFile(before.encode(), "before.tsv")
        past_work = labels.upload(cast.admin, to.scope, ContentFile(after.encode(), name), earlier)
        work()
        past_work.refresh_from_db()
        return past_work

    return add


def texts(chosen=Label.objects):
    return sorted(chosen.values_list("source", "draft", "post_edit"))


def test_two_files_are_paired_by_their_sources(upload):
    assert upload(AFTER, BEFORE).incomplete == 1
    assert texts() == [
        ("Doi.", "To.", "Two."),
        ("Doi.", "Too.", "Two!"),
        ("Trei.", "Tree.", "Three."),
        ("Unu.", "One.", "One."),
    ]


def test_only_confirmed_segments_of_the_later_file_are_finished_work(upload):
    upload(XLIFF, BEFORE, "after.xlf")
    assert texts() == [("Trei.", "Tree.", "Three.")]


@pytest.mark.parametrize(
    ("after", "before", "message"),
    [
        (BEFORE, BEFORE, "No translation differs"),
        ("source,target\nCinci.,Five.", BEFORE, "no source in common"),
        (AFTER, "source\nUnu.", "right way round"),
        (AFTER, "a\tb", "before.tsv: "),
    ],
)
def test_files_that_are_no_pair_are_refused(upload, after, before, message):
    assert message in upload(after, before).error
    assert texts() == []


def test_labels_are_counted_and_chosen_by_each_facet(cast, project, table, save, upload):
    save(table(("Da.", "Yes.")), 0, "Aye.", "confirm")
    other = projects.create(cast.admin, "Other", "Client B", Pair("ro", "pt-BR"))
    upload("source,mt,post_edit,engine\nNu.,No.,Não.,alpha\nDa.,Si.,Sim.,beta", to=other)
    everything = label_browser.chosen()
    for facet, sizes in {"client": [2, 1], "pair": [2, 1], "engine": [1] * 3, "month": [3]}.items():
        groups = label_browser.groups(everything, facet)
        assert [group.labels for group in groups] == sizes
        assert all(
            label_browser.chosen(**{facet: g.value}).count() == g.labels for g in groups if g.value
        )
    assert texts(label_browser.chosen(project=project.pk)) == [("Da.", "Yes.", "Aye.")]
    assert texts(label_browser.chosen(text="SIM")) == [("Da.", "Si.", "Sim.")]


def test_an_exclusion_outlasts_a_review_but_not_a_new_text(cast, table, save):
    save(document := table(("Da.", "Yes.")), 0, "Aye.", "confirm")
    labels.exclude(cast.admin, Label.objects.all(), True)
    save(document, 0, "Aye.", "approve", by=cast.reviewer)
    assert Label.objects.get().excluded
    save(document, 0, "Yea.", "approve", by=cast.reviewer)
    assert not Label.objects.get().excluded


def test_a_downloaded_table_can_be_uploaded_again(cast, upload):
    upload('source,mt,post_edit\n=1+1,"a\tb","- ""c""\nd"\nDa.,Yes.,Yes.\n')
    label_export.write_tsv(cast.admin, Label.objects.all(), file := io.BytesIO())
    assert b'"\'=1+1"' in file.getvalue()
    before, other = texts(), projects.create(cast.admin, "Other", "Client B", Pair("ro", "en"))
    upload(file.getvalue().decode(), name="labels.tsv", to=other)
    assert texts(Label.objects.filter(client=other.client)) == before


def test_the_wmt_layout_has_a_tag_for_each_gap_and_word(cast, upload):
    upload('source,mt,post_edit\n"Un\ncal.",A hose.,A horse. Go\n')
    label_export.write_wmt(cast.admin, Label.objects.all(), file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {
            "labels.src": "Un cal .\n",
            "labels.mt": "A hose .\n",
            "labels.pe": "A horse . Go\n",
            "labels.hter": "0.500000\n",
            "labels.tags": "OK OK OK BAD OK OK BAD\n",
        }
