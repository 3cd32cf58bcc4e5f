"""What each column holds, going by its header."""

import re
from dataclasses import dataclass

from editor.formats import rules
from editor.formats.protocol import FormatError
from editor.formats.table.languages import language_code

# Where a table has two names for one role, the earlier one takes it.
_SYNONYMS = {
    "source": "source, src, source text, source segment, source sentence, original, original text, "
    "source term, term",
    "mt": "mt, machine translation, mt output, mt text, raw mt, draft, hypothesis, hyp",
    "target": "target, tgt, trg, target text, target segment, target sentence, translation, "
    "translated text, target term",
    "post_edit": "post edit, pe, post edited, post edits, post editing, post edition, "
    "post edited text, post edited translation, mtpe, edited, final",
    "engine": "engine, mt engine, system, mt system, provider",
    "state": "post edit state",
    "max_length": "max length, maximum length, max chars, max characters, character limit, "
    "char limit, length limit",
    "reference": "reference, ref, reference translation, reference text, human translation",
    "score": "score, human score, quality score, da, da score, quality, rating",
}
_ROLES = {
    synonym.replace(" ", ""): (role, rank)
    for role, synonyms in _SYNONYMS.items()
    for rank, synonym in enumerate(synonyms.split(", "))
}
_TRANSLATIONS = ("post_edit", "target", "mt", "reference")
_BRACKETED = re.compile(r"(.*?)[(\[]([^(\[]*)[)\]]")
_GAP = re.compile(r"[\W_]+")
_ENGINE = re.compile(
    r"mt\s*(?:\((.+)\)|:(.+)"
    r"|[ _-]?(\d\d?|deepl|google|microsoft|amazon|modernmt|systran|apertium))",
    re.IGNORECASE,
)
_LONGEST_HEADER = 60


@dataclass(frozen=True, slots=True)
class Heading:
    """One header cell. Of two with the same role, the one of lower rank takes it."""

    role: str = ""
    rank: tuple[bool, int] = (False, 0)
    language: str = ""


@dataclass(frozen=True, slots=True)
class Columns:
    """Column indexes: `roles` has `source`, and any other role that reading needs."""

    roles: dict[str, int]
    others: dict[str, int]
    drafts: dict[int, str]  # each column of MT, with its engine if the header names one
    source_language: str = ""
    target_language: str = ""
    headed_mt: bool = False

    def by_index(self, width: int) -> list[str]:
        """As `chosen` takes them."""
        found = {index: role for role, index in self.roles.items()} | dict.fromkeys(
            self.drafts, "mt"
        )
        return [found.get(index, "") for index in range(width)]


def likelihood(cells: list[str]) -> int:
    """2 if these cells are surely a header, 1 if they may be, and otherwise 0."""
    headings = [_heading(cell) for cell in cells]
    roles = {
        heading.role or ("mt" if _engine(cell, heading) else "")
        for cell, heading in zip(cells, headings, strict=True)
    } - {""}
    if "source" in roles:
        return 2 if len(roles) > 1 else 1
    languages = sum(bool(heading.language) for heading in headings)
    return int(languages > 1 or (languages == 1 and any(role in roles for role in _TRANSLATIONS)))


def read_header(cells: list[str], line: int) -> Columns:
    headings = [_heading(cell) for cell in cells]
    roles = _named_roles(cells, headings, line)
    engines = {at: name for at, cell in enumerate(cells) if (name := _engine(cell, headings[at]))}
    if engines and "mt" not in roles:
        roles["mt"] = next(iter(engines))
    _add_language_roles(roles, headings, line)
    languages = {role: headings[index].language for role, index in roles.items()}

    headed_mt = "mt" in roles
    if "target" in roles:
        target = roles.pop("target")
        roles.setdefault("post_edit" if "mt" in roles else "mt", target)
    others: dict[str, int] = {
        role: roles.pop(role) for role in ("reference", "score") if role in roles
    }
    drafts = {roles["mt"]: ""} | engines if "mt" in roles else {}
    others |= _others(cells, {*roles.values(), *others.values(), *drafts})
    target_language = next(filter(None, map(languages.get, _TRANSLATIONS)), "")
    return Columns(roles, others, _limited(drafts), languages["source"], target_language, headed_mt)


def chosen(cells: list[str], by_index: list[str]) -> Columns:
    """From a role, or none, for each column. Only `mt` may be given to several."""
    roles = {role: by_index.index(role) for role in by_index if role}
    if "source" not in roles or any(by_index.count(role) > 1 for role in roles.keys() - {"mt"}):
        raise FormatError("Choose one source column, and one at most of each other kind but MT.")
    drafts = [index for index, role in enumerate(by_index) if role == "mt"]
    names = {at: cells[at].strip() or f"column {at + 1}" if drafts[1:] else "" for at in drafts}
    return Columns(roles, _others(cells, {*roles.values(), *drafts}), _limited(names))


def _limited(drafts: dict[int, str]) -> dict[int, str]:
    if len(drafts) > rules.MAX_DRAFTS:
        raise FormatError(f"There are more than {rules.MAX_DRAFTS} columns of MT. Remove some.")
    return drafts


def _others(cells: list[str], taken: set[int]) -> dict[str, int]:
    others: dict[str, int] = {}
    for index, cell in enumerate(cells):
        if index not in taken and (key := cell.strip().lower()):
            others[f"{key} ({index + 1})" if key in others else key] = index
    return others


def _engine(cell: str, heading: Heading) -> str:
    """Reads `mt (DeepL)`, `MT: ours`, `mt_2` and `mt_google`, but not `mt_tokens`."""
    found = _ENGINE.fullmatch(cell.strip())
    return next(filter(None, found.groups())).strip() if found and not heading.language else ""


def _heading(cell: str) -> Heading:
    """Reads `Post-edit`, `en-GB`, `German`, `source (en)`, `target_de` and `English source`."""
    text = cell.strip()
    if len(text) > _LONGEST_HEADER:
        return Heading()
    if found := _role(text):
        return Heading(found[0], (False, found[1]), language_code(text))
    if code := language_code(text):
        return Heading(language=code)
    if bracketed := _BRACKETED.fullmatch(text):
        outside, inside = bracketed[1].strip(), bracketed[2].strip()
        if found := _role(outside):
            return Heading(found[0], (True, found[1]), language_code(inside, expected=True))
        if code := language_code(outside):
            found = _role(inside)
            return Heading(found[0], (True, found[1]), code) if found else Heading(language=code)
    for gap in _GAP.finditer(text):
        before, after = text[: gap.start()], text[gap.end() :]
        for name, language in ((before, after), (after, before)):
            if (found := _role(name)) and (code := language_code(language)):
                return Heading(found[0], (True, found[1]), code)
    return Heading()


def _role(name: str) -> tuple[str, int] | None:
    return _ROLES.get(_GAP.sub("", name.lower()))


def _named_roles(cells: list[str], headings: list[Heading], line: int) -> dict[str, int]:
    roles: dict[str, int] = {}
    for index, heading in sorted(enumerate(headings), key=lambda pair: pair[1].rank):
        if not heading.role:
            continue
        first = roles.setdefault(heading.role, index)
        several = _engine(cells[index], heading) and _engine(cells[first], headings[first])
        if first != index and headings[first].rank == heading.rank and not several:
            raise FormatError(
                f"Two columns could be the {heading.role.replace('_', '-')}: "
                f'"{cells[first].strip()}" and "{cells[index].strip()}". Rename or remove one.',
                line,
            )
    return roles


def _add_language_roles(roles: dict[str, int], headings: list[Heading], line: int) -> None:
    """Give the roles still open to columns headed by a language alone, the source on the left."""
    if "source" not in roles and "score" in roles and headings[roles["score"]].language:
        del roles["score"]  # beside other languages, "da" is Danish, not direct assessment
    unnamed = [
        index
        for index, heading in enumerate(headings)
        if heading.language and index not in roles.values()
    ]
    wanted = [] if "source" in roles else ["source"]
    if not roles.keys() & {"mt", "target", "post_edit"}:
        wanted.append("target")
    if (wanted and len(unnamed) > len(wanted)) or ("source" in wanted and not unnamed):
        found = ", ".join(heading.language for heading in headings if heading.language)
        raise FormatError(
            f"The header names languages ({found}), but not which columns to use. "
            'Name the source column "source" and the translation "target".',
            line,
        )
    roles.update(zip(wanted, unnamed, strict=False))
