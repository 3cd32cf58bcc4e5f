"""What people fill in on pages."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from editor import languages
from editor.models import Role, User


def _languages() -> list[tuple[str, str]]:
    return [("", "Choose a language"), *languages.names().items()]


class AccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].help_text = ""


class PairForm(forms.Form):
    source_language = forms.ChoiceField(label="From", choices=_languages)
    target_language = forms.ChoiceField(label="Into", choices=_languages)

    def clean(self) -> None:
        source, target = (
            self.cleaned_data.get(f"{side}_language") for side in ("source", "target")
        )
        if source and source == target:
            self.add_error("target_language", "Choose two different languages.")

    @property
    def pair(self) -> languages.Pair:
        data = self.cleaned_data
        return languages.Pair(data["source_language"], data["target_language"])


class ProjectForm(PairForm):
    name = forms.CharField(max_length=200, widget=forms.TextInput({"autofocus": True}))
    client = forms.CharField(
        max_length=200,
        required=False,
        help_text="Projects of one client learn from each other. Leave it empty for your own work.",
        widget=forms.TextInput({"list": "clients", "autocomplete": "off"}),
    )
    field_order = ["name", "client"]


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=100)


class SettingsForm(forms.Form):
    name = forms.CharField(max_length=200)
    audit_percent = forms.IntegerField(
        label="Audits, in percent",
        min_value=0,
        max_value=100,
        help_text="This share of each new document's drafts is drawn at random and post-edited "
        "with no estimate shown, which gives honest figures. Auto-approval draws more from the "
        "ready lane. With 0, there are none, and nothing checks a promise.",
    )


class DeletionForm(forms.Form):
    name = forms.CharField(label="To delete it, type its name", max_length=200)
    forget = forms.BooleanField(
        label="Also delete its memory entries and labels",
        required=False,
        help_text="Otherwise the client keeps them. Model versions stay in either case.",
    )


class TermForm(forms.Form):
    source = forms.CharField(label="Source term", max_length=200, required=False)
    target = forms.CharField(label="Translation", max_length=200)
    forbidden = forms.BooleanField(
        label="Kind",
        required=False,
        widget=forms.Select(choices=[("", "Required"), ("1", "Forbidden")]),
    )
    note = forms.CharField(max_length=500, required=False)


class InvitationForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)
