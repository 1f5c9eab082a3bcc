import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
from hypothesis import given

from pusoydos import Deal, Rules, arena, bots
from pusoydos.bots.master import MasterBot
from pusoydos.bots.master import weights as master_weights
from pusoydos.bots.master.judgement import playouts
from tests.support.encoding import decision_of, exact_scores
from tests.support.strategies import house_deals_in_progress, random_house_rules, random_position

QUICK = MasterBot(1, effort=4)


class Unaided(MasterBot):
    def __init__(self):
        super().__init__(effort=0)


@given(house_deals_in_progress())
def test_a_seed_repeats_its_legal_move(deal):
    view = deal.view(deal.turn)
    move = QUICK.choose(view)
    assert move in deal.legal_moves()
    assert MasterBot(1, effort=4).choose(view) == move


def test_the_shipped_weights_clearly_beat_medium():
    result = arena.run([Unaided, "medium"], Rules(), boards=150, seed=1, workers=1)
    assert result.standings[0].stakes.low > 0.3


def test_the_shipped_weights_clearly_beat_hard():
    # A bot no better than `hard` would take nothing from it.
    result = arena.run([Unaided, "hard"], Rules(), boards=150, seed=1, workers=1)
    assert result.standings[0].stakes.low > 0.1


def test_thirteen_of_a_suit_is_played_as_fives():
    spades = [card for card in Rules().deck if card.suit == "S"]
    hearts = [card for card in Rules().deck if card.suit == "H"]
    view = Deal.from_hands(Rules(players=2), [spades, hearts], leader=0).view(0)
    assert len(QUICK.chances(view)) == 13 + 1287
    assert len(bots.create("master").choose(view).cards) == 5


def test_it_plays_without_pytorch():
    script = (
        "import sys; from pusoydos import Deal, Rules, bots;"
        "deal = Deal.shuffled(Rules(), 1, leader=0); bots.create('master').choose(deal.view(0));"
        "sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@given(house_deals_in_progress())
def test_the_chances_are_a_distribution_over_the_legal_moves(deal):
    chances = QUICK.chances(deal.view(deal.turn))
    assert list(chances) == deal.legal_moves()
    assert sum(chances.values()) == pytest.approx(1)


def test_playouts_tell_a_won_ending_from_a_thrown_one():
    rules = Rules(players=2)
    gone = [card for card in rules.deck if str(card) not in ("3D", "2S", "KD")]
    view = Deal.from_hands(rules, ["3D 2S", "KD"], leader=0, played=gone).view(0)
    assert playouts(view, view.legal_moves(), 3, seed=1).tolist() == [[-1] * 3, [1] * 3]


def test_a_playout_is_fixed_by_its_seed_and_number():
    view = Deal.shuffled(Rules(), 4, leader=0).view(0)
    moves = view.legal_moves()[:3]
    stakes = playouts(view, moves, 200, seed=7)
    later = playouts(view, moves[2:], 30, seed=7, first_sample=170)
    assert np.array_equal(later, stakes[2:, 170:])
    assert np.array_equal(playouts(view, moves, 200, seed=7), stakes)
    assert np.mean(playouts(view, moves, 200, seed=8) == stakes) < 0.9


def test_playouts_settle_a_call_that_the_network_finds_close(tmp_path):
    weights = master_weights.shipped()
    indifferent = weights._replace(score=weights.score._replace(weight=weights.score.weight * 0))
    master_weights.save(indifferent, tmp_path / "weights.npz")
    rules = Rules(players=2)
    gone = [card for card in rules.deck if str(card) not in ("3D", "KD", "9C", "10C", "2S")]
    view = Deal.from_hands(rules, ["3D KD", "9C"], leader=0, played=gone).view(0)
    # The three loses to any card, and the king only to the two.
    assert str(MasterBot(1, tmp_path / "weights.npz").choose(view)) == "KD"


def some_choices(count):
    rng = Random(2)
    deals = (random_position(random_house_rules(rng), rng) for _ in range(count))
    return [deal.view(deal.turn) for deal in deals if len(deal.legal_moves()) > 1]


def test_rounding_the_weights_hardly_changes_the_chances():
    shifts = []
    for view in some_choices(200):
        decision = decision_of(view)
        scores = exact_scores(master_weights.shipped().widened(), decision)
        odds = np.exp(scores - scores.max())
        exact = dict(zip(decision.cards.tolist(), odds / odds.sum(), strict=True))
        shifts.append(sum(abs(exact[m.mask] - chance) for m, chance in QUICK.chances(view).items()))
    assert np.mean(shifts) < 0.04


def test_a_move_depends_on_no_earlier_one_and_no_other_thread():
    views = some_choices(100)
    with ThreadPoolExecutor(2) as threads:
        backwards = list(threads.map(QUICK.choose, views[::-1]))
    assert [QUICK.choose(view) for view in views] == backwards[::-1]


@pytest.mark.parametrize("effort", [-1, 10_001, 1.5, "8", True])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(ValueError, match="effort must be 0 to 10,000"):
        MasterBot(effort=effort)
