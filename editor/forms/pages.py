"""What people fill in on pages."""

from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)

from editor import languages
from editor.errors import BusyError
from editor.models import Role, User
from editor.services import passwords

_PASSWORD_RULE = "At least 8 characters, and not a common password."


def _languages() -> list[tuple[str, str]]:
    return [("", "Choose a language"), *languages.names().items()]


class AccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _PASSWORD_RULE
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        name = self.cleaned_data["username"]
        try:
            passwords.count_attempt(name)
        except BusyError as refusal:
            raise forms.ValidationError(str(refusal), code="throttled") from None
        data = super().clean()
        passwords.forget_attempts(name)
        return data


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_RULE
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    def save(self, commit: bool = True) -> User:
        return passwords.change(self.user, self.cleaned_data["new_password1"])


class ResetPasswordForm(NewPasswordForm):
    def save(self, commit: bool = True) -> User:
        return passwords.reset(self.user, self.cleaned_data["new_password1"])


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
