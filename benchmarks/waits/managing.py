"""What a manager waits for, with 1,000 blind labels as evidence."""

import re
from functools import partial

from benchmarks.harness import timed
from benchmarks.team import Team
from benchmarks.waits.bench import in_turn, median, rest
from benchmarks.waits.record import Record

_PAGES = {
    "a project's documents": "",
    "the lanes": "lanes/",
    "the preview of auto-approval": "approval/",
    "the quote": "quote/",
    "the report": "report/",
    "the report as a workbook": "report.xlsx",
}


def measure(record: Record, team: Team, project: int, pairs: list[tuple[str, str]]) -> None:
    at, size = f"/projects/{project}/", len(pairs)
    rest()
    for name, page in _PAGES.items():
        ask = partial(team.get, at + page)
        record.wait(f"{name} (page)", size, median(ask, 5))

    def lanes(turn: int) -> dict[str, int]:
        return {"edit_from": 50, "ready_from": (90, 80)[turn % 2]}

    seconds = median(in_turn(lambda n: team.call("PUT", f"{at}thresholds", json=lanes(n + 1))), 4)
    record.wait("move a threshold (API)", size, seconds)
    seconds = median(
        in_turn(lambda n: team.post(f"{at}lanes/save/", way="confidence", **lanes(n + 1))), 5
    )
    record.wait("move a threshold (page)", size, seconds)

    team.post(f"{at}lanes/save/", way="confidence", **lanes(1))
    team.expect(f"ready_from = 80 FROM editor_project WHERE id = {project}")
    (previewed,) = re.findall(r'name="previewed" value="(.*?)"', team.get(f"{at}approval/").text)
    segments = (
        f"editor_segment JOIN editor_document d ON d.id = document_id WHERE project_id = {project}"
    )
    seconds = timed(partial(team.post, f"{at}approval/on/", previewed=previewed))
    due = "lane = 'ready' AND state = 'untouched' AND NOT audit AND confidence IS NOT NULL"
    seconds += team.wait_for(f"count(*) = 0 FROM {segments} AND {due}")
    approved = team.value(count := f"count(*) FROM {segments} AND state = 'auto-approved'")
    team.expect(f"(SELECT {count}) > 0")
    record.wait("auto-approve (page)", approved, seconds)
    undo = partial(team.post, f"{at}approval/undo/")
    record.wait("take approvals back (page)", approved, timed(undo))
    team.expect(f"(SELECT {count}) = 0")
