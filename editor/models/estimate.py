from django.db import models

from editor.models.model_version import Adaptation, ModelVersion
from editor.models.segment import Draft


class Estimate(models.Model):
    """What one exact model predicted for one draft. It never changes."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="estimates")
    model_version = models.ForeignKey(ModelVersion, models.RESTRICT, null=True)
    adaptation = models.ForeignKey(Adaptation, models.RESTRICT, null=True)
    base = models.CharField(max_length=20, blank=True)  # the base model's id, if it took part
    hter = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    words = models.JSONField()  # [start, end, risk], in code points of the draft without its tags
    gaps = models.JSONField()  # a risk before each word, and one after the last

    def __str__(self) -> str:
        return f"Estimate {self.pk}"
