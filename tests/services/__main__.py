"""Runs the database tests on PostgreSQL and Redis, and the fault tests beside them.

Arguments replace both: `python -m tests.services tests/editor/views -x`.
"""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack

from benchmarks import servers

DATABASE_TESTS = [
    "tests/editor/api",
    "tests/editor/services",
    "tests/editor/views",
    "tests/editor/test_backup.py",
    "tests/services/test_races.py",
    # These spend their time in fitting, scoring or fuzzing, not in the database.
    "--ignore=tests/editor/api/test_schema.py",
    "--ignore=tests/editor/services/test_retraining.py",
    "-k",
    "not (the_sample_has_work or derived_from_unseen_rows or mt_gets_worse)",
]
FAULT_TESTS = ["tests/services/test_faults.py"]  # they start servers of their own, to kill


def main():
    for stop in (signal.SIGINT, signal.SIGTERM):  # a shell's background jobs ignore the first
        signal.signal(stop, signal.default_int_handler)
    with ExitStack() as running:
        environment = os.environ | {
            "DATABASE_URL": running.enter_context(servers.postgres(durable=False)).url,
            "REDIS_URL": running.enter_context(servers.redis()).url,
            "OMP_NUM_THREADS": "1",
        }
        runs = []
        for arguments in [sys.argv[1:]] if sys.argv[1:] else [DATABASE_TESTS, FAULT_TESTS]:
            command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
            runs.append(running.enter_context(subprocess.Popen(command, env=environment)))
            running.callback(runs[-1].send_signal, signal.SIGINT)
        return max(abs(run.wait()) for run in runs)


sys.exit(main())
