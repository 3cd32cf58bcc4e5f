"""Links that change one of a page's filters."""

from typing import Any

from django import template
from django.template import RequestContext
from django.template.defaulttags import querystring

register = template.Library()


@register.simple_tag(takes_context=True)
def with_filter(context: RequestContext, name: str, value: Any) -> str:
    """Django's `querystring` for a name that is a variable. It starts again from the first page."""
    return querystring(context, page=None, **{name: value}) or "?"
