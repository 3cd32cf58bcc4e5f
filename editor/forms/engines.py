"""Setting up an engine, and choosing a project's."""

from contextlib import suppress
from urllib.parse import urlsplit

from django import forms

from editor.models import Engine


class EngineForm(forms.Form):
    name = forms.CharField(max_length=100)
    address = forms.RegexField(
        r"^https?://[^\s@?#]+$",
        max_length=500,
        required=False,
        error_messages={"invalid": "It must start with http:// or https://, and hold no password."},
    )
    model = forms.CharField(max_length=200, required=False)
    key = forms.RegexField(
        r"^[!-~]+$",
        max_length=1000,
        required=False,
        strip=True,
        error_messages={"invalid": "A key has no spaces or accents. Copy it again."},
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_address(self) -> str:
        address = str(self.cleaned_data["address"]).rstrip("/")
        with suppress(ValueError):
            parts = urlsplit(address)
            if not address or (parts.hostname and parts.port != 0):
                return address
        raise forms.ValidationError("Its host or its port is mistyped.")


class EngineChoiceForm(forms.Form):
    chosen = forms.ModelMultipleChoiceField(Engine.objects.all(), required=False)
    back_translate = forms.BooleanField(required=False)
