"""Celery tasks. Each takes ids, and can run twice without harm."""

from celery import shared_task

from editor.queue import one_at_a_time
from editor.services import (
    approvals,
    base_model,
    candidates,
    checking,
    corpus_reading,
    deletion,
    estimates,
    following,
    importing,
    label_scores,
    measuring,
    past_work,
    retraining,
    routing,
    sweep,
)

shared_task(name="adapt")(one_at_a_time(following.adapt))
shared_task(name="import_corpus")(corpus_reading.import_corpus)
shared_task(name="import_document")(importing.import_document)
shared_task(name="import_labels")(past_work.import_labels)
shared_task(name="learn_hints")(one_at_a_time(following.learn_hints))
shared_task(name="make_version")(retraining.make_version)
shared_task(name="measure_labels")(one_at_a_time(measuring.measure_labels))
shared_task(name="purge")(one_at_a_time(deletion.purge))
shared_task(name="recheck")(one_at_a_time(checking.recheck))
shared_task(name="retrain_when_due")(one_at_a_time(candidates.retrain_when_due))
shared_task(name="route")(one_at_a_time(routing.route))
shared_task(name="score")(estimates.score_batch)
shared_task(name="score_labels")(one_at_a_time(label_scores.score_batch))
shared_task(name="set_up_base")(base_model.set_up)
shared_task(name="sweep")(sweep.sweep)
shared_task(name="withdraw_failing")(approvals.withdraw_failing)
