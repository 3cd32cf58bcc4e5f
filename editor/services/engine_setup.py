"""Setting up MT engines, and choosing those that a project uses."""

import base64
from collections.abc import Iterable

from cryptography.fernet import Fernet, InvalidToken
from django.db import transaction
from django.utils.crypto import salted_hmac

from editor import engines, permissions
from editor.errors import RefusedError
from editor.formats.rules import MAX_DRAFTS
from editor.models import Engine, Project, User
from editor.services import projects


@transaction.atomic
def save(user: User, engine: Engine, name: str, address: str, model: str, key: str) -> None:
    """An empty key leaves the stored one, unless the address changes: it could be anyone's."""
    permissions.require_admin(user)
    moved = bool(engine.pk) and address != engine.address
    if Engine.objects.filter(name__iexact=name).exclude(pk=engine.pk).exists():
        raise RefusedError(f"There is an engine called {name} already.")
    if moved and engine.sealed_key and not key:
        raise RefusedError("Type the key again, since it will go to another address.")
    engine.name, engine.address, engine.model = name, address, model
    engine.sealed_key = _cipher().encrypt(key.encode()).decode() if key else engine.sealed_key
    given = {"address": address, "model": model, "key": engine.sealed_key}
    kind = engines.KINDS[engine.kind]
    if missing := [setting for setting in kind.needs if not given[setting]]:
        raise RefusedError(f"{kind.title} needs its {' and '.join(missing)}.")
    engine.save()
    if moved:  # managers agreed to send their text somewhere else
        engine.projects.clear()


def remove(user: User, engine: Engine) -> None:
    """Its drafts stay."""
    permissions.require_admin(user)
    engine.delete()


@transaction.atomic
def choose(user: User, project: Project, chosen: Iterable[Engine], back_translate: bool) -> None:
    permissions.require_manager(user, project)
    projects.hold(project)
    if len(chosen := list(chosen)) >= MAX_DRAFTS:
        raise RefusedError(f"Choose fewer than {MAX_DRAFTS} engines.")
    project.engines.set(chosen)
    project.back_translate = back_translate
    project.save(update_fields=["back_translate"])
    names = ", ".join(f"{engine} ({destination(engine)})" for engine in chosen)
    project.log.create(author=user, text=f"Engines: {names or 'none'}.")


def settings(engine: Engine) -> engines.Settings:
    try:
        key = _cipher().decrypt(engine.sealed_key).decode() if engine.sealed_key else ""
    except InvalidToken:
        raise engines.EngineError(
            "The secret key has changed. An admin must type its key again."
        ) from None
    return engines.Settings(engine.address, engine.model, key)


def destination(engine: Engine) -> str:
    try:
        known = settings(engine)
    except engines.EngineError:
        known = engines.Settings(engine.address)
    return engines.KINDS[engine.kind].destination(known)


def _cipher() -> Fernet:
    secret = salted_hmac("emendo.engines", "keys", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(secret))
