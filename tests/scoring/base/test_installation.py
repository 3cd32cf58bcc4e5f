import numpy as np
import pytest

from scoring.base import conversion, installation, shipping
from scoring.base.encoder import Encoder
from scoring.errors import ScoringError
from scoring.rows import Row


@pytest.fixture
def named_folder(base_folder, tmp_path, monkeypatch):
    """A folder of public weights, as a user with no network would name it, and an empty cache."""
    folder = tmp_path / "weights"
    folder.mkdir()
    for name, path in installation.public_files().items():
        (folder / name).symlink_to(path)
    monkeypatch.setenv("EMENDO_BASE_WEIGHTS", str(folder))
    monkeypatch.setenv("EMENDO_CACHE", str(tmp_path / "cache"))
    return folder


def test_the_shipped_delta_is_small_and_is_the_one_that_was_calibrated():
    assert shipping.DELTA.stat().st_size <= 30_000_000
    assert installation.checksum(shipping.DELTA).startswith(shipping.base_id())


def test_packing_keeps_nearly_all_of_a_change():
    rng = np.random.default_rng(0)
    public = rng.normal(size=(64, 128)).astype(np.float32)
    change = rng.normal(0, 0.01, public.shape).astype(np.float32)
    merged = shipping.merge("w", public, shipping.pack("w", public + change, public))
    assert np.corrcoef((merged - public).ravel(), change.ravel())[0, 1] > 0.99


def test_an_interrupted_set_up_is_finished_by_the_next(named_folder, rows, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(conversion, "convert", interrupt)
        with pytest.raises(KeyboardInterrupt):
            installation.install()
    assert not installation.installed_folder().exists()

    Encoder(installation.install()).read([row := Row(rows[0].source, rows[0].draft)])
    assert row.reading.hter == rows[0].reading.hter


def test_other_weights_are_refused(named_folder):
    (named_folder / installation.PIECES).unlink()
    with pytest.raises(ScoringError, match=r"has no tokenizer\.json"):
        installation.install()
    (named_folder / installation.PIECES).write_text("{}")
    with pytest.raises(ScoringError, match=r"is not the tokenizer\.json of"):
        installation.install()
