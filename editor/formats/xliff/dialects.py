"""Files that look like XLIFF 1.2, but would be misread as such."""

from editor.formats.markup import Element
from editor.formats.protocol import FormatError

# These tools keep confirmations and locks in their own namespace, and ignore XLIFF's states.
_TRADOS = "http://sdl.com/FileTypes/SdlXliff/1.0"
_VENDORS = {
    _TRADOS: "Trados (SDLXLIFF)",
    "MQXliff": "memoQ (MQXLIFF)",
    "http://www.memsource.com/mxlf/2.0": "Phrase (MXLIFF)",
}


def check_root(root: Element) -> None:
    if root.name != "xliff":
        raise FormatError(
            f"The file is not XLIFF: it starts with <{root.name}>, not <xliff>. "
            "Export it as XLIFF 1.2.",
            root.line,
        )
    if root.attributes.get("version", "").startswith("2") or ":document:2" in root.namespace:
        raise FormatError("XLIFF 2 is not supported. Export the file as XLIFF 1.2.", root.line)
    if f"{_TRADOS} version" in root.attributes:  # its units have no states until first saved
        raise _refusal(_TRADOS, root)


def check_unit(unit: Element) -> None:
    """Refuse a unit that uses a vendor's namespace. Plain files often merely declare one."""
    used = [key.rpartition(" ")[0] for key in unit.attributes]
    used += [child.namespace for child in unit.content if isinstance(child, Element)]
    for namespace in used:
        if namespace in _VENDORS:
            raise _refusal(namespace, unit)


def _refusal(namespace: str, element: Element) -> FormatError:
    return FormatError(
        f"This is a {_VENDORS[namespace]} file, whose own segment states are not supported. "
        "Export it as plain XLIFF 1.2.",
        element.line,
    )
