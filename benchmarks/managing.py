"""A manager's waits, in a project of 100 segments and one of 100,000, with 1,000 blind labels."""

from functools import partial
from pathlib import Path

from django.apps import apps

from benchmarks import harness, installation
from benchmarks.harness import Results
from benchmarks.installation import Installation, timed, wait_for

SIZES = (100, 100_000)
_PAGES = ("", "lanes/", "lanes/either-side/", "approval/", "quote/", "report/")


def measure(site: Installation, shared: Path, pk: int, size: int) -> Results:
    at, pages = f"/projects/{pk}/", site.pages
    site.upload(f"{at}upload/", installation.drafts(shared, size))
    found = {"import": site.wait_for_jobs("Document")}
    site.wait_for_scores()
    wait_for(lambda: not apps.get_model("editor.Label").objects.filter(scores="").exists())
    for page in _PAGES:
        found[page or "documents/"] = min(timed(partial(pages.get, at + page)) for _ in range(3))

    promise = {"way": "promise", "edit_from": 50, "one_in": 4, "light_edit": 20}
    found["set lanes"] = timed(partial(pages.post, f"{at}lanes/save/", promise))
    previewed = pages.get(f"{at}approval/").text.split('name="previewed" value="')[1].split('"')[0]
    pages.post(f"{at}approval/on/", {"previewed": previewed})
    segments = apps.get_model("editor.Segment").objects.filter(document__project=pk)
    to_approve = segments.filter(lane="ready", state="untouched", audit=False)
    found["approve"] = wait_for(lambda: not to_approve.exists())
    approved = segments.filter(state="auto-approved").count()
    found["take back"] = timed(partial(pages.post, f"{at}approval/undo/"))
    return found | {"segments approved": approved}


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    with installation.running() as site:
        site.add_project()
        past_work = (options.shared / "data/mlqe-pe/ro-en.dev.tsv").read_bytes()
        site.upload("/training/1/ro/en/data/labels/", past_work)
        site.wait_for_jobs("LabelUpload")
        found = {str(n): measure(site, options.shared, pk, n) for pk, n in enumerate(SIZES, 1)}
    harness.show({"seconds": found}, options.json)


if __name__ == "__main__":
    main()
