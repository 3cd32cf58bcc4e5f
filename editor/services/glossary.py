"""A client's required and forbidden terms."""

from functools import lru_cache

from django.core.files import File
from django.db import transaction
from django.db.models import F, QuerySet

from editor import bulk, permissions
from editor.checks import glossary
from editor.errors import RefusedError
from editor.formats import termbase
from editor.models import Client, Document, Project, Term, User
from editor.models.term import LONGEST_NOTE, LONGEST_TERM
from editor.queue import enqueue
from editor.scope import Scope
from editor.texts import folded


def terms(scope: Scope) -> QuerySet[Term]:
    return Term.objects.filter(**scope.fields)


def search(scope: Scope, query: str) -> QuerySet[Term]:
    """The terms that hold the query, in alphabetical order."""
    return terms(scope).filter(folded__contains=folded(query)).order_by("folded", "pk")


def of(scope: Scope, clock: int | None = None) -> glossary.Glossary:
    """`clock` is the client's glossary clock, if that has just been read."""
    if clock is None:
        clock = _client(scope).values_list("glossary_clock", flat=True).first()
    return _index(scope, clock)


def _client(scope: Scope) -> QuerySet[Client]:
    return Client.with_deleted.filter(pk=scope.client_id)


@lru_cache(maxsize=16)
def _index(scope: Scope, clock: int | None) -> glossary.Glossary:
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
    term = _unsaved(project.scope, termbase.Term(source, target, forbidden, note))
    term.save()
    return term


def _unsaved(scope: Scope, term: termbase.Term) -> Term:
    term = term._replace(note=term.note[:LONGEST_NOTE])
    texts = folded(f"{term.source} {term.target} {term.note}")
    return bulk.unsaved(Term, **scope.fields, **term._asdict(), folded=texts)


def add_from(user: User, project: Project, file: File[bytes]) -> tuple[int, int]:
    """Returns how many terms were added, and how many were there already and stay as they are."""
    permissions.require_manager(user, project)
    scope = project.scope
    found = termbase.read(file.name or "", file.read(termbase.MAX_BYTES + 1), scope.pair)
    for term in found:
        if max(len(term.source), len(term.target)) > LONGEST_TERM:
            raise RefusedError(f"“{term.target[:40]}…” is too long for a term. Is this a memory?")
    with transaction.atomic():
        known = {
            tuple(map(folded, texts)) for texts in terms(scope).values_list("source", "target")
        }
        new = {
            (folded(t.source), folded(t.target)): t for t in found[::-1] if t.source or t.forbidden
        }
        added = [_unsaved(scope, term) for key, term in new.items() if key not in known]
        bulk.insert(added)
        _recheck(scope)
    return len(added), len(found) - len(added)


def listed(user: User, project: Project) -> list[termbase.Term]:
    """For a file to take away."""
    permissions.require_manager(user, project)
    lines = search(project.scope, "").values_list(*termbase.Term._fields)
    return list(map(termbase.Term._make, lines))


@transaction.atomic
def remove(user: User, project: Project, term: Term) -> None:
    permissions.require_manager(user, project)
    term.delete()
    _recheck(project.scope)


def _recheck(scope: Scope) -> None:
    _client(scope).update(glossary_clock=F("glossary_clock") + 1)
    projects = Project.objects.filter(**scope.fields)
    Document.objects.filter(project__in=projects).update(recheck_from=0)
    enqueue("recheck")
