"""What an admin sees of the labels: counts, their spread, and the rows themselves."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Avg, Count, F, Q, QuerySet, Value
from django.db.models.functions import Coalesce, Concat, Floor, Least, TruncMonth

from editor.languages import Pair
from editor.models import Client, Label, LabelUpload, ModelVersion, Project, Standing
from editor.scope import Scope
from editor.services import trust

_BINS, _MOST_GROUPS = 10, 12
_COUNTS = {
    "labels": Count("pk"),
    "confirmed": Count("pk", filter=Q(seconds__isnull=False)),
    "past_work": F("labels") - F("confirmed"),
    "left_out": Count("pk", filter=Q(excluded=True)),
    "unmeasured": Count("pk", filter=Q(hter=None)),
    "mean_hter": Avg("hter"),
}
# What labels can be grouped and filtered by.
FACETS: dict[str, Any] = {
    "client": F("client"),
    "pair": Concat("source_language", Value(">"), "target_language"),
    "project": Coalesce("segment__document__project", "project"),
    "engine": F("engine"),
    "month": TruncMonth("created_at__date"),
}


class Group(NamedTuple):
    value: object  # empty for the labels that have none
    name: str
    labels: int
    mean_hter: float | None


def chosen(text: str = "", excluded: bool | None = None, **facets: object) -> QuerySet[Label]:
    labels = Label.objects.filter(client__deleted=False)
    for name, value in facets.items():
        if value:
            labels = labels.alias(**{f"by_{name}": FACETS[name]}).filter(**{f"by_{name}": value})
    if text:
        sides = (Q(**{f"{side}__icontains": text}) for side in ("source", "draft", "post_edit"))
        labels = labels.filter(Q(*sides, _connector=Q.OR))
    return labels if excluded is None else labels.filter(excluded=excluded)


def counts(labels: QuerySet[Label]) -> dict[str, Any]:
    return labels.aggregate(**_COUNTS)


def groups(labels: QuerySet[Label], facet: str) -> list[Group]:
    """The largest groups or, of months, the latest."""
    grouped = labels.values_list(FACETS[facet]).annotate(size=Count("pk"), mean=Avg("hter"))
    order = FACETS[facet].desc() if facet == "month" else "-size"
    found = grouped.order_by(order)[:_MOST_GROUPS]
    return [Group(value or "", name_of(facet, value), *figures) for value, *figures in found]


def name_of(facet: str, value: object) -> str:
    if not value:
        return "None" if facet == "engine" else "Past work, or a deleted project"
    if isinstance(value, date):
        return f"{value:%B %Y}"
    if facet == "pair":
        return str(Pair(*str(value).partition(">")[::2]))
    owners = {"client": Client.objects, "project": Project.objects}.get(facet)
    return str(owners.filter(pk=str(value)).first() or "Unknown") if owners else str(value)


def by_scope() -> list[dict[str, Any]]:
    """A line for each client and pair that has a project, labels or a model."""
    counted = Label.objects.values(*Scope._fields).annotate(**_COUNTS)
    lines = {Scope(*(row[field] for field in Scope._fields)): row for row in counted}
    clients, scopes = Client.objects.in_bulk(), set(lines)
    projects = Project.objects.exclude(standing=Standing.DELETED)
    for owners in (projects, LabelUpload.objects.all(), ModelVersion.objects.all()):
        scopes.update(map(Scope._make, owners.order_by().values_list(*Scope._fields).distinct()))
    scopes = {scope for scope in scopes if scope.client_id in clients}
    return [
        {"scope": scope, "client": clients[scope.client_id], "trust": trust.trust(scope)}
        | lines.get(scope, {})
        for scope in sorted(scopes, key=lambda each: (clients[each.client_id].name, each))
    ]


def histogram(labels: QuerySet[Label]) -> list[dict[str, int]]:
    """Labels by the share of the draft that was changed, with each bar's height in percent."""
    binned = labels.exclude(hter=None).values_list(Least(Floor(F("hter") * _BINS), _BINS - 1.0))
    sizes = dict(binned.annotate(Count("pk")))
    tallest = max(sizes.values(), default=1)
    return [
        {
            "start": 100 * at // _BINS,
            "end": 100 * (at + 1) // _BINS,
            "count": sizes.get(at, 0),
            "height": 100 * sizes.get(at, 0) // tallest,
        }
        for at in range(_BINS)
    ]
