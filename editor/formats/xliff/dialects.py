"""Files that look like XLIFF 1.2, but would be misread as such."""

from editor.formats.markup import Element
from editor.formats.protocol import FormatError

# These tools keep confirmations and locks in their own namespace, and ignore XLIFF's states.
_VENDORS = {
    "http://sdl.com/FileTypes/SdlXliff/1.0": "Trados (SDLXLIFF)",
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


def check_unit(unit: Element) -> None:
    """Refuse a unit that uses a vendor's namespace. Plain files often merely declare one."""
    used = [key.rpartition(" ")[0] for key in unit.attributes]
    used += [child.namespace for child in unit.content if isinstance(child, Element)]
    for namespace in used:
        if namespace in _VENDORS:
            raise FormatError(
                f"This is a {_VENDORS[namespace]} file, whose own segment states are not "
                "supported. Export it as plain XLIFF 1.2.",
                unit.line,
            )
