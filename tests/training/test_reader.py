import numpy as np
import pytest

torch = pytest.importorskip("torch")

from pusoydos.bots.master.weights import shipped  # noqa: E402
from pusoydos.sim.features.tells import TELL_FEATURES  # noqa: E402
from pusoydos.sim.features.traits import TRAITS  # noqa: E402
from pusoydos.training import reader, redeals  # noqa: E402
from pusoydos.training.networks import Networks  # noqa: E402
from pusoydos.training.run import Run, networks_in  # noqa: E402
from pusoydos.training.settings import Settings  # noqa: E402


def test_a_new_reader_soon_tells_the_true_hands_from_redeals(monkeypatch):
    monkeypatch.setattr(reader, "_DEALS_A_LOT", 400)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    players, pupil = Networks(torch.float32), reader.Reader(torch.float32)
    players.policy.adopt(shipped())
    players.understudy.adopt(shipped())
    first, *_, last = reader.teach(pupil, players, 2000, np.random.default_rng(0))
    assert last > max(first, 0) + 0.2


def test_the_marks_and_their_gradient_are_those_of_a_softmax_over_the_samples():
    rng = np.random.default_rng(1)
    bits = rng.random((5, 4, 3, TRAITS)) < 0.1
    bits[..., 63::64] = False  # No trait has a word's sign.
    words = np.packbits(bits, axis=-1, bitorder="little").view(np.int64)
    odds = torch.tensor(rng.normal(size=(5, 3, TRAITS)), dtype=torch.float32, requires_grad=True)
    expected = -(odds[:, None] * torch.from_numpy(bits)).sum((2, 3)).log_softmax(1)[:, 0].mean()
    expected.backward()
    loss, gradient = redeals.mark(odds.detach().numpy(), words)
    assert loss == pytest.approx(expected.item(), abs=1e-4)
    assert gradient == pytest.approx(odds.grad.numpy(), abs=1e-5)


def test_exported_layers_give_the_odds_that_were_trained():
    trained = reader.Reader(torch.float32)
    tells = np.random.default_rng(2).integers(0, 128, (4, 3, TELL_FEATURES), np.uint8)
    *hidden, last = trained.export()
    rows = tells.astype(np.float32)
    for layer in hidden:
        rows = np.maximum(rows @ layer.weight + layer.bias, 0)
    assert rows @ last.weight + last.bias == pytest.approx(
        trained(tells).detach().numpy(), abs=1e-4
    )


def test_only_a_tuning_run_has_the_players_that_the_reader_studies(tmp_path):
    for name, start in (("afresh", None), ("tuned", shipped())):
        list(Run(tmp_path / name, Settings(deals=64), start).train(64))
    assert isinstance(networks_in(tmp_path / "tuned"), Networks)
    with pytest.raises(ValueError, match="no understudy"):
        networks_in(tmp_path / "afresh")
