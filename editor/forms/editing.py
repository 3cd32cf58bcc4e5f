"""What the editor's script sends."""

from django import forms

from editor.models import Basis, Lane, Marks
from editor.states import AUTOMATIC, TRANSITIONS

_LONGEST_QUERY, _LONGEST_COMMENT = 500, 5000


class EditForm(forms.Form):
    save_id = forms.CharField(max_length=64)
    text = forms.Field(required=False)  # not a CharField, which would trim it and refuse a NUL
    revision = forms.IntegerField(min_value=0, max_value=10**9)
    action = forms.ChoiceField(choices=[(a, a) for a in TRANSITIONS if a not in AUTOMATIC])
    basis = forms.ChoiceField(choices=Basis.choices, required=False)
    draft = forms.IntegerField(required=False, min_value=0, max_value=1000)
    seconds = forms.FloatField(min_value=0, max_value=10**6)
    keystrokes = forms.IntegerField(min_value=0, max_value=10**6)
    estimate = forms.IntegerField(required=False)
    lane = forms.ChoiceField(choices=Lane.choices, required=False)

    def clean_text(self) -> str:
        if self.cleaned_data["text"] is None:
            raise forms.ValidationError("The text is missing.")
        return str(self.cleaned_data["text"])


class CommentForm(forms.Form):
    text = forms.CharField(label="Comment", max_length=_LONGEST_COMMENT)


class DismissForm(forms.Form):
    message = forms.CharField()
    dismissed = forms.BooleanField(required=False)


class SeriousErrorForm(forms.Form):
    serious = forms.BooleanField(required=False)


class QueryForm(forms.Form):
    query = forms.CharField(label="Search", max_length=_LONGEST_QUERY, strip=False)


class ReplaceForm(forms.Form):
    find = forms.CharField(max_length=_LONGEST_QUERY, strip=False)
    replace_with = forms.CharField(max_length=_LONGEST_QUERY, strip=False, required=False)
    match_case = forms.BooleanField(required=False)
    whole_word = forms.BooleanField(required=False)


class SelectionForm(forms.Form):
    positions = forms.RegexField(r"^[0-9]{1,9}(,[0-9]{1,9})*$")

    def clean_positions(self) -> set[int]:
        return set(map(int, self.cleaned_data["positions"].split(",")))


class ConfirmForm(SelectionForm):
    seen = forms.IntegerField()


class LockForm(SelectionForm):
    locked = forms.BooleanField(required=False)


class UndoForm(forms.Form):
    batch = forms.UUIDField()


class MarksForm(forms.Form):
    marks = forms.ChoiceField(choices=Marks.choices)
