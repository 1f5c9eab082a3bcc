from pathlib import Path

import numpy as np
import pytest

from pusoydos import Deal, Rules
from pusoydos.bots.master import MasterBot
from pusoydos.bots.master import weights as master_weights

FIXTURES = Path(__file__).parent / "fixtures"


def altered(folder, **changes):
    with np.load(master_weights.SHIPPED) as shipped:
        arrays = {
            name: array for name, array in {**shipped, **changes}.items() if array is not None
        }
    np.savez_compressed(folder / "weights.npz", **arrays)
    return folder / "weights.npz"


def test_the_shipped_weights_are_within_three_megabytes():
    assert master_weights.SHIPPED.stat().st_size + master_weights.READER.stat().st_size <= 3_000_000


@pytest.mark.parametrize("rules", [Rules(players=2), Rules(players=2, fours=True, bombs="any")])
def test_a_file_of_the_first_version_still_plays(rules):
    """Its one live weight rates a move by the feature that is its height."""
    bot = MasterBot(weights=FIXTURES / "weights-v1.npz", effort=0)
    deal = Deal.from_hands(rules, ["3D 7C QS 9H", "4C 2S"], leader=0)
    assert str(bot.choose(deal.view(0))) == "QS"


def test_a_file_of_the_second_version_plays():
    """Its one live weight rates a move by the feature that says that it has four cards."""
    bot = MasterBot(weights=FIXTURES / "weights-v2.npz", effort=0)
    deal = Deal.from_hands(Rules(players=2, fours=True), ["3D 3C 7C 7S QS 9H", "4C 2S"], leader=0)
    assert str(bot.choose(deal.view(0))) == "3D 3C 7C 7S"


def test_widened_weights_are_saved_as_the_latest_version_and_rate_moves_as_before(tmp_path):
    first, widened = FIXTURES / "weights-v1.npz", tmp_path / "weights.npz"
    master_weights.save(master_weights.load(first).widened(), widened)
    view = Deal.shuffled(Rules(bombs="any", fours=True), 1, leader=0).view(0)
    assert master_weights.load(widened).features == 2
    chances = MasterBot(weights=first).chances(view)
    assert len(set(chances.values())) > 1
    assert MasterBot(weights=widened).chances(view) == chances


def test_weights_for_other_features_are_refused_by_version(tmp_path):
    with pytest.raises(ValueError, match="trained on version 99 of the features"):
        MasterBot(weights=altered(tmp_path, feature_version=99))


@pytest.mark.parametrize(
    "changes",
    [
        {"judge.bias": None},
        {"judge.bias": np.zeros(3)},
        {"score.bias": np.array([np.nan])},
        {"score.bias": np.array(["text"])},
        {"score.bias": np.array([0.0], dtype=object)},
        {"padding": np.zeros(master_weights.MAX_BYTES, np.uint8)},
    ],
    ids=["missing", "misshapen", "not finite", "text", "pickled", "too large"],
)
def test_damaged_arrays_are_refused(tmp_path, changes):
    with pytest.raises(ValueError, match="does not hold weights"):
        MasterBot(weights=altered(tmp_path, **changes))


@pytest.mark.parametrize("length", [0, 100, 500_000])
def test_a_file_cut_short_is_refused(tmp_path, length):
    (tmp_path / "cut.npz").write_bytes(master_weights.SHIPPED.read_bytes()[:length])
    with pytest.raises(ValueError, match=r"cut\.npz does not hold weights"):
        MasterBot(weights=tmp_path / "cut.npz")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"cannot read .*absent\.npz"):
        MasterBot(weights=tmp_path / "absent.npz")
