"""What a translator waits for, as the server answers it."""

from collections.abc import Callable
from functools import partial

from benchmarks import texts
from benchmarks.harness import timed
from benchmarks.team import Team
from benchmarks.waits.bench import confirm, in_turn, median
from benchmarks.waits.record import Record

_REPLACEMENT = {"find": "Regierung", "replace_with": "Obrigkeit"}


def measure(record: Record, team: Team, document: int, pairs: list[tuple[str, str]]) -> None:
    at, size, middle = f"/documents/{document}/", len(pairs), len(pairs) // 2
    screen = "&".join(f"at={middle + n}" for n in range(40))

    def save(turn: int) -> None:
        confirm(team, document, middle + turn, f"Nun: {pairs[middle + turn][1]}")

    def save_by_api(turn: int) -> None:
        edit = {"text": f"Nun: {pairs[middle - turn - 1][1]}", "revision": 0}
        team.call("POST", f"{at}segments/{middle - turn - 1}/revisions", json=edit)

    whatever_the_size = {
        "open the editor (page)": lambda: team.get(at),
        "scroll to 40 more segments (page)": lambda: team.get(f"{at}segments/?{screen}"),
        "list 100 segments (API)": lambda: team.call("GET", f"{at}segments?offset={middle}"),
        "save (page)": in_turn(save),
        "save (API)": in_turn(save_by_api),
        "a segment's checks and history (page)": lambda: team.get(
            f"{at}segments/{middle}/details/"
        ),
        "ask what has changed (page)": lambda: team.get(f"{at}outline/?since={10**9}"),
    }
    for name, action in whatever_the_size.items():
        record.wait(name, size, median(action), power=0)
    preview = partial(team.post, f"{at}replace/preview/", **_REPLACEMENT)
    by_the_size: dict[str, Callable[[], object]] = {
        "load what filters need (page)": lambda: team.get(f"{at}outline/"),
        "find (page)": lambda: team.post(f"{at}find/", query="government"),
        "preview a replacement (page)": preview,
    }
    for name, action in by_the_size.items():
        record.wait(name, size, median(action))
    previewed = _REPLACEMENT | {"fingerprint": preview().json()["fingerprint"]}
    record.wait("replace (page)", size, timed(partial(team.post, f"{at}replace/", **previewed)))
    _glossary(record, team, document, pairs)


def _glossary(record: Record, team: Team, document: int, pairs: list[tuple[str, str]]) -> None:
    """A term for every tenth segment. The document is then checked again."""
    project = team.value(f"project_id FROM editor_document WHERE id = {document}")
    at, terms = f"/projects/{project}/glossary/", [tuple(map(_term, pair)) for pair in pairs[::10]]
    upload = partial(team.post, f"{at}upload/", texts.table(terms, ("source", "target")))
    record.wait("import a glossary (page)", len(terms), timed(upload))
    checked = team.wait_for(
        f"recheck_from IS NULL FROM editor_document WHERE id = {document}", 3600
    )
    record.wait("check a document against it (page)", len(pairs), checked)
    record.wait("search a glossary (page)", len(terms), median(lambda: team.get(f"{at}?q=pre")))
    seconds = median(in_turn(lambda n: confirm(team, document, len(pairs) - 1 - n, "Nun gut.")))
    record.wait("save, with a glossary (page)", len(terms), seconds, power=0)


def _term(text: str) -> str:
    """Its longest two words in a row."""
    words = text.replace('"', "").split()
    return max((" ".join(words[at : at + 2]) for at in range(len(words))), key=len, default="x")
