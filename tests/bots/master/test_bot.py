import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given

from pusoydos import Deal, Rules, arena, bots
from pusoydos.bots.master import MasterBot
from pusoydos.bots.master import weights as master_weights
from pusoydos.bots.master.judgement import move_chances, playouts
from tests.support.strategies import house_deals_in_progress


@given(house_deals_in_progress())
def test_a_seed_repeats_its_legal_move(deal):
    view = deal.view(deal.turn)
    move = bots.create("master", seed=1).choose(view)
    assert move in deal.legal_moves()
    assert bots.create("master", seed=1).choose(view) == move


def test_the_shipped_weights_clearly_beat_medium():
    result = arena.run(["master", "medium"], Rules(), boards=150, seed=1, workers=1)
    assert result.standings[0].stakes.low > 0.3


def test_the_shipped_weights_clearly_beat_hard():
    # A bot no better than `hard` would take nothing from it.
    result = arena.run(["master", "hard"], Rules(), boards=150, seed=1, workers=1)
    assert result.standings[0].stakes.low > 0.1


def test_thirteen_of_a_suit_is_played_as_fives():
    spades = [card for card in Rules().deck if card.suit == "S"]
    hearts = [card for card in Rules().deck if card.suit == "H"]
    view = Deal.from_hands(Rules(players=2), [spades, hearts], leader=0).view(0)
    assert len(move_chances(view)) == 13 + 1287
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
    chances = move_chances(deal.view(deal.turn))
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
    # BLAS rounds by the size of its batch, which can tip the rare move that is all but tied.
    assert np.mean(later == stakes[2:, 170:]) >= 0.9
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
