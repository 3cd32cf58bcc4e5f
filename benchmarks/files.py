"""Seconds from the upload of a large XLIFF file until it can be edited, and to export it.

The importing worker's processor time and memory are read from /proc, so this needs Linux.
"""

import gc
import io
import os
import time
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from django.apps import apps
from django.core.files.base import ContentFile
from django.db.models import F

from benchmarks import harness, installation
from benchmarks.harness import Results
from benchmarks.installation import Installation, timed, wait_for

SIZES = (50_000, 500_000)
_UNIT = '<trans-unit id="{0}"><source>{1}</source><target state="new">{2}</target></trans-unit>\n'


def xliff(shared: Path, count: int) -> bytes:
    """Real drafts, numbered so that none repeats. One in five has a pair of tags."""
    real = harness.entries(shared, "mlqe-pe/ro-en.dev.tsv")

    def parts() -> Iterator[str]:
        yield '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n'
        yield '<file original="a" datatype="xml" source-language="ro" target-language="en"><body>\n'
        for at in range(count):
            entry, number = real[at % len(real)], at if at % 5 else f'<g id="1">{at}</g>'
            yield _UNIT.format(at, *(f"{number}: {escape(t)}" for t in (entry.source, entry.draft)))
        yield "</body></file></xliff>\n"

    return b"".join(part.encode() for part in parts())


def _importer(site: Installation) -> Path:
    workers = Path(f"/proc/{site.pid}/task/{site.pid}/children").read_text().split()
    folders = (Path("/proc", pid) for pid in workers)
    return next(each for each in folders if b"imports" in (each / "cmdline").read_bytes())


def _cpu_seconds(process: Path) -> float:
    fields = (process / "stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _peak_mb(process: Path) -> int:
    return int((process / "status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


def measure(site: Installation, shared: Path, count: int) -> Results:
    worker, documents = _importer(site), apps.get_model("editor.Document").objects
    before, file = _cpu_seconds(worker), ContentFile(xliff(shared, count), "large.xlf")
    seconds = timed(lambda: site.pages.post("/projects/1/upload/", {"file": file}))
    seconds += wait_for(lambda: not documents.latest("pk").pending)
    if (document := documents.latest("pk")).error:
        raise SystemExit(document.error)
    found = {
        "file MB": file.size // 1024**2,
        "editable s": seconds,
        "import CPU s": _cpu_seconds(worker) - before,
        "import peak MB": _peak_mb(worker),
    }
    # Every segment is confirmed, and none is left to be scored while the next size is timed.
    document.segments.update(state="confirmed", revision=F("revision") + 1, queue_rank=None)
    file.file = io.BytesIO()  # what this process held as the uploader is not the export's
    gc.collect()
    Path("/proc/self/clear_refs").write_text("5")  # restarts the count of peak memory
    before = time.process_time()
    found["export s"] = timed(lambda: site.pages.post(f"/documents/{document.pk}/export/"))
    found["export CPU s"] = time.process_time() - before
    return found | {"export peak MB": _peak_mb(Path("/proc/self"))}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="in segments")
    options = parser.parse_args()
    with installation.running() as site:
        site.upload("/projects/1/upload/", installation.drafts(options.shared, 1))
        site.wait_for_jobs("Document")
        site.wait_for_scores()
        found = {str(n): measure(site, options.shared, n) for n in sorted(options.sizes)}
    harness.show({"segments": found}, options.json)


if __name__ == "__main__":
    main()
