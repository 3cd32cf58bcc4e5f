import json
import os
import re
import signal
import subprocess
import sys
from urllib.request import urlopen

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from editor.management import estimating, terminal
from scoring.base.encoder import Encoder
from tests.conftest import ROOT, SAMPLE

TAGGED = ROOT / "tests" / "editor" / "formats" / "cases" / "01-inline-tags.xlf"
FOR_THE_BASE_MODEL = {"ctranslate2", "numpy", "tokenizers"}
FOR_TRAINING = {"huggingface_hub", "kenlm", "sacrebleu", "scipy", "sklearn", "spacy", "torch"}


@pytest.fixture
def emendo(capsys, base_folder):
    def run(*arguments):
        capsys.readouterr()
        call_command(*map(str, arguments))
        out = capsys.readouterr().out
        return [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out

    return run


@pytest.fixture
def table(tmp_path, past_work):
    """Writes some of the sample's post-edits under other headers."""
    lines = past_work.read_text("utf-8").splitlines()[1:]

    def write(start, end, header="source\tmt\tpost_edit", more=lambda number: ""):
        path = tmp_path / f"{start}-{end}.tsv"
        body = (line + more(number) for number, line in enumerate(lines[start:end]))
        path.write_text("\n".join([header, *body]), "utf-8")
        return path

    return write


def test_segments(emendo):
    assert emendo("segments", TAGGED, "--json") == [
        {
            "source": "Pour <1/> into the <2>blue</2> jug.",
            "target": "Gieße <1/> in den <2>roten</2> Krug.",
            "state": "untouched",
            "locked": False,
        }
    ]


def test_score_needs_no_training_and_leaves_tags_out(emendo):
    (line,) = emendo("score", TAGGED, "--json")
    words = [line["mt"][word["start"] : word["end"]] for word in line["words"]]
    assert words == ["Gieße", "in", "den", "roten", "Krug", "."]
    assert line["words"][3]["risk"] > line["words"][-1]["risk"]
    assert line["low"] <= line["hter"] <= line["high"]
    assert line["confidence"] == round(100 * (1 - line["hter"]))


def test_a_table_shows_markup_and_terminal_codes_as_text(emendo, tmp_path):
    (file := tmp_path / "a.csv").write_text("source,mt\n[bold]Da,\x1b[2JYes\n")
    out = emendo("score", file)
    assert "[bold]Da" in out
    assert "\x1b" not in out


def test_train_then_evaluate_leaves_out_what_the_model_saw(emendo, table, tmp_path):
    model = tmp_path / "model"
    emendo("train", table(0, 200), "--recipe", "classic", "--out", model, "--from=ro", "--to=en")
    (figures,) = emendo("evaluate", table(150, 400), "--model", model, "--json")
    assert (figures["rows"], figures["rows_left_out_as_seen"]) == (200, 50)
    assert figures["pearson"] > 0.3
    assert {"spearman", "mae", "rmse", "word_mcc", "word_f1_bad"} <= figures.keys()
    with pytest.raises(CommandError, match="fitted to all these"):
        emendo("evaluate", table(0, 50), "--model", model)
    with pytest.raises(CommandError, match="is for Romanian to English"):
        emendo("score", TAGGED, "--model", model)


def test_train_on_references_with_a_corpus(emendo, table, tmp_path):
    references, model = table(0, 40, "source\tmt\treference"), tmp_path / "model"
    corpus = table(400, 500, "source\tnote\treference")
    emendo("train", references, "--target=reference", "--corpus", corpus, "--out", model)
    assert "\tcompulsory\t" in (model / "signals/target-corpus/target.arpa").read_text("utf-8")
    (figures,) = emendo(
        "evaluate", table(40, 60, "source\tmt\treference"), "--model", model, "--json"
    )
    assert figures["target"] == "reference"


def test_train_on_scores_reports_in_their_units(emendo, table, tmp_path):
    rated, model = ("source\tmt\tnote\tscore", lambda n: f"\t{n % 5 + 1},0"), tmp_path / "model"
    emendo("train", table(0, 40, *rated), "--target=score", "--out", model)
    (figures,) = emendo("evaluate", table(40, 60, *rated), "--model", model, "--json")
    assert figures["mean_actual"] == 3
    assert all(
        1 <= line["score"] <= 5 for line in emendo("score", TAGGED, "--model", model, "--json")
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score", "absent.tsv"], "No such file"),
        (["score", TAGGED, "--to", "fr"], "says that it is English to German"),
        (["score", TAGGED, "-o", TAGGED], "would replace"),
        (["score", TAGGED, "--model", SAMPLE], "not a model folder"),
        (["evaluate", SAMPLE / "wikipedia.tsv"], "`post_edit` column"),
        (["train", SAMPLE / "past-post-edits.tsv", "--out", SAMPLE], "holds something else"),
    ],
)
def test_errors_name_their_cause(emendo, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        emendo(*arguments)


def test_the_entry_point_reports_errors_on_standard_error():
    command = [sys.executable, ROOT / "manage.py", "segments", ROOT / "README.md"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Files of type .md are not supported" in done.stderr


def test_scores_are_written_as_the_extension_says(emendo, tmp_path):
    (file := tmp_path / "in.tsv").write_text("source\tmt\n=Ușa 5\tThe door, 6\n", "utf-8")
    emendo("score", file, "--from=Romanian", "-o", tmp_path / "out.CSV")
    header, line = (tmp_path / "out.CSV").read_text("utf-8-sig").splitlines()
    assert header == "source,mt,hter,low,high,confidence,failed_checks"
    assert re.fullmatch(r"""'=Ușa 5,"The door, 6",[0-9.,]+numbers""", line)
    with pytest.raises(CommandError, match=r"cannot be written as \.xlsx"):
        emendo("score", file, "-o", tmp_path / "out.xlsx")
    with pytest.raises(CommandError, match="is not a language"):
        emendo("score", file, "--from=Rumanish")


def test_an_interrupted_run_leaves_earlier_scores_alone(emendo, tmp_path, monkeypatch):
    def interrupted(*arguments):
        yield next(estimating.estimates(*arguments))
        raise CommandError("Interrupted")

    monkeypatch.setattr("editor.management.commands.score.estimates", interrupted)
    (out := tmp_path / "out.csv").write_text("earlier")
    with pytest.raises(CommandError, match="Interrupted"):
        emendo("score", SAMPLE / "wikipedia.tsv", "-o", out)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "earlier"}


def libraries_loaded_by(*arguments):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    command = [sys.executable, "-c", f"{listing}; from qe_site.cli import main; main()", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, cwd=ROOT)
    return set(done.stdout.splitlines()[-1].split()) & (FOR_THE_BASE_MODEL | FOR_TRAINING)


def test_help_loads_no_model_library():
    assert not libraries_loaded_by("--help")


@pytest.mark.parametrize("name", ["a.tsv", "a.txt", "a.xlsx"])
def test_segments_loads_no_model_library_and_makes_no_home(name, tmp_path, monkeypatch):
    monkeypatch.setenv("EMENDO_HOME", str(tmp_path / "home"))
    lines, file = [["source", "mt"], ["明天见。", "また明日。"]], tmp_path / name
    if file.suffix == ".xlsx":
        book = Workbook()
        for line in lines:
            book.active.append(line)
        book.save(file)
    else:
        file.write_text("\n".join(map("\t".join, lines)), "utf-8")
    by_openpyxl = {"numpy"} if file.suffix == ".xlsx" else set()
    assert libraries_loaded_by("segments", file, "--from=zh", "--to=ja") <= by_openpyxl
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    "arguments", [["score", TAGGED], ["train", "--help"], ["evaluate", "--help"]]
)
def test_only_fitted_models_load_the_training_libraries(arguments, base_folder):
    assert libraries_loaded_by(*arguments) <= FOR_THE_BASE_MODEL


def test_a_file_scored_in_parts_keeps_its_order_and_reads_repeats_once(
    emendo, tmp_path, monkeypatch
):
    drafts, read = ["Yes.", "No.", "Perhaps.", "Never.", "Yes."], []
    (file := tmp_path / "a.tsv").write_text("source\tmt" + "".join(f"\nDa.\t{d}" for d in drafts))
    real = Encoder._read
    monkeypatch.setattr(Encoder, "_read", lambda self, rows: read.extend(rows) or real(self, rows))
    monkeypatch.setattr(estimating, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr(terminal, "_LINES_AT_ONCE", 2)
    lines = emendo("score", file, "--json")
    assert [line["mt"] for line in lines] == drafts
    assert (lines[-1], len(read)) == (lines[0], 4)
    assert re.findall(r"[A-Z][a-z]+\.", emendo("score", file))[1::2] == drafts


def test_ctrl_c_is_no_fault_even_for_a_background_job(tmp_path, base_folder):
    """A shell starts those with the signal ignored, and gunicorn listens for it all the same."""
    command = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", sys.executable, ROOT / "manage.py"]
    with subprocess.Popen(
        [*command, "start", "--port=0"],
        env=os.environ | {"EMENDO_HOME": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as site:
        try:
            urlopen(re.search(r"http://\S+", site.stdout.readline())[0] + "health/").close()
        finally:
            os.killpg(site.pid, signal.SIGINT)
        errors = site.communicate()[1]
    assert site.returncode == 0, errors
    assert "Traceback" not in errors
