"""Segments' texts in templates."""

import json

from django import template
from django.utils.html import format_html

from editor import languages

register = template.Library()


@register.simple_tag
def segment_text(text: str, language: str, before: str | None = None, highlight: str = "") -> str:
    """An element that static/src/editor/text-element.ts fills with chips and marked differences."""
    content = json.dumps(
        {"text": text, "before": before, "highlight": highlight}, ensure_ascii=False
    )
    markup = '<segment-text lang="{}" dir="{}" data-content="{}"></segment-text>'
    return format_html(markup, language, languages.direction(language), content)
