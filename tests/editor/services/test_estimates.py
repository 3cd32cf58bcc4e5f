from datetime import timedelta

import pytest
from django.utils import timezone

from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import BaseSetup, Estimate, Segment, Status, StoredReading
from editor.services import (
    base_model,
    documents,
    estimates,
    exporting,
    grid,
    projects,
    scoring_queue,
    sweep,
    thresholds,
    trust,
)
from tests.editor.conftest import different_sources


def lanes_of(document):
    return list(document.segments.order_by("position").values_list("lane", flat=True))


def test_thresholds_move_only_untouched_segments_of_open_documents(
    cast, project, add_document, sample_text, save
):
    open_one, exported = add_document(sample_text), add_document(sample_text)
    thresholds.set_directly(cast.manager, project, 0, 0)
    save(open_one, 0, "Touched.")
    exporting.export(exported)
    assert thresholds.set_directly(cast.manager, project, 100, 100) >= 5
    assert lanes_of(open_one)[:2] == ["ready", "retranslate"]
    assert set(lanes_of(exported)) == {"ready"}


def test_a_failed_check_keeps_a_segment_out_of_the_ready_lane(cast, project, add_document):
    document = add_document("source\tmt\nAre 5 mere.\tHe has 5 apples.\nAre 5.\tHe has 6.\n")
    thresholds.set_directly(cast.manager, project, 0, 0)
    assert lanes_of(document) == ["ready", "edit"]


def test_thresholds_must_be_in_order(cast, project):
    with pytest.raises(RefusedError):
        thresholds.set_directly(cast.manager, project, 80, 70)


def test_a_repeated_draft_is_read_once_for_each_client(
    cast, document, add_document, sample_text, monkeypatch
):
    other = projects.create(cast.admin, "Other", "Client B", Pair("ro", "en"))
    add_document(sample_text, to=other)
    assert StoredReading.objects.count() == 20
    monkeypatch.setattr(base_model.encoder(), "read", None)
    assert lanes_of(add_document(sample_text)) == lanes_of(document)


def test_segments_on_screen_are_scored_first(document, project, monkeypatch):
    monkeypatch.setattr(scoring_queue, "_BATCH_SEGMENTS", 3)
    scoring_queue.requeue(project.scope)
    grid.rows(document, [8, 9])
    batch, _ = scoring_queue.claim(base_ready=True)
    assert sorted(segment.position for segment in batch) == [0, 8, 9]


def test_a_batch_whose_worker_died_is_scored_by_another(document, project, work):
    scoring_queue.requeue(project.scope)
    scoring_queue.claim(base_ready=True)
    work()
    assert Estimate.objects.count() == 10
    Segment.objects.update(claimed_until=timezone.now() - timedelta(seconds=1))
    sweep.sweep()
    work()
    assert (Estimate.objects.count(), scoring_queue.waiting().count()) == (10, 0)


def test_a_batch_overtaken_by_a_promotion_is_not_recorded(document, project):
    scoring_queue.requeue(project.scope)
    batch, claim = scoring_queue.claim(base_ready=True)
    scoring_queue.requeue(project.scope)
    estimates._record(document.pk, estimates._estimate(project, batch), claim)
    assert (Estimate.objects.count(), scoring_queue.waiting().count()) == (10, 10)


def test_a_segment_touched_while_it_waits_keeps_its_estimate(document, project, save, work):
    before = document.segments.get(position=0).estimate
    scoring_queue.requeue(project.scope)
    save(document, 0, "Touched.")
    work()
    assert document.segments.get(position=0).estimate == before
    assert not scoring_queue.waiting().exists()


def test_without_the_base_model_editing_works_and_scores_follow_later(
    project, add_document, sample_text, save, work, monkeypatch, tmp_path
):
    with monkeypatch.context() as patch:
        patch.setenv("EMENDO_CACHE", str(tmp_path))
        patch.setenv("EMENDO_BASE_WEIGHTS", str(tmp_path))
        sweep.sweep()
        document = add_document(sample_text)
        assert save(document, 0, "Edited.").revision == 1
        assert set(lanes_of(document)) == {""}
        assert "which has no tokenizer.json" in trust.trust(project.scope).setup.error
    sweep.sweep()
    work()
    assert BaseSetup.objects.get().status == Status.DONE
    assert "" not in lanes_of(document)


def test_a_reopened_document_follows_the_lanes_again(cast, project, document):
    exporting.export(document)
    thresholds.set_directly(cast.manager, project, 100, 100)
    document.refresh_from_db()
    documents.reopen(cast.manager, document)
    assert set(lanes_of(document)) == {"retranslate"}


def test_a_first_screen_does_not_wait_for_a_full_batch(project, table):
    table(*((source, "Yes.") for source in different_sources(100)))
    scoring_queue.requeue(project.scope)
    first, rest = (scoring_queue.claim(base_ready=True)[0] for _ in range(2))
    assert (len(first), len(rest)) == (scoring_queue.FIRST_SCREEN, 100 - scoring_queue.FIRST_SCREEN)


def test_only_drafts_that_the_encoder_has_read_fill_a_larger_batch(project, table, monkeypatch):
    document = table(*((f"{source} Unu doi trei.", "Yes.") for source in different_sources(10)))
    monkeypatch.setattr(scoring_queue, "_BATCH_WORDS", 12)
    scoring_queue.requeue(project.scope)
    assert len(scoring_queue.claim(base_ready=True)[0]) == 10
    for segment in document.segments.all():
        segment.drafts.create(number=1, text="Aye.")
    scoring_queue.requeue(project.scope)
    assert len(scoring_queue.claim(base_ready=True)[0]) == 3
