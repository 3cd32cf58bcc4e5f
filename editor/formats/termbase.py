"""Glossaries, as TBX or as a table."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from editor import formats
from editor.formats import markup, rules, tags, variants
from editor.formats.markup import Element, escaped
from editor.formats.protocol import Entry, FormatError, Options
from editor.languages import Pair

EXTENSIONS = (".tbx", ".csv", ".tsv", ".txt", ".xlsx")
MAX_BYTES, MAX_TERMS = 20 * 1024**2, 50_000
ANY_SOURCE = "*"  # for a term that is forbidden whatever the source says
_REJECTED = ("deprecated", "superseded", "forbidden", "notrecommended", "obsolete", "rejected")
_YES = ("yes", "y", "true", "1", "x")


class Term(NamedTuple):
    source: str
    target: str
    forbidden: bool
    note: str


def read(name: str, data: bytes, pair: Pair) -> list[Term]:
    if len(data) > MAX_BYTES:
        raise FormatError(f"A glossary can be {MAX_BYTES // 1024**2} MB at most. Split it.")
    rules.check_size(data)
    if formats.extension(name) == ".tbx":
        found: Iterable[Term] = _concepts(data, pair)
    else:
        contents = formats.read(name, data, options=Options(*pair))
        if (named := Pair(contents.source_language, contents.target_language)).contradicts(pair):
            raise FormatError(f"The file says that it is {named}, but {pair} is expected here.")
        found = map(_from_row, contents.entries)
    terms = []
    for term in found:
        if term.target:
            terms.append(term._replace(source="") if term.source == ANY_SOURCE else term)
        if len(terms) > MAX_TERMS:
            raise FormatError(f"The file has more than {MAX_TERMS:,} terms. Split it.")
    if not terms:
        raise FormatError(f"The file has no term with a translation from {pair}.")
    return terms


def as_tbx(terms: Iterable[Term], pair: Pair) -> bytes:
    """In TBX-Basic."""

    def concept(term: Term) -> str:
        source, target, note = (
            escaped(rules.writable(text))
            for text in (term.source or ANY_SOURCE, term.target, term.note)
        )
        status = "deprecatedTerm-admn-sts" if term.forbidden else "preferredTerm-admn-sts"
        return (
            f"<termEntry>{note and f'<note>{note}</note>'}"
            f'<langSet xml:lang="{pair.source}"><tig><term>{source}</term></tig></langSet>'
            f'<langSet xml:lang="{pair.target}"><tig><term>{target}</term>'
            f'<termNote type="administrativeStatus">{status}</termNote>'
            "</tig></langSet></termEntry>\n"
        )

    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<martif type="TBX-Basic" xml:lang="{pair.source}">\n'
        "<martifHeader><fileDesc><sourceDesc><p>Emendo</p></sourceDesc></fileDesc></martifHeader>\n"
        f"<text><body>\n{''.join(map(concept, terms))}</body></text>\n</martif>\n"
    ).encode()


def _tidy(text: str) -> str:
    return " ".join(tags.plain(text).split())


def _from_row(entry: Entry) -> Term:
    said = [entry.columns.get(name, "").strip().lower() for name in ("forbidden", "kind", "status")]
    forbidden = said[0] in _YES or any(cell.replace(" ", "").startswith(_REJECTED) for cell in said)
    return Term(_tidy(entry.source), _tidy(entry.target), forbidden, _tidy(entry.note))


def _concepts(data: bytes, pair: Pair) -> Iterator[Term]:
    paths = markup.stream(markup.load(data), "termEntry", "conceptEntry")
    if (root := next(paths)[0]).name not in ("martif", "tbx"):
        raise FormatError(f"The file is not TBX: it starts with <{root.name}>.", root.line)
    for *_, concept in paths:
        languages = list(concept.descendants("langSet", "langSec"))
        source, target = variants.sides(languages, *pair)
        if source and target:
            remarks = (
                e
                for e in concept.descendants("note", "descrip")
                if e.value("type") in ("", "definition")
            )
            note = _tidy(next((each.text for each in remarks), ""))
            translations = list(_terms(target, languages))
            for term, _ in _terms(source, languages):
                yield from (Term(term, text, forbidden, note) for text, forbidden in translations)


def _terms(language: Element, among: list[Element]) -> Iterator[tuple[str, bool]]:
    """Each with whether it is not to be used. Some tools repeat a language for each synonym."""
    code = variants.language_of(language)
    alike = (each for each in among if variants.same_code(variants.language_of(each), code))
    for group in (group for each in alike for group in each.descendants("tig", "ntig", "termSec")):
        notes = {n.value("type"): n.text.strip().lower() for n in group.descendants("termNote")}
        rejected = any(value.startswith(_REJECTED) for value in notes.values())
        for term in group.descendants("term"):
            yield _tidy(term.text), rejected or notes.get("forbidden") in _YES
