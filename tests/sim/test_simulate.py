import tracemalloc
from random import Random

import numpy as np
import pytest

from pusoydos import PRESETS, Deal, IllegalMove, Rules, sim
from tests.support.strategies import play_randomly


def same(one, other):
    return np.array_equal(one.scores, other.scores) and np.array_equal(one.moves, other.moves)


def opening_view():
    deal = Deal.shuffled(Rules(), 1)
    return deal.view(deal.turn)


@pytest.mark.parametrize(
    "play",
    [
        lambda *how: sim.random_deals(Rules(), *how),
        lambda *how: sim.playouts(opening_view(), *how),
        lambda *how: sim.playouts(opening_view(), *how, policy="planned"),
    ],
    ids=["deals", "random playouts", "planned playouts"],
)
def test_a_seed_gives_the_same_deals_on_any_number_of_threads(play):
    alone = play(30_000, 7, 1)
    assert all(same(alone, play(30_000, 7, threads)) for threads in (2, 5, None))
    assert np.array_equal(alone.moves[:100], play(100, 7, 1).moves)
    assert not np.array_equal(alone.moves[:100], alone.moves[8192:8292])
    assert not same(play(100, 7, 1), play(100, 8, 1))
    assert not same(play(100, None, 1), play(100, None, 1))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("preset", PRESETS)
def test_random_deals_go_as_they_do_in_the_library(preset, players):
    rules, rng = Rules.preset(preset, players=players), Random(1)
    result = sim.random_deals(rules, 20_000, seed=1)
    assert result.scores.shape == (20_000, players)
    assert not result.scores.sum(axis=1).any()
    deals = [play_randomly(Deal.shuffled(rules, rng), rng) for _ in range(100)]
    for ours, theirs in (
        (result.moves, [len(deal.history) for deal in deals]),
        (result.scores.max(axis=1), [max(deal.scores) for deal in deals]),
    ):
        assert abs(ours.mean() - np.mean(theirs)) <= 4 * ours.std() / len(deals) ** 0.5


def test_memory_beyond_the_results_does_not_grow():
    def extra(count):
        tracemalloc.start()
        result = sim.random_deals(Rules(), count, seed=1, threads=1)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return peak - result.scores.nbytes - result.moves.nbytes

    sim.random_deals(Rules(), 1)
    # Under a byte a deal. Other tests' threads are traced too, but can only add to a peak.
    most = extra(10_000) + 100_000
    assert any(extra(300_000) < most for _ in range(3))


def test_playouts_tell_a_sure_way_out_from_a_gamble():
    view = Deal.from_hands(Rules(players=2), ["4D 2S", "9H"], leader=0).view(0)
    sure = sim.playouts(view, 4000, seed=1, move="2S", policy="planned")
    assert (sure.scores == [1, -1]).all()
    assert (sure.moves == 3).all()
    # The 4D gets through only if the hidden card is one of the four threes among the 50 unseen.
    gamble = sim.playouts(view, 4000, seed=1, move="4D", policy="planned")
    assert (gamble.scores[:, 0] == 1).mean() == pytest.approx(4 / 50, abs=0.015)


def test_any_seat_or_an_onlooker_can_play_out_a_deal_from_start_to_finish():
    deal = play_randomly(Deal.shuffled(Rules.preset("play-on", players=3), 1), Random(1))
    for seat in (None, 0, 1, 2):
        assert (sim.playouts(deal.at(0).view(seat), 50, seed=1).moves > 5).all()
        over = sim.playouts(deal.view(seat), 3, seed=1)
        assert (over.scores == deal.scores).all()
        assert not over.moves.any()


def test_no_deals_and_numpy_numbers_are_fine():
    assert sim.random_deals(Rules(), 0).scores.shape == (0, 4)
    assert same(
        sim.random_deals(Rules(), np.int32(9), np.uint8(1)), sim.random_deals(Rules(), 9, 1)
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("count", -1),
        ("count", 1e6),
        ("count", 10**12),
        ("seed", -1),
        ("seed", "1"),
        ("seed", 2**63),
        ("threads", 0),
        ("threads", True),
    ],
)
def test_a_bad_number_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=f"{name} must be a whole number"):
        sim.random_deals(Rules(), **{"count": 10, name: value})


def test_other_bad_arguments_say_what_is_wanted():
    with pytest.raises(TypeError, match="must be a Rules"):
        sim.random_deals("big-two", 10)
    with pytest.raises(TypeError, match="start from a View"):
        sim.playouts(Deal.shuffled(Rules(), 1), 10)
    with pytest.raises(ValueError, match="policy must be"):
        sim.playouts(opening_view(), 10, policy="best")
    with pytest.raises(IllegalMove, match="cannot pass"):
        sim.playouts(opening_view(), 10, move="pass")
