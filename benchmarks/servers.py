"""PostgreSQL, Redis and Emendo as real processes on loopback, with their data in a given folder."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import httpx

EMENDO = str(Path(sys.executable).with_name("emendo"))
DATABASES = ("SQLite", "PostgreSQL")
_PATIENCE_SECONDS = 120


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def client(url: str, **options: Any) -> httpx.Client:
    """It speaks plain HTTP, and loading certificates is slow."""
    return httpx.Client(
        base_url=url, timeout=5 * _PATIENCE_SECONDS, trust_env=False, verify=False, **options
    )


def _answers(port: int) -> bool:
    """Emendo takes its port first, and answers once the database is migrated."""
    try:
        with client(f"http://127.0.0.1:{port}") as visitor:
            visitor.get("/health/")
    except httpx.TransportError:
        return False
    return True


class Server:
    """A command in a process group of its own, which can be killed and started again."""

    def __init__(
        self, command: str, url: str = "", ready: Callable[[], bool] = lambda: True, **options: Any
    ) -> None:
        self.command, self.url, self.ready, self.options = command.split(), url, ready, options

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        self._began, self.process = time.monotonic(), self._spawn()
        try:
            while not self.ready():
                if self.process.poll() is not None or self.age > _PATIENCE_SECONDS:
                    raise RuntimeError(f"{' '.join(self.command)} did not start.")
                time.sleep(0.02)
        except BaseException:
            self.kill()
            raise

    @property
    def age(self) -> float:
        return time.monotonic() - self._began

    def _spawn(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            self.command, stdout=subprocess.DEVNULL, start_new_session=True, **self.options
        )

    def peak_mb(self) -> int:
        """Of its largest process, since this was last asked. It needs Linux."""
        group = subprocess.check_output(["pgrep", "-g", str(self.process.pid)], text=True)
        peaks = []
        for process in (Path("/proc", pid) for pid in group.split()):
            peaks.append(int((process / "status").read_text().partition("VmHWM:")[2].split()[0]))
            (process / "clear_refs").write_text("5")
        return max(peaks) // 1024

    def signal(self, number: int) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, number)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self.process.wait()


class Postgres(Server):
    def __init__(self, folder: Path, durable: bool) -> None:
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        if not (initdb := shutil.which("initdb") or (debians and debians[-1])):
            raise SystemExit("PostgreSQL is not installed.")
        programs, port = Path(initdb).resolve().parent, free_port()
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"
        create = f"{programs}/initdb -D data -U emendo -A trust -E UTF8 --locale C.UTF-8 --no-sync"
        subprocess.run(create.split(), check=True, stdout=subprocess.DEVNULL, **options)
        probe = f"{programs}/pg_isready -q -h 127.0.0.1 -p {port} -U emendo -d postgres".split()
        super().__init__(
            f"{programs}/postgres -D data -h 127.0.0.1 -p {port} -c unix_socket_directories= "
            f"-c fsync={durable} -c log_min_messages=fatal",
            f"postgres://emendo@127.0.0.1:{port}/postgres",
            lambda: subprocess.call(probe) == 0,
            **options,
        )

    def kill(self) -> None:
        """Each of its children leads a group of its own."""
        self.signal(signal.SIGSTOP)
        children = subprocess.run(
            ["pgrep", "-P", str(self.process.pid)], capture_output=True, check=False
        )
        for child in children.stdout.split():
            with suppress(ProcessLookupError):
                os.kill(int(child), signal.SIGKILL)
        super().kill()

    def __exit__(self, *_: object) -> None:
        self.signal(signal.SIGQUIT)  # so that it frees its shared memory
        self.process.wait()


@contextmanager
def postgres(durable: bool = True) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder), durable) as server:
        yield server


@contextmanager
def redis() -> Iterator[Server]:
    """It writes nothing to disk, so a restart loses every message."""
    port = free_port()
    command = f"redis-server --bind 127.0.0.1 --port {port} --save"
    with tempfile.TemporaryDirectory() as folder:
        server = Server(command, f"redis://127.0.0.1:{port}", lambda: listens(port), cwd=folder)
        server.command.append("")
        with server:
            yield server


@contextmanager
def installation(database: str) -> Iterator[dict[str, str]]:
    """The environment of a new one. PostgreSQL comes with Redis."""
    with tempfile.TemporaryDirectory() as home, ExitStack() as running:
        served = database == "PostgreSQL"
        yield {
            "EMENDO_HOME": home,
            "EMENDO_SECRET_KEY": os.urandom(32).hex(),
            "EMENDO_S3_BUCKET": "",
            "DATABASE_URL": running.enter_context(postgres()).url if served else "",
            "REDIS_URL": running.enter_context(redis()).url if served else "",
        }


def emendo(arguments: str, environment: Mapping[str, str], web: bool = False) -> Server:
    """`emendo start`, not yet started."""
    port, inherited = free_port(), dict(os.environ)
    inherited.pop("DJANGO_SETTINGS_MODULE", None)
    server = Server(
        f"start --port {port} {arguments}",
        f"http://127.0.0.1:{port}",
        lambda: not web or _answers(port),
        env=inherited | dict(environment),
    )
    server.command.insert(0, EMENDO)
    return server
