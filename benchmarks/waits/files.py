"""Importing and exporting each format, with no scoring beside it."""

from collections import defaultdict
from functools import partial

from benchmarks import texts
from benchmarks.harness import timed
from benchmarks.team import Team
from benchmarks.waits import samples
from benchmarks.waits.bench import Bench, imported, rest
from editor import formats

_XLIFF, _NO_SCORING = "xliff-1.2.xlf", "--only web imports"


def each_format(bench: Bench) -> None:
    wait = bench.record.wait
    with bench.site(_NO_SCORING) as team:
        for size in bench.sizes(1000, 20_000):
            pairs = texts.pairs(bench.shared, size)
            for name, build in samples.FORMATS.items():
                send = partial(team.post, "/projects/1/upload/", build(pairs), name)
                pk, seconds = imported(team, send)
                wait(f"import {name} (page)", size, seconds)
                wait(f"export {name} (page)", size, _export_all_edited(team, pk))
            data = samples.FORMATS[_XLIFF](pairs)
            wait(f"read {_XLIFF} (library)", size, timed(partial(formats.read, _XLIFF, data)))
            files = {"file": (_XLIFF, data)}
            send = partial(team.call, "POST", "/projects/1/documents", files=files)
            pk, seconds = imported(team, send)
            wait(f"import {_XLIFF} (API)", size, seconds)
            _edit_all(team, pk)
            export = partial(team.call, "POST", f"/documents/{pk}/export")
            wait(f"export {_XLIFF} (API)", size, timed(export))


def huge(bench: Bench) -> None:
    """Up to the largest document that is allowed, each size in an installation of its own."""
    record, peaks = bench.record, defaultdict(list)
    for size in (sizes := bench.sizes(50_000, 500_000)):
        with bench.site(_NO_SCORING) as team:
            data = samples.FORMATS[_XLIFF](texts.pairs(bench.shared, size))
            pk, seconds = imported(team, partial(team.post, "/projects/1/upload/", data, _XLIFF))
            record.wait(f"import a huge {_XLIFF} (page)", size, seconds)
            peaks["import"].append(team.web.peak_mb())
            rest()
            record.wait(f"export a huge {_XLIFF} (page)", size, _export_all_edited(team, pk))
            peaks["export"].append(team.web.peak_mb())
    for step, (small, large) in peaks.items():
        record.at_most(f"MB to {step} the largest document", 1024, large)
        record.at_most(f"growth of memory to {step} it", sizes[1] / sizes[0], large / small)


def _edit_all(team: Team, pk: int) -> None:
    edited = "target = 'Nun: ' || source, state = 'confirmed', revision = 1"
    team.sql(f"UPDATE editor_segment SET {edited} WHERE document_id = {pk}")


def _export_all_edited(team: Team, pk: int) -> float:
    _edit_all(team, pk)
    return timed(lambda: team.post(f"/documents/{pk}/export/").raise_for_status())
