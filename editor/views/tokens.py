"""A person's tokens for the API."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from editor.forms.pages import TokenForm
from editor.services import tokens
from editor.views.requests import Request, refusals_shown


def page(request: Request) -> HttpResponse:
    """A new secret is in this reply alone: a message would put it in a cookie."""
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        with refusals_shown(request):
            secret, form = tokens.create(request.user, **form.cleaned_data), TokenForm()
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.all()}
    return render(request, "people/tokens.html", context)


@require_POST
def revoke(request: Request, pk: int) -> HttpResponse:
    get_object_or_404(request.user.tokens.all(), pk=pk).delete()
    messages.success(request, "That token no longer works.")
    return redirect("tokens")
