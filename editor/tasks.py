"""Celery tasks. Each takes ids, and can run twice without harm.

A service is imported when its task first runs, so a worker loads only what its queues need.
"""

from celery import shared_task

from editor.queue import on_one_worker, one_at_a_time, service

_GIVEN_THEIR_WORK = {
    "answer": "answering.answer",
    "import_corpus": "corpus_reading.import_corpus",
    "import_document": "importing.import_document",
    "import_drafts": "translating.import_drafts",
    "import_labels": "past_work.import_labels",
    "import_memory": "memory_files.import_memory",
    "make_version": "retraining.make_version",
    "set_up_base": "base_model.set_up",
    "sweep": "sweep.sweep",
    "withdraw_failing": "approvals.withdraw_failing",
}
_FINDING_THEIR_WORK = {
    "adapt": "following.adapt",
    "learn_hints": "following.learn_hints",
    "measure_labels": "measuring.measure_labels",
    "purge": "deletion.purge",
    "recheck": "checking.recheck",
    "retrain_when_due": "candidates.retrain_when_due",
    "route": "routing.route",
    "score_labels": "label_scores.score_batch",
}
_SECONDS_APART = {"measure_labels": 1}  # every confirm asks for it, and four more tasks follow it

for _name, _path in _GIVEN_THEIR_WORK.items():
    shared_task(name=_name)(service(_path))
for _name, _path in _FINDING_THEIR_WORK.items():
    _work = on_one_worker(_name, service(_path))
    shared_task(name=_name)(one_at_a_time(_work, _SECONDS_APART.get(_name, 0)))
# Workers claim batches, so all of them can score.
shared_task(name="score")(one_at_a_time(service("estimates.score_batch")))
