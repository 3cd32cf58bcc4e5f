"""A segment's tags as the two HTML elements that every engine leaves in their places."""

import html
import re

from editor.formats import rules, tags

_ELEMENT = re.compile(
    r"<(span|img)\s+id=[\"']?(\d{1,4})[\"']?\s*/?>|</span\s*>|</img\s*>|<br\s*/?>", re.I
)
_ENTITY = re.compile(r"&#?\w+;")  # html.unescape alone would read the `&copy` of `?a=1&copy=2`


def as_html(text: str) -> str:
    def element(label: str) -> str:
        if label.startswith("/"):
            return "</span>"
        return f'<img id="{label[:-1]}"/>' if label.endswith("/") else f'<span id="{label}">'

    escaped = rules.LINE_END.sub("<br/>", html.escape(text.strip(), quote=False))
    return tags.TAG.sub(lambda tag: element(tag[1]), escaped)


def from_html(markup: str, source: str) -> str:
    """With the source's outer spaces. Tags that came back broken stay so, for the check to find."""
    unclosed: list[int] = []
    parts, position = [], 0
    for found in _ELEMENT.finditer(markup := markup.strip()):
        if found[0] in source:  # the source's own text, which some engines give back unescaped
            continue
        parts.append(_plain(markup[position : found.start()]))
        position, name = found.end(), found[0].lower()
        if name.startswith("<span"):
            unclosed.append(int(found[2]))
            parts.append(tags.opening(unclosed[-1]))
        elif name.startswith("<img"):
            parts.append(tags.standalone(int(found[2])))
        elif name.startswith("</span"):
            parts.append(tags.closing(unclosed.pop() if unclosed else 0))
        elif name.startswith("<br"):
            parts.append("\n")
    text = "".join([*parts, _plain(markup[position:])]).strip()
    before, _, after = source.partition(source.strip())
    return f"{before}{text}{after}" if tags.plain(text).strip() else ""


def _plain(markup: str) -> str:
    return tags.plain(rules.writable(_ENTITY.sub(lambda found: html.unescape(found[0]), markup)))
