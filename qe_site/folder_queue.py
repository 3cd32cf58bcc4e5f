"""The queue of an installation without Redis: a folder with a file for each message.

Kombu's own filesystem transport writes messages in place, so a worker can read half of one, and
that stops it.
"""

import time
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    def _folder(self) -> Path:
        transport: Any = self.connection
        return Path(transport.client.transport_options["folder"])

    def _files(self, queue: str) -> list[Path]:
        return sorted(self._folder().glob(f"*.{queue}.msg"))

    def _put(self, queue: str, message: object, **options: object) -> None:
        partial = self._folder() / f"{time.time_ns()}-{uuid4().hex}.{queue}.partial"
        partial.write_text(dumps(message))
        partial.rename(partial.with_suffix(".msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._files(queue):
            # Another worker took it, or a power cut left it unreadable: the sweep finds its work.
            with suppress(FileNotFoundError, ValueError):
                data = path.read_bytes()
                path.unlink()
                return loads(data)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._files(queue))


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.05
