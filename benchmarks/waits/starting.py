"""Starting the server, and the commands that should answer at once."""

import os
import subprocess
from functools import partial

from benchmarks import servers, texts
from benchmarks.harness import timed
from benchmarks.team import Team
from benchmarks.waits.bench import Bench, command, file_of, median, rest

_MODEL_LIBRARIES = {
    "ctranslate2", "kenlm", "numba", "sacrebleu", "scipy", "sklearn", "spacy", "tokenizers",
    "torch", "xgboost",
}  # fmt: skip


def measure(bench: Bench) -> None:
    record = bench.record
    with servers.installation(bench.database) as environment:
        environment["EMENDO_CACHE"] = f"{environment['EMENDO_HOME']}/cache"
        web = servers.emendo("", environment, web=True)
        first = timed(web.start)
        try:
            team, ready = Team(web, 0), "count(*) FROM editor_basesetup WHERE status = 'done'"
            team.wait_for(ready)
            record.wait("first start, until it serves (command)", 1, first)
            record.wait("first start, until it scores (command)", 1, web.age)
        finally:
            web.kill()
        later = []
        for _ in range(3):
            rest()
            with web:
                later.append(web.age)
    record.wait("later start (command)", 1, sorted(later)[1])
    record.at_most("seconds for a later start", 5, sorted(later)[1])

    record.wait("--help (command)", 1, median(partial(command, "--help")))
    loaded = _libraries("--help")
    for size in bench.sizes(1, 10_000, 100_000):
        with file_of(texts.table(texts.pairs(bench.shared, size))) as path:
            seconds = median(partial(command, "segments", path, "--json"), 5)
            record.wait("list segments (command)", size, seconds)
            loaded |= _libraries("segments", str(path), "--json")
    record.at_most("model libraries that --help and segments load", 0, len(loaded))


def _libraries(*arguments: str) -> set[str]:
    traced = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([servers.EMENDO, *arguments], env=traced, capture_output=True, check=True)
    return _MODEL_LIBRARIES & set(done.stderr.decode().split())
