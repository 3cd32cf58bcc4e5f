"""What people fill in."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from editor import formats, languages
from editor.models import Client, Lane, Role, User
from scoring.recipes import RECIPES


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


class UploadForm(forms.Form):
    file = forms.FileField(
        max_length=255,
        widget=forms.FileInput(
            {"accept": ",".join(formats.EXTENSIONS), "data-most-bytes": formats.MAX_BYTES}
        ),
    )


class PastWorkForm(PairForm, UploadForm):
    client = forms.ModelChoiceField(Client.objects.all(), empty_label="Choose a client")
    field_order = ["client", "source_language", "target_language"]


class ThresholdsForm(forms.Form):
    edit_from = forms.IntegerField()
    ready_from = forms.IntegerField()


class InvitationForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)


class RetrainForm(forms.Form):
    recipe = forms.ChoiceField(
        choices=[(name, f"{name}: {recipe.description}") for name, recipe in RECIPES.items()]
    )


class EditForm(forms.Form):
    """One save from the editor."""

    save_id = forms.CharField(max_length=64)
    text = forms.Field(required=False)  # not a CharField, which would trim it and refuse a NUL
    revision = forms.IntegerField(min_value=0)
    confirm = forms.BooleanField(required=False)
    seconds = forms.FloatField(min_value=0, max_value=10**6)
    keystrokes = forms.IntegerField(min_value=0, max_value=10**6)
    estimate = forms.IntegerField(required=False)
    lane = forms.ChoiceField(choices=Lane.choices, required=False)

    def clean_text(self) -> str:
        if self.cleaned_data["text"] is None:
            raise forms.ValidationError("The text is missing.")
        return str(self.cleaned_data["text"])
