"""What an admin sees of the labels."""

from typing import Any

from django.db.models import Avg, Count, F, Q, QuerySet
from django.db.models.functions import Floor, Least

from editor.models import Client, Label, LabelUpload, ModelVersion, Project
from editor.scope import Scope

_BINS, _NEWEST = 10, 10
_COUNTS = {
    "labels": Count("key", distinct=True),
    "confirmed": Count("key", distinct=True, filter=Q(seconds__isnull=False)),
    "past_work": F("labels") - F("confirmed"),
    "unmeasured": Count("pk", filter=Q(hter=None)),
    "mean_hter": Avg("hter"),
}


def of(scope: Scope) -> dict[str, Any]:
    counted = Label.objects.filter(**scope.fields).values("client").annotate(**_COUNTS)
    return dict(counted[0]) if counted else dict.fromkeys(_COUNTS, 0)


def by_scope() -> list[dict[str, Any]]:
    """A line for each client and pair that has a project or past work."""
    counted = Label.objects.values(*Scope._fields).annotate(**_COUNTS)
    counts = {Scope(*(row[field] for field in Scope._fields)): row for row in counted}
    live = {version.scope: version for version in ModelVersion.objects.filter(live=True)}
    clients = Client.objects.in_bulk()
    scopes = {each.scope for each in (*Project.objects.all(), *LabelUpload.objects.all())}
    return [
        {"scope": scope, "client": clients[scope.client_id], "live": live.get(scope)}
        | counts.get(scope, {})
        for scope in sorted(scopes, key=lambda each: (clients[each.client_id].name, each))
    ]


def histogram(scope: Scope) -> list[dict[str, int]]:
    """Labels by the share of the draft that was changed, with each bar's height in percent."""
    labels = Label.objects.filter(**scope.fields, hter__isnull=False)
    binned = labels.values_list(Least(Floor(F("hter") * _BINS), _BINS - 1.0))
    counts = dict(binned.annotate(Count("pk")))
    tallest = max(counts.values(), default=1)
    return [
        {
            "start": 100 * at // _BINS,
            "end": 100 * (at + 1) // _BINS,
            "count": counts.get(at, 0),
            "height": 100 * counts.get(at, 0) // tallest,
        }
        for at in range(_BINS)
    ]


def newest(scope: Scope) -> QuerySet[Label]:
    return Label.objects.filter(**scope.fields).order_by("-pk")[:_NEWEST]
