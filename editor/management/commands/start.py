import gc
import os
import signal
import socket
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from multiprocessing.context import ForkProcess
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from gunicorn.app import wsgiapp  # type: ignore[import-untyped]

from editor.services import people

_GRACE_SECONDS, _RESTART_SECONDS = 3, 2
_WEB = (
    "gunicorn qe_site.wsgi --bind fd://{socket} --workers {processes} --threads {threads} "
    "--preload --graceful-timeout 2 --no-control-socket --log-level warning"
)
_WORKER = (
    "celery --app qe_site.celery --quiet worker --pool threads --prefetch-multiplier 0 "
    "--without-gossip --without-mingle --without-heartbeat --queues {queue} --concurrency {threads}"
)
# Threads share one copy of the base model. Each queue has a process of its own, so training can
# run out of memory alone. Saves come first on a busy machine, and training last.
_NICENESS = {"scoring": 5, "imports": 5, "training": 15}
_PARTS = ("web", *_NICENESS)
_MIGRATION_LOCK = 0x656D656E
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_SERVERS_COLLECTION_THRESHOLD = 2000  # objects. The `emendo` command's suits short runs.


class _WebServer(ForkProcess):
    """gunicorn in a copy of this process, which has loaded the site. It is watched as a `Popen`."""

    def __init__(self, command: str) -> None:
        super().__init__()
        self.command = command
        self.start()

    def run(self) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        gc.set_threshold(_SERVERS_COLLECTION_THRESHOLD)
        sys.argv = self.command.split()
        wsgiapp.run()

    def poll(self) -> int | None:
        return self.exitcode

    def wait(self, timeout: float | None = None) -> None:
        self.join(timeout)


class Command(BaseCommand):
    help = "Migrate the database, then run the web server and its workers until Ctrl+C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument(
            "--only",
            nargs="+",
            choices=_PARTS,
            default=_PARTS,
            help="run only the web server, or only the workers of these queues",
        )
        parser.add_argument("--processes", type=count, default=2, help="of the web server")
        parser.add_argument(
            "--threads", type=count, default=4, help="in each process. Training has one."
        )

    def handle(self, *args: str, **options: Any) -> None:
        parts, threads = set(options["only"]), options["threads"]
        if parts != set(_PARTS):
            _require_shared_settings()
        listener = _listen(options["host"], options["port"]) if "web" in parts else None
        os.umask(0o077)
        _migrate()

        # Ctrl+C reaches the web server too, so its end is a fault only if nobody asked.
        asked_to_stop: list[int] = []
        for number in _STOP_SIGNALS:
            signal.signal(number, lambda number, _: asked_to_stop.append(number))
        with ExitStack() as running:
            web = listener and self._serve(listener, options["processes"], threads, running)
            workers: dict[str, subprocess.Popen[bytes]] = {}
            running.callback(lambda: _stop(*workers.values()))
            for queue in parts - {"web"}:
                workers[queue] = _run_worker(queue, threads)
            if not web:
                self.stdout.write(f"Emendo is working on: {', '.join(sorted(workers))}")
            self.stdout.flush()
            while not asked_to_stop and (not web or web.poll() is None):
                stopped = [queue for queue, worker in workers.items() if worker.poll() is not None]
                time.sleep(_RESTART_SECONDS if stopped else 0.2)
                for queue in () if asked_to_stop else stopped:  # editing has gone on without it
                    self.stderr.write("A worker has stopped. Starting another.")
                    workers[queue] = _run_worker(queue, threads)
            if not asked_to_stop:
                raise CommandError("The web server has stopped, so Emendo has too.")

    def _serve(
        self, listener: socket.socket, processes: int, threads: int, running: ExitStack
    ) -> _WebServer:
        link = people.first_admin_link()
        connection.close()
        with listener:
            command = _WEB.format(socket=listener.fileno(), processes=processes, threads=threads)
            web = _WebServer(command)
            running.callback(_stop, web)
            address = settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.stdout.write(f"Emendo is running at {address}/  (data in {settings.HOME})")
        if link:
            self.stdout.write(f"Create the admin with this one-time link: {address}{link}")
        return web


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _require_shared_settings() -> None:
    """With a key or a queue of its own, a part would seem to work, and quietly not."""
    missing = [name for name in ("REDIS_URL", "EMENDO_SECRET_KEY") if not os.environ.get(name)]
    if connection.vendor == "postgresql" and missing:
        raise CommandError(f"Set {' and '.join(missing)}, alike for the web server and workers.")


def _migrate() -> None:
    """Machines that start together take turns. The lock ends with the connection."""
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"Cannot open the database: {error}") from error
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    call_command("migrate", verbosity=0)
    connection.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot use port {port}: {error}. Try another with --port.") from error


def _run_worker(queue: str, threads: int) -> subprocess.Popen[bytes]:
    command = _WORKER.format(queue=queue, threads=1 if queue == "training" else threads)
    # It inherits the mask, so that Ctrl+C prints no traceback from it. `_stop` ends it.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    worker = subprocess.Popen([sys.executable, "-m", *command.split()])
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS[queue]
    os.setpriority(os.PRIO_PROCESS, worker.pid, niceness)
    return worker


def _stop(*processes: subprocess.Popen[bytes] | _WebServer) -> None:
    """Work that is cut short is safe: the sweep takes it up at the next start."""
    for process in processes:
        process.terminate()
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_SECONDS)
        process.kill()
        process.wait()
