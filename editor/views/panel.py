"""The parts of the editor's side panel."""

from typing import Any

from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_POST

from editor.forms.editing import QueryForm
from editor.models import Document
from editor.services import drafts, glossary, history, memory
from editor.services.checking import Checker
from editor.views.requests import Request, cleaned, for_the_editor


def part(name: str, document: Document, **context: object) -> dict[str, Any]:
    pair = document.project.scope.pair
    return {"html": render_to_string(f"editor/{name}.html", {"pair": pair, **context})}


@require_GET
@for_the_editor
def matches(request: Request, document: Document, position: int) -> dict[str, Any]:
    scope, segment = document.project.scope, document.segments.get(position=position)
    terms = dict.fromkeys(hit.term for hit in glossary.of(scope).in_source(segment.source))
    found = memory.matches(scope, segment)
    return part(
        "matches",
        document,
        segment=segment,
        matches=found,
        terms=terms,
        drafts=drafts.alternatives(segment),
    )


@require_GET
@for_the_editor
def details(request: Request, document: Document, position: int) -> dict[str, Any]:
    segment = document.segments.get(position=position)
    findings = Checker.of(document, [segment]).findings(segment)
    return part(
        "details",
        document,
        dismissed=[each for each in findings if each.message in segment.dismissed],
        comments=segment.comments.select_related("author"),
        steps=history.steps(segment),
    )


# Searches are posted, so that no proxy's log holds a client's text.
@require_POST
@for_the_editor
def concordance(request: Request, document: Document) -> dict[str, Any]:
    query = cleaned(QueryForm(request.POST))["query"].strip()
    entries = memory.concordance(document.project.scope, query)
    return part("concordance", document, entries=entries, query=query, most=memory.MOST_FOUND)
