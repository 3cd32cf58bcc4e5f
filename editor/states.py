"""A segment's states, and every way from one to another."""

from typing import Literal

from django.db.models import TextChoices

Action = Literal["edit", "confirm"]


class State(TextChoices):
    EMPTY = "empty"
    UNTOUCHED = "untouched"
    EDITING = "editing"
    CONFIRMED = "confirmed"
    REVIEWED = "reviewed"


DONE = (State.CONFIRMED, State.REVIEWED)

TRANSITIONS: dict[tuple[str, Action], State] = {
    (State.EMPTY, "edit"): State.EDITING,
    (State.EMPTY, "confirm"): State.CONFIRMED,
    (State.UNTOUCHED, "edit"): State.EDITING,
    (State.UNTOUCHED, "confirm"): State.CONFIRMED,
    (State.EDITING, "edit"): State.EDITING,
    (State.EDITING, "confirm"): State.CONFIRMED,
    (State.CONFIRMED, "edit"): State.EDITING,
    (State.CONFIRMED, "confirm"): State.CONFIRMED,
    (State.REVIEWED, "edit"): State.EDITING,
    (State.REVIEWED, "confirm"): State.CONFIRMED,
}
