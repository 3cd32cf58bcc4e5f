"""Setting up an engine, and choosing a project's."""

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
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_address(self) -> str:
        return str(self.cleaned_data["address"]).rstrip("/")


class EngineChoiceForm(forms.Form):
    chosen = forms.ModelMultipleChoiceField(Engine.objects.all(), required=False)
    back_translate = forms.BooleanField(required=False)
