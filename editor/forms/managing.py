"""What managers fill in about lanes, rates and assignments."""

from typing import Any, cast

from django import forms

from editor.models import Document, Membership, Project, Status, Task
from editor.services import thresholds
from editor.services.workload import Kind

WAYS = {"confidence": "By confidence", "budget": "By budget", "promise": "By promise"}


def _one_of(numbers: tuple[int, ...], label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, choices=[(n, n) for n in numbers])


class ThresholdForm(forms.Form):
    ready_from = forms.IntegerField(min_value=0, max_value=100)


class LanesForm(ThresholdForm):
    way = forms.ChoiceField(choices=WAYS)
    edit_from = forms.IntegerField(min_value=0, max_value=100)


class PromiseForm(forms.Form):
    edit_from = forms.IntegerField(min_value=0, max_value=100)
    one_in = _one_of(thresholds.ONE_IN, "Promised rate")
    light_edit = _one_of(thresholds.LIGHT_EDITS, "Light edit")


class UndoApprovalsForm(forms.Form):
    only = forms.IntegerField(required=False, min_value=1, max_value=10**15)


class RatesForm(forms.Form):
    currency = forms.CharField(max_length=10, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for kind in Kind:
            self.fields[kind.value] = forms.DecimalField(
                label=f"Price of a word: {kind.label}", min_value=0, max_digits=10, decimal_places=4
            )


class AssignmentForm(forms.Form):
    document: "forms.ModelChoiceField[Document]" = forms.ModelChoiceField(None, empty_label=None)
    member: "forms.ModelChoiceField[Membership]" = forms.ModelChoiceField(
        None, label="Person", empty_label=None
    )
    task = forms.ChoiceField(choices=Task.choices)
    first = forms.IntegerField(
        label="First segment",
        min_value=1,
        required=False,
        widget=forms.NumberInput({"placeholder": 1}),
    )
    last = forms.IntegerField(
        label="Last segment",
        min_value=1,
        required=False,
        widget=forms.NumberInput({"placeholder": "The end"}),
    )
    due = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, project: Project, *args: Any) -> None:
        super().__init__(*args)
        documents, members = (
            cast("forms.ModelChoiceField[Any]", self.fields[n]) for n in ("document", "member")
        )
        documents.queryset = project.documents.filter(status=Status.DONE)
        members.queryset = project.memberships.select_related("user").order_by("user")
