import os
import signal
import socket
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from editor.services import people

_GRACE_SECONDS, _RESTART_SECONDS = 3, 2
_WEB = (
    "gunicorn qe_site.wsgi --bind fd://{socket} --workers 2 --threads 4 --preload "
    "--graceful-timeout 2 --no-control-socket --log-level warning"
)
_CELERY = (
    "celery --app qe_site.celery --quiet worker --pool threads --prefetch-multiplier 0 "
    "--without-gossip --without-mingle --without-heartbeat"
)
# Each with its niceness. Threads share one copy of the base model. Each queue has a process of
# its own. Training gets only the time that the others leave, and can run out of memory alone.
_WORKERS = {
    f"{_CELERY} --queues scoring --concurrency 4": 0,
    f"{_CELERY} --queues imports --concurrency 4": 0,
    f"{_CELERY} --queues training --concurrency 1": 10,
}


class Command(BaseCommand):
    help = "Migrate the database, then run the web server and its workers until Ctrl+C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *args: str, **options: Any) -> None:
        listener = _listen(options["host"], options["port"])
        os.umask(0o077)
        call_command("migrate", verbosity=0)
        link = people.first_admin_link()
        connection.close()

        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as running:
            web = _run(_WEB.format(socket=listener.fileno()), listener.fileno())
            running.callback(_stop, web)
            workers = {command: _run_worker(command) for command in _WORKERS}
            running.callback(lambda: _stop(*workers.values()))
            address = settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
            listener.close()
            self.stdout.write(f"Emendo is running at {address}/  (data in {settings.HOME})")
            if link:
                self.stdout.write(f"Create the admin with this one-time link: {address}{link}")
            self.stdout.flush()
            while web.poll() is None:
                for command, worker in workers.items():
                    if worker.poll() is not None:  # editing goes on without it
                        time.sleep(_RESTART_SECONDS)
                        self.stderr.write("A worker has stopped. Starting another.")
                        workers[command] = _run_worker(command)
                time.sleep(0.2)
            raise CommandError("The web server has stopped, so Emendo has too.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot use port {port}: {error}. Try another with --port.") from error


def _run(module: str, *sockets: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen([sys.executable, "-m", *module.split()], pass_fds=sockets)


def _run_worker(command: str) -> subprocess.Popen[bytes]:
    worker = _run(command)
    niceness = os.getpriority(os.PRIO_PROCESS, 0) + _WORKERS[command]
    os.setpriority(os.PRIO_PROCESS, worker.pid, niceness)
    return worker


def _stop(*processes: subprocess.Popen[bytes]) -> None:
    """Work that is cut short is safe: the sweep takes it up at the next start."""
    for process in processes:
        process.terminate()
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_SECONDS)
        process.kill()
        process.wait()
