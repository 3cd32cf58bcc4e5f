"""Finding work again whose message or worker was lost."""

from editor.models import Label
from editor.models.job import unattended
from editor.queue import enqueue
from editor.services import api_calls, base_model, checking, clients, deletion, jobs, scoring_queue


def sweep(starting: bool = False) -> None:
    base_model.ensure(starting)
    api_calls.forget_abandoned()
    for kind in jobs.KINDS:
        for pk in kind.objects.filter(unattended()).values_list("pk", flat=True):
            enqueue(kind.task, pk)
    if scoring_queue.waiting().exists() and (starting or not scoring_queue.under_way()):
        enqueue("score")
    if Label.objects.filter(hter=None).exists():
        enqueue("measure_labels")
    if checking.outdated().exists():
        enqueue("recheck")
    if deletion.unfinished().exists() or clients.unfinished().exists():
        enqueue("purge")
    for task in ("learn_hints", "adapt", "retrain_when_due", "score_labels"):  # the last routes
        enqueue(task)
    if starting and base_model.installed():
        base_model.encoder()  # loaded now, so that the first upload does not wait for it
