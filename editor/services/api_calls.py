"""Scoring texts for a caller who waits. The worker does it, since only it holds the model."""

from datetime import timedelta

from django.utils import timezone

from editor.models import EstimateRequest

PATIENCE = timedelta(seconds=60)


def forget_abandoned() -> None:
    """A web process that died left its callers' texts behind."""
    EstimateRequest.objects.filter(created_at__lt=timezone.now() - 2 * PATIENCE).delete()
