from django.db import models

from editor.models.project import Project


class Promise(models.Model):
    """At most 1 in `one_in` approved segments needs more than `light_edit` percent changed."""

    project = models.OneToOneField(Project, models.CASCADE)
    one_in = models.PositiveSmallIntegerField()
    light_edit = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)  # audits judge it from here on
    broken = models.BooleanField(default=False)

    scores = models.CharField(max_length=40)  # that it was last derived for
    threshold = models.PositiveSmallIntegerField(null=True)  # null: with those, none keeps it

    def __str__(self) -> str:
        return (
            f"at most 1 in {self.one_in} approved segments needs more than "
            f"{self.light_edit}% of its words changed"
        )

    @property
    def rate(self) -> float:
        return 1 / self.one_in
