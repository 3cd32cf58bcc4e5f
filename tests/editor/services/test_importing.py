from datetime import timedelta

import pytest
from django.utils import timezone

from editor.errors import RefusedError
from editor.models import Document, Label, Segment, Status
from editor.services import documents, importing, jobs, labels, sweep

XLIFF = """<xliff version="1.2"><file source-language="{}" target-language="EN_us"><body>
<trans-unit id="1"><source>Da.</source><target>Yes.</target></trans-unit></body></file></xliff>"""


def test_a_file_becomes_scored_segments_in_order(document, sample_text):
    sources = [line.split("\t")[0] for line in sample_text.splitlines()[1:]]
    segments = document.segments.order_by("position")
    assert [segment.source for segment in segments] == sources
    assert all(s.lane and s.estimate.draft.text == s.target for s in segments)


def test_a_bad_file_names_its_line_and_leaves_nothing(add_document):
    document = add_document("source\tmt\nDa.\tYes.\nNu.\tNo.\tstray\n")
    assert (document.status, document.error[:7]) == (Status.FAILED, "Line 3:")
    assert not Segment.objects.exists()


def test_a_crash_half_way_leaves_nothing(add_document, sample_text, monkeypatch):
    store = importing._store
    monkeypatch.setattr(importing, "_BATCH", 4)
    monkeypatch.setattr(
        importing, "_store", lambda d, e, at, *more: 1 / 0 if at else store(d, e, at, *more)
    )
    assert add_document(sample_text).status == Status.FAILED
    assert not Segment.objects.exists()


def test_a_file_in_other_languages_is_refused(add_document):
    assert add_document(XLIFF.format("ro-RO"), "a.xlf").status == Status.DONE
    assert "is French to English, but Romanian" in add_document(XLIFF.format("fr"), "b.xlf").error


def test_a_task_run_twice_changes_nothing(document):
    before = list(Segment.objects.values())
    importing.import_document(document.pk)
    assert list(Segment.objects.values()) == before


@pytest.mark.parametrize(("attempts", "segments"), [(1, 10), (jobs.MOST_ATTEMPTS, 0)])
def test_the_sweep_takes_over_from_a_dead_worker(document, work, attempts, segments):
    long_ago = timezone.now() - timedelta(minutes=5)
    Document.objects.update(status=Status.RUNNING, heartbeat=long_ago, attempts=attempts)
    sweep.sweep()
    work()
    assert not Document.objects.get().pending
    assert Segment.objects.filter(confidence__isnull=False).count() == segments


def test_only_post_edited_rows_of_a_document_are_labels(add_document):
    add_document("source\tmt\tpost_edit\nDa.\tYes.\tOh yes.\nNu.\tNo.\t\nPoate.\t\tMaybe.\n")
    assert list(Label.objects.values_list("post_edit", "blind", "edits")) == [("Oh yes.", True, 1)]


def test_past_work_is_not_added_twice_and_can_be_taken_back(add_past_work, cast):
    add_past_work(5)
    again = add_past_work(8)
    assert (again.added, again.duplicates) == (3, 5)
    labels.remove_upload(cast.admin, again)
    assert Label.objects.filter(hter__isnull=False).count() == Label.objects.count() == 5


def test_a_document_can_be_removed_only_until_someone_edits_it(add_document, document, cast, save):
    spare = add_document("source,mt\nDa,Yes\n", "spare.csv")
    documents.remove(cast.manager, spare)
    assert not spare.file.storage.exists(spare.file.name)
    save(document, 0, "Work.")
    with pytest.raises(RefusedError, match="holds people's edits"):
        documents.remove(cast.manager, document)
    assert Document.objects.get() == document


def test_a_table_whose_mt_column_is_not_recognised_says_so(add_document, document):
    assert "“deepl output”" in add_document("source,DeepL output\nDa.,Yes.\n", "a.csv").notice
    assert document.notice == ""


def test_labels_with_the_same_texts_count_once(add_document, project):
    add_document("source\tmt\tpost_edit\n" + "Da.\tYes.\tOh yes.\n" * 3)
    assert labels.count(project.scope) == 1
