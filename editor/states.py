"""A segment's states, and every way from one to another."""

from django.db.models import TextChoices


class State(TextChoices):
    EMPTY = "empty"
    UNTOUCHED = "untouched"
    AUTO_APPROVED = "auto-approved"
    EDITING = "editing"
    CONFIRMED = "confirmed"
    REVIEWED = "reviewed"


class Action(TextChoices):
    EDIT = "edit", "Edited"
    CONFIRM = "confirm", "Confirmed"
    APPROVE = "approve", "Approved"
    RETURN = "return", "Returned"
    AUTO_APPROVE = "auto-approve", "Auto-approved"
    WITHDRAW = "withdraw", "Auto-approval withdrawn"
    OFFER = "offer", "Draft offered"
    UNDO = "undo", "Undone"  # leads back to whichever state came before


DONE = (State.CONFIRMED, State.REVIEWED)  # by a person
FINISHED = (*DONE, State.AUTO_APPROVED)
NOT_STARTED = (State.EMPTY, State.UNTOUCHED, State.AUTO_APPROVED)
AUTOMATIC = (Action.AUTO_APPROVE, Action.WITHDRAW, Action.OFFER)
REVIEWING = (Action.APPROVE, Action.RETURN)

# For each action: the states that it can start from, and the state that it leads to.
TRANSITIONS: dict[str, tuple[tuple[State, ...], State]] = {
    Action.EDIT: (tuple(State), State.EDITING),
    Action.CONFIRM: (tuple(State), State.CONFIRMED),
    Action.APPROVE: (tuple(State), State.REVIEWED),
    Action.RETURN: ((State.EDITING, *FINISHED), State.EDITING),
    Action.AUTO_APPROVE: ((State.UNTOUCHED,), State.AUTO_APPROVED),
    Action.OFFER: ((State.EMPTY, State.UNTOUCHED), State.UNTOUCHED),
    Action.WITHDRAW: ((State.AUTO_APPROVED,), State.UNTOUCHED),
}
