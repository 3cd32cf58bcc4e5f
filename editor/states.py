"""A segment's states, and every way from one to another."""

from django.db.models import TextChoices


class State(TextChoices):
    EMPTY = "empty"
    UNTOUCHED = "untouched"
    EDITING = "editing"
    CONFIRMED = "confirmed"
    REVIEWED = "reviewed"


class Action(TextChoices):
    EDIT = "edit", "Edited"
    CONFIRM = "confirm", "Confirmed"
    APPROVE = "approve", "Approved"
    RETURN = "return", "Returned"
    UNDO = "undo", "Undone"  # leads back to whichever state came before


DONE = (State.CONFIRMED, State.REVIEWED)
NOT_STARTED = (State.EMPTY, State.UNTOUCHED)
REVIEWING = (Action.APPROVE, Action.RETURN)

# For each action: the states that it can start from, and the state that it leads to.
TRANSITIONS: dict[str, tuple[tuple[State, ...], State]] = {
    Action.EDIT: (tuple(State), State.EDITING),
    Action.CONFIRM: (tuple(State), State.CONFIRMED),
    Action.APPROVE: (tuple(State), State.REVIEWED),
    Action.RETURN: ((State.EDITING, *DONE), State.EDITING),
}
