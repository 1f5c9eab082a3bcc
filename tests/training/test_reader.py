import numpy as np
import pytest

torch = pytest.importorskip("torch")

from pusoydos.training import reader  # noqa: E402


def test_a_new_reader_soon_tells_the_true_hands_from_redeals(monkeypatch):
    monkeypatch.setattr(reader, "_DEALS_A_LOT", 400)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    first, *_, last = reader.teach(reader.Reader(torch.float32), 2000, np.random.default_rng(0))
    assert last > max(first, 0) + 0.2
