"""A client's required and forbidden terms."""

from functools import lru_cache

from django.db import transaction
from django.db.models import Count, Max, QuerySet

from editor import permissions
from editor.checks import glossary
from editor.errors import RefusedError
from editor.models import Document, Project, Term, User
from editor.queue import enqueue
from editor.scope import Scope
from editor.texts import folded


def terms(scope: Scope) -> QuerySet[Term]:
    return Term.objects.filter(**scope.fields)


def search(scope: Scope, query: str) -> list[Term]:
    """The terms that hold the query, in alphabetical order."""
    lines = ((folded(f"{term.source} {term.target} {term.note}"), term) for term in terms(scope))
    return [term for line, term in sorted(lines, key=lambda pair: pair[0]) if folded(query) in line]


def of(scope: Scope) -> glossary.Glossary:
    return _index(scope, *terms(scope).aggregate(Count("pk"), Max("created_at")).values())


@lru_cache(maxsize=16)
def _index(scope: Scope, *version: object) -> glossary.Glossary:
    lines = terms(scope).values_list("source", "target", "forbidden", "note")
    return glossary.Glossary(glossary.Term(*line) for line in lines)


@transaction.atomic
def add(user: User, project: Project, source: str, target: str, forbidden: bool, note: str) -> Term:
    permissions.require_manager(user, project)
    if not (source or forbidden):
        raise RefusedError("A required term needs its source. Only a forbidden one can do without.")
    for known in search(project.scope, f"{source} {target}"):
        if (folded(known.source), folded(known.target)) == (folded(source), folded(target)):
            kind = "forbidden" if known.forbidden else "required"
            raise RefusedError(f"{known} is already {kind}. Remove it first to change it.")
    _recheck(project.scope)
    return Term.objects.create(
        **project.scope.fields, source=source, target=target, forbidden=forbidden, note=note
    )


@transaction.atomic
def remove(user: User, project: Project, term: Term) -> None:
    permissions.require_manager(user, project)
    term.delete()
    _recheck(project.scope)


def _recheck(scope: Scope) -> None:
    projects = Project.objects.filter(**scope.fields)
    Document.objects.filter(project__in=projects).update(recheck_from=0)
    enqueue("recheck")
