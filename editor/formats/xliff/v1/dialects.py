"""Trados, memoQ and Phrase, which keep states and locks in their own namespaces."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar

from editor.formats import rules
from editor.formats.inline import Codes
from editor.formats.markup import Document, Element, Splice, with_attribute
from editor.formats.numbering import TextTags
from editor.formats.protocol import BY_A_PERSON, FileState
from editor.formats.xliff.drafts import Status

Outcome = tuple[FileState, bool]  # a segment's new state, and whether its text has changed


class Dialect(ABC):
    """One unit of a vendor's file. A segment is named by its marker's `mid`, if it has one."""

    namespace: ClassVar[str]
    codes: ClassVar[type[Codes]] = Codes

    def __init__(self, unit: Element) -> None:
        self.unit = unit

    @abstractmethod
    def status(self, mid: str) -> Status: ...

    @abstractmethod
    def splices(self, outcomes: Mapping[str, Outcome], least: FileState) -> Iterator[Splice]:
        """`least` is the state of the unit's least advanced segment."""

    def notes(self) -> list[str]:
        return []

    def length_limit(self) -> int | None:
        return None

    def value(self, name: str) -> str:
        return self.unit.value(f"{self.namespace} {name}")

    def setting(self, values: Mapping[str, str | None]) -> Splice:
        named = {self.unit.prefixed(self.namespace, name): new for name, new in values.items()}
        return self.unit.with_attributes(named)


class Trados(Dialect):
    namespace = "http://sdl.com/FileTypes/SdlXliff/1.0"
    _READ: ClassVar[dict[str, FileState]] = {
        "translated": "confirmed",
        "approvedtranslation": "reviewed",
        "approvedsignoff": "reviewed",
        "rejectedtranslation": "editing",
        "rejectedsignoff": "editing",
    }
    _WRITTEN = {"empty": None, "confirmed": "Translated", "reviewed": "ApprovedTranslation"}
    _MT = ("", "mt", "nmt", "adaptive-mt", "automatic-translation")

    def __init__(self, unit: Element) -> None:
        super().__init__(unit)
        self._lists = unit.children("seg-defs", self.namespace)
        found = (seg for each in self._lists for seg in each.children("seg"))
        self._segs = {seg.attributes.get("id", "").replace(" ", "_x0020_"): seg for seg in found}

    def status(self, mid: str) -> Status:
        if not (seg := self._segs.get(mid)):
            return Status()
        origin = seg.value("origin")
        return Status(
            self._READ.get(
                seg.value("conf"), "editing" if origin == "interactive" else "untouched"
            ),
            is_mt=origin in self._MT,
            not_started=origin in ("source", "not-translated"),
            engine=seg.attributes.get("origin-system", "") if origin in self._MT else "",
            locked=seg.value("locked") == "true",
        )

    def splices(self, outcomes: Mapping[str, Outcome], least: FileState) -> Iterator[Splice]:
        name, added = self.unit.prefixed(self.namespace, "seg"), ""
        for mid, (state, changed) in outcomes.items():
            values = {"conf": self._WRITTEN.get(state, "Draft")}
            if changed or state == "editing":  # what said where the old text came from goes
                origin = "mt" if state in ("untouched", "auto-approved") else "interactive"
                values |= dict.fromkeys(["origin-system", "percent", "text-match", "struct-match"])
                values["origin"] = None if state == "empty" else origin
            if mid in self._segs:
                yield self._segs[mid].with_attributes(values)
            elif mid:
                tag = f"<{name}/>"
                for key, value in {"id": mid.replace("_x0020_", " "), **values}.items():
                    tag = with_attribute(tag, key, value)
                added += tag
        if added and self._segs:
            yield list(self._segs.values())[-1].followed_by(added)
        elif added and self._lists:
            yield self._lists[0].with_content(added)
        elif added:
            end = self.unit.content_end
            yield Splice(end, end, f"<{name}-defs>{added}</{name}-defs>")


class MemoQ(Dialect):
    namespace = "MQXliff"
    _READ: ClassVar[dict[str, FileState]] = {
        "manuallyconfirmed": "confirmed",
        "confirmed": "confirmed",
        "reviewer1confirmed": "reviewed",
        "proofread": "reviewed",
        "partiallyedited": "editing",
        "rejected": "editing",
    }
    _WRITTEN = {
        "empty": "NotStarted",
        "editing": "PartiallyEdited",
        "confirmed": "ManuallyConfirmed",
        "reviewed": "Reviewer1Confirmed",
    }

    def status(self, mid: str) -> Status:
        status = self.value("status")
        return Status(
            self._READ.get(status, "untouched"),
            is_mt=status not in ("pretranslated", "assembledfromfragments"),
            not_started=status == "notstarted",
            locked=self.value("locked") in ("locked", "true"),
        )

    def splices(self, outcomes: Mapping[str, Outcome], least: FileState) -> Iterator[Splice]:
        yield self.setting({"status": self._WRITTEN.get(least, "MachineTranslated")})

    def notes(self) -> list[str]:
        lists = self.unit.children("comments", self.namespace)
        found = (comment for each in lists for comment in each.children("comment"))
        return [comment.text for comment in found if comment.value("deleted") != "true"]

    def length_limit(self) -> int | None:
        return rules.length_limit(self.value("maxlengthchars"))


class _PhraseCodes(Codes):
    """Phrase spells its tags as text: {1}, and {b> with <b}."""

    _TAG = re.compile(r"\{(?P<open>\d+|[biu_^]{1,4})>|<(?P<close>\d+|[biu_^]{1,4})\}|\{(?:\d+|j)\}")

    def __init__(self, unit: Element) -> None:
        super().__init__(unit)
        self._spelled = TextTags(self._TAG, unit.line)
        self.numbered = self._spelled.numbered

    @classmethod
    def has_text(cls, element: Element) -> bool:
        return bool(cls._TAG.sub("", element.text).strip())

    def read(self, element: Element | None) -> str:
        return self._spelled.read(element.text) if element else ""

    def write(self, text: str, document: Document) -> str:
        return document.escaped(self.native(text, str))


class Phrase(Dialect):
    namespace = "http://www.memsource.com/mxlf/2.0"
    codes = _PhraseCodes

    def status(self, mid: str) -> Status:
        edited: FileState = "editing" if self.value("level-edited") == "true" else "untouched"
        return Status(
            edited if self.value("confirmed") in ("", "0", "false") else "confirmed",
            is_mt=self.value("trans-origin") not in ("tm", "nt", "tb"),
            locked=self.value("locked") == "true",
        )

    def splices(self, outcomes: Mapping[str, Outcome], least: FileState) -> Iterator[Splice]:
        values: dict[str, str | None] = {}
        if (least in BY_A_PERSON) != (self.status("").state in BY_A_PERSON):
            values["confirmed"] = "1" if least in BY_A_PERSON else "0"
        if any(changed for _, changed in outcomes.values()) or least == "editing":
            by_machine = least in ("untouched", "auto-approved")
            values |= {"trans-origin": "mt"} if by_machine else {"level-edited": "true"}
            if by_machine and self.value("level-edited") == "true":
                values["level-edited"] = "false"
        yield self.setting(values)


_DIALECTS = {each.namespace: each for each in (Trados, MemoQ, Phrase)}


def of(root: Element, unit: Element) -> type[Dialect] | None:
    """A unit is a vendor's if it uses that namespace. Plain files often merely declare one."""
    declared = unit.prefixes.values()
    if declared and not _DIALECTS.keys().isdisjoint(declared):
        for namespace in _used(root, unit):
            if namespace in _DIALECTS and namespace in declared:
                return _DIALECTS[namespace]
    return None


def _used(root: Element, unit: Element) -> Iterator[str]:
    for key in unit.attributes:
        yield key.rpartition(" ")[0]
    for child in unit.content:
        if isinstance(child, Element):
            yield child.namespace
    if f"{Trados.namespace} version" in root.attributes and unit.child("seg-source"):
        yield Trados.namespace  # its units have no states until it is first saved
