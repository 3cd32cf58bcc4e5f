"""Files that come in and go out, and how a table is laid out."""

from collections.abc import Iterable
from typing import Any

from django import forms

from editor import formats
from editor.formats import termbase


def file_field(extensions: Iterable[str] = formats.EXTENSIONS, **options: Any) -> forms.FileField:
    limits = {"accept": ",".join(extensions), "data-most-bytes": formats.MAX_BYTES}
    return forms.FileField(max_length=255, widget=forms.FileInput(limits), **options)


class _Several(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def __init__(self, extensions: Iterable[str], **options: Any) -> None:
        widget = _Several(file_field(extensions).widget.attrs)
        super().__init__(max_length=255, widget=widget, **options)

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [found for each in data or [None] if (found := clean_one(each, initial))]


class UploadForm(forms.Form):
    file = FilesField([*formats.EXTENSIONS, ".zip"], label="Files")
    mt = FilesField(
        formats.ONE_LANGUAGE, label="Their MT (text and subtitles only)", required=False
    )


class NewVersionForm(forms.Form):
    file = file_field(label="The new file")
    mt = FilesField(formats.ONE_LANGUAGE, label="Its MT", required=False)


class MemoryForm(forms.Form):
    file = file_field(label="A TMX file, or any bilingual file")


class TermbaseForm(forms.Form):
    file = file_field(termbase.EXTENSIONS, label="A TBX file, or a table")


class ColumnsForm(forms.Form):
    ROLES = {
        "": "Not used",
        "source": "Source",
        "mt": "MT",
        "post_edit": "Post-edit",
        "engine": "Engine",
        "max_length": "Length limit",
        "state": "Post-edit state",
    }

    sheet = forms.CharField(required=False, strip=False)
    header = forms.IntegerField(min_value=-1, max_value=10**7)
    roles = forms.MultipleChoiceField(choices=ROLES)

    def clean(self) -> None:
        if not self.cleaned_data.get("sheet"):
            self.cleaned_data.pop("sheet", None)
