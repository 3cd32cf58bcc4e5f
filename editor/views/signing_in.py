"""Signing in with a password or through OpenID Connect, and setting a new password."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from joserfc.errors import JoseError

from editor.errors import RefusedError
from editor.forms.pages import ChangePasswordForm, ResetPasswordForm, SignInForm
from editor.models import User
from editor.services import identities, passwords, people
from editor.views.requests import Request, absolute, refusals_shown

log = logging.getLogger(__name__)
_PROVIDERS_SECONDS = 10


class SignIn(views.LoginView):
    template_name = "people/login.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(oidc=bool(settings.OIDC), **kwargs)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response


class ChangePassword(SuccessMessageMixin[Any], views.PasswordChangeView):
    template_name = "people/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = "Your password has been changed."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        key = _connect_key(self.request) if settings.OIDC else ""
        return super().get_context_data(connect_key=key, **kwargs)


class ResetPassword(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    template_name = "people/reset.html"
    form_class = ResetPasswordForm
    success_url = reverse_lazy("login")
    success_message = "Your password has been set. Sign in with it."

    def get_user(self, uidb64: str) -> Any:
        if not (admin := User.objects.filter(pk=self.kwargs["admin"]).first()):
            return None
        self.token_generator = passwords.ResetTokens(admin)
        return super().get_user(uidb64)


@login_not_required
def start(request: HttpRequest) -> HttpResponse:
    after = request.GET.get("next", "")
    is_here = after.startswith("/") and url_has_allowed_host_and_scheme(after, allowed_hosts=None)
    return _to_provider(request, {"next": after} if is_here else {})


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := people.find_invitation(token)):
        return render(request, "people/link_ended.html", status=404)
    return _to_provider(request, {"invitation": invitation.pk})


def connect(request: Request) -> HttpResponse:
    if not constant_time_compare(request.GET.get("key", ""), _connect_key(request)):
        return redirect("password")
    return _to_provider(request, {"connect": request.user.pk})


@login_not_required
def finish(request: HttpRequest) -> HttpResponse:
    """Where the provider sends the browser back to."""
    purpose = request.session.pop("oidc_purpose", {})
    with refusals_shown(request):
        claims = _verified_claims(request)
        if isinstance(request.user, User) and purpose.get("connect") == request.user.pk:
            identities.connect(claims, request.user)
            messages.success(request, "You can now sign in with your company account.")
            return redirect("home")
        if "invitation" not in purpose:
            login(request, identities.sign_in(claims))
        elif invitation := people.open_invitations().filter(pk=purpose["invitation"]).first():
            login(request, identities.join(claims, invitation))
        else:
            return render(request, "people/link_ended.html", status=404)
        return redirect(purpose.get("next", "home"))
    return _back(request)


def _to_provider(request: HttpRequest, purpose: dict[str, Any]) -> HttpResponse:
    with refusals_shown(request), _provider() as provider:
        callback = absolute(request, reverse("oidc_finish"))
        response: HttpResponse = provider.authorize_redirect(request, callback)
        request.session["oidc_purpose"] = purpose
        return response
    return _back(request)


def _verified_claims(request: HttpRequest) -> identities.Claims:
    """Authlib checks the state, and the ID token's signature, nonce and age."""
    with _provider() as provider:
        issuer = settings.OIDC["issuer"].rstrip("/")
        expected = {
            "iss": {"essential": True, "values": [issuer, f"{issuer}/"]},
            "aud": {"essential": True, "values": [settings.OIDC["client_id"]]},
            "sub": {"essential": True},
        }
        token = provider.authorize_access_token(request, claims_options=expected)
        if "id_token" not in token:
            raise AuthlibBaseError("missing_id_token")
        return dict(token["userinfo"])


@contextmanager
def _provider() -> Iterator[Any]:
    """A client for the provider, whose faults become refusals. It is new, so its keys are too."""
    if not settings.OIDC:
        raise RefusedError("Company accounts are not set up here. Sign in with your password.")
    issuer = settings.OIDC["issuer"].rstrip("/")
    try:
        yield OAuth().register(
            "provider",
            client_id=settings.OIDC["client_id"],
            client_secret=settings.OIDC["client_secret"],
            server_metadata_url=f"{issuer}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid profile email",
                "code_challenge_method": "S256",
                "default_timeout": _PROVIDERS_SECONDS,
            },
        )
    except (AuthlibBaseError, JoseError) as error:
        log.warning("OpenID sign-in refused: %.60r", error.error)
        raise RefusedError(
            "The sign-in with your company account was cancelled or could not be verified. "
            "Try again, and tell an admin if it keeps failing."
        ) from error
    except (OSError, KeyError, RuntimeError, ValueError) as error:  # no reply, or a malformed one
        log.warning("The OpenID provider gave no usable answer: %s", type(error).__name__)
        raise RefusedError(
            "Your company's sign-in service is not answering. Try again later, or tell an admin."
        ) from error


def _connect_key(request: HttpRequest) -> str:
    """Stands in for a CSRF token: the content policy lets only a link lead to the provider."""
    session = request.session.session_key or ""
    return salted_hmac("editor.connect", session, algorithm="sha256").hexdigest()


def _back(request: HttpRequest) -> HttpResponse:
    return redirect("password" if request.user.is_authenticated else "login")
