"""Finding work again whose message or worker was lost."""

from editor.models import BaseSetup, Document, Label, LabelUpload, ModelVersion
from editor.models.job import unattended
from editor.queue import enqueue
from editor.services import base_model, checking, deletion, scoring_queue


def sweep(starting: bool = False) -> None:
    base_model.ensure(starting)
    for kind in (BaseSetup, Document, LabelUpload, ModelVersion):
        for pk in kind.objects.filter(unattended()).values_list("pk", flat=True):
            enqueue(kind.task, pk)
    if scoring_queue.waiting().exists() and (starting or not scoring_queue.under_way()):
        enqueue("score")
    if Label.objects.filter(hter=None).exists():
        enqueue("measure_labels")
    if checking.outdated().exists():
        enqueue("recheck")
    if deletion.unfinished().exists():
        enqueue("purge")
    enqueue("score_labels")  # which routes when it is done
    if starting and base_model.installed():
        base_model.encoder()  # loaded now, so that the first upload does not wait for it
