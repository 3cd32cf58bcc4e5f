"""Celery tasks. Each takes ids, and can run twice without harm."""

from celery import shared_task

from editor.services import base_model, checking, estimates, importing, measuring, retraining, sweep

shared_task(name="import_document")(importing.import_document)
shared_task(name="import_labels")(importing.import_labels)
shared_task(name="measure_labels")(measuring.measure_labels)
shared_task(name="recheck")(checking.recheck)
shared_task(name="retrain")(retraining.retrain)
shared_task(name="score")(estimates.score_batch)
shared_task(name="set_up_base")(base_model.set_up)
shared_task(name="sweep")(sweep.sweep)
