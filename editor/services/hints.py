"""The hints that an editor is offered. They are one client's alone."""

from collections.abc import Iterable, Sequence

from editor.models import StoredHint, TrainingPlan
from editor.scope import Scope
from editor.texts import digest
from scoring.hints import Hint, Hints, comparable


def clock(scope: Scope) -> int:
    plan = TrainingPlan.objects.filter(**scope.fields)
    return plan.values_list("hints_clock", flat=True).first() or 0


def count(scope: Scope) -> int:
    return StoredHint.objects.filter(**scope.fields).count()


def for_drafts(scope: Scope, drafts: Iterable[Sequence[str]]) -> Hints:
    """Those that may apply to these drafts, each given as its words."""
    if not (anchors := {word for words in drafts for word in comparable(words)}):
        return Hints([])
    found = StoredHint.objects.filter(**scope.fields, anchor__in=list(map(digest, anchors)))
    return Hints(map(as_hint, found.values_list("hint", flat=True)))


def as_hint(stored: Sequence[object]) -> Hint:
    hint = Hint._make(stored)
    return hint._replace(pattern=tuple(hint.pattern))
