"""What admins fill in about labels and models."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget

from editor import formats
from editor.forms.files import file_field
from editor.forms.pages import PairForm
from editor.models import Client, Sides, TrainingPlan
from editor.models.corpus import LANGUAGE_MODELS
from editor.services import plans
from scoring.recipes import LEARNERS, RECIPES, SELECTORS

_OPTIONS = ("recipes", "learners", "selectors", "outliers")
_OWN_RECIPES = ("default", "classic")


class ScopeForm(PairForm):
    client = forms.ModelChoiceField(Client.objects.all(), empty_label="Choose a client")
    field_order = ["client"]


class PastWorkForm(forms.Form):
    file = file_field(label="File with the post-edits")
    before = file_field(
        label="The same job before editing",
        required=False,
        help_text="Only if the first file does not hold the raw MT too.",
    )


class CorpusForm(forms.Form):
    corpus = file_field([*formats.EXTENSIONS, *LANGUAGE_MODELS], label="Corpus or language model")
    sides = forms.ChoiceField(label="It holds", choices=Sides.choices)


class VersionForm(forms.Form):
    archive = file_field([".zip"], label="A downloaded version")


class PlanForm(forms.Form):
    recipes = forms.MultipleChoiceField(
        choices=[(name, recipe.description) for name, recipe in RECIPES.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )
    learners = forms.MultipleChoiceField(
        choices=LEARNERS, required=False, widget=forms.CheckboxSelectMultiple
    )
    selectors = forms.MultipleChoiceField(
        choices=SELECTORS, required=False, widget=forms.CheckboxSelectMultiple
    )
    outliers = forms.BooleanField(required=False)
    every = forms.IntegerField(label="New labels", min_value=20, max_value=10**6, required=False)
    auto_promote = forms.BooleanField(required=False)
    adapt = forms.BooleanField(required=False)

    def __init__(self, plan: TrainingPlan, data: Any = None) -> None:
        pooled = plan.pooled.all() if plan.pk else []
        super().__init__(data, initial=vars(plan) | plan.options | {"pooled": pooled})
        self.fields["pooled"] = forms.ModelMultipleChoiceField(
            plans.poolable(plan.scope), required=False, widget=forms.CheckboxSelectMultiple
        )

    def own_recipes(self) -> list[BoundWidget]:
        return [box for box in self["recipes"] if box.data["value"] in _OWN_RECIPES]

    def published_recipes(self) -> list[BoundWidget]:
        return [box for box in self["recipes"] if box.data["value"] not in _OWN_RECIPES]

    def compares(self) -> bool:
        return any(box.data["selected"] for box in self.published_recipes())

    def clean(self) -> None:
        data = self.cleaned_data
        data["options"] = {name: data.pop(name, None) for name in _OPTIONS}


class LabelFilterForm(forms.Form):
    client = forms.IntegerField(required=False, max_value=2**62)
    pair = forms.CharField(required=False)
    project = forms.IntegerField(required=False, max_value=2**62)
    engine = forms.CharField(required=False, strip=False)
    month = forms.DateField(required=False)
    text = forms.CharField(required=False, max_length=500)
    excluded = forms.NullBooleanField(
        widget=forms.Select(
            choices=[("", "All labels"), ("false", "Learnt from"), ("true", "Excluded")]
        )
    )


class ExclusionForm(forms.Form):
    label = forms.IntegerField(required=False, max_value=2**62)  # none: all that the filters fit
    excluded = forms.BooleanField(required=False)
