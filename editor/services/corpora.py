"""A client's corpora and language models."""

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet

from editor import permissions
from editor.errors import RefusedError
from editor.models import Corpus, Sides, User
from editor.scope import Scope
from editor.services import uploads

MOST_SENTENCES = 100_000


def of(scope: Scope) -> QuerySet[Corpus]:
    return Corpus.objects.filter(**scope.fields)


def upload(user: User, scope: Scope, file: File[bytes], sides: str) -> Corpus:
    permissions.require_admin(user)
    corpus = Corpus(**scope.fields, sides=sides, name=file.name or "")
    if corpus.is_language_model and sides == Sides.BOTH:
        raise RefusedError("A language model is of one language. Choose which.")
    uploads.accept(corpus, file)
    return corpus


@transaction.atomic
def remove(user: User, corpus: Corpus) -> None:
    """Versions already fitted with it stay as they are."""
    permissions.require_admin(user)
    if corpus.pending:
        raise RefusedError(f"{corpus} is still being read. Remove it when that is done.")
    uploads.delete(corpus)
