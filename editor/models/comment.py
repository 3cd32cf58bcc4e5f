from django.db import models

from editor.models.segment import Segment
from editor.models.user import User


class Comment(models.Model):
    segment = models.ForeignKey(Segment, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT)
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Comment {self.pk}"
