"""Everything that users wait for, against its targets. It takes about an hour, and needs Linux."""

import os
import re
from pathlib import Path

from benchmarks import harness, servers
from benchmarks.waits import commands, comparison, documents, files, memory, starting
from benchmarks.waits.bench import Bench

PARTS = {
    "starting": starting.measure,
    "scoring": commands.score,
    "training": commands.train,
    "formats": files.each_format,
    "huge": files.huge,
    "documents": documents.measure,
    "memory": memory.measure,
    "weblate": comparison.measure,
}


def main() -> None:
    parser = harness.parser(__doc__, list(PARTS))
    add = parser.add_argument
    add("--weblate", type=Path, metavar="VENV", help="a virtual environment that has Weblate")
    add("--database", choices=servers.DATABASES, default="SQLite", help="where a part uses one")
    add("--scale", type=float, default=1, help="of the large inputs, for a quick look")
    options = parser.parse_args()
    parts = options.only or [name for name in PARTS if name != "weblate" or options.weblate]
    if "weblate" in parts and not options.weblate:
        parser.error("say where Weblate is installed, with --weblate")
    bench = Bench(options.shared, options.scale, options.database, options.weblate)
    for name in parts:
        PARTS[name](bench)
    (model,) = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[:1] or ["?"]
    setting = {
        "hardware": f"{len(os.sched_getaffinity(0))} cores of {model}",
        "database": options.database,
        "scale": options.scale,
        "not run": [name for name in PARTS if name not in parts],
    }
    harness.show(setting | bench.record.results(), options.json)


main()
