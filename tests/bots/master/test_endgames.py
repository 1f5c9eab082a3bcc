from pathlib import Path
from random import Random

import numpy as np
import pytest

from pusoydos import PASS, Rules, View
from pusoydos.bots.master import MasterBot
from pusoydos.bots.master.judgement import ROOM, known
from pusoydos.coach.proof import Proof
from pusoydos.coach.situation import Situation
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.listing import MAX_MOVES
from pusoydos.sim.kernel.plays import cards_of
from pusoydos.sim.search.minimax import ROUGH_PROOF, begin, bound
from tests.support import every_deal
from tests.support.strategies import random_house_rules, random_rules, small_endgame

HIGHEST_FIRST = Path(__file__).with_name("fixtures") / "weights-v1.npz"
"""A policy that is often wrong, which leaves the search something to put right."""


def position(rules, hand, counts, unseen, **trick):
    live = rules.sort(f"{hand} {unseen} {trick.get('to_beat', '')}")
    gone = [card for card in rules.deck if card not in live]
    return View.from_position(rules, hand, counts, played=gone, **trick)


def endgames(count, some_rules):
    rng = Random(3)
    for _ in range(count):
        deal = small_endgame(some_rules(rng), rng)
        if not deal.is_over and not deal.is_exchanging and len(deal.legal_moves()) > 1:
            yield deal.view(deal.turn)


@pytest.mark.parametrize("effort", [0, 8])
def test_it_finds_a_lead_that_wins_against_every_layout(effort):
    view = position(Rules(), "9C 9H 10D 2D 2S", [5, 2, 2, 3], "7D 7H 9S JC JH QD KD")
    sure = every_deal.sure_moves(view)
    assert view.check("10D") in sure
    assert view.check("9C 9H") not in sure
    assert MasterBot(1, effort=effort).choose(view) in sure


@pytest.mark.parametrize("some_rules", [random_rules, random_house_rules])
def test_it_takes_every_win_that_the_coach_can_prove(some_rules):
    bot, could_miss = MasterBot(1, HIGHEST_FIRST, effort=0), 0
    for view in endgames(600, some_rules):
        proof = Proof(view)
        if sure := [move for move in view.legal_moves() if proof.holds(view, move)]:
            assert bot.choose(view) in sure, view
            could_miss += max(chances := bot.chances(view), key=chances.get) not in sure
    assert could_miss >= 10


@pytest.mark.parametrize("some_rules", [random_rules, random_house_rules])
def test_its_rough_proof_is_the_coachs(some_rules):
    minimax, verdicts = ROOM.search["certainties"]["minimax"], []
    for view in endgames(300, some_rules):
        (rules, state, _), proof = known(view), Proof(view, rough=True)
        moves = np.zeros(MAX_MOVES, np.int64)
        begin(minimax, state, ROUGH_PROOF)
        for move in moves[: legal_moves(rules, state, moves)].tolist():
            minimax["positions_left"] = 100_000
            verdicts.append(proof.holds(view, view.rules.ranking.play(cards_of(move)) or PASS))
            assert (bound(rules, minimax, state, move, 1) >= 1) == verdicts[-1], view
    assert 50 < sum(verdicts) < len(verdicts) - 50


def test_it_takes_the_wins_that_the_coach_proves_against_long_hands():
    bot, rng, could_miss = MasterBot(1, HIGHEST_FIRST, effort=0), Random(4), 0
    for _ in range(40):
        deck = Rules().deck
        hand = [*rng.sample(deck[:36], 2), *rng.sample(deck[-8:-2], 2), *deck[-2:]]
        played = rng.sample([card for card in deck if card not in hand], 13)
        view = View.from_position(Rules(), hand, [6, 12, 11, 10], played=played)
        if sure := Situation(view).sure_moves:
            assert Proof(view, rough=True).holds(view, bot.choose(view)), view
            could_miss += max(chances := bot.chances(view), key=chances.get) not in sure
    assert could_miss >= 5


@pytest.mark.parametrize("some_rules", [random_rules, random_house_rules])
def test_it_makes_no_move_that_another_dominates(some_rules):
    bot, could_err = MasterBot(1, HIGHEST_FIRST, effort=1), 0
    for view in endgames(150, some_rules):
        proof = Proof(view)
        if every_deal.count_deals(view) > 30 or any(
            proof.holds(view, m) for m in view.legal_moves()
        ):
            continue
        dominated = [move for move in view.legal_moves() if every_deal.is_dominated(view, move)]
        assert bot.choose(view) not in dominated, view
        could_err += bool(dominated)
    assert could_err >= 5


@pytest.mark.parametrize("seed", range(3))
def test_with_nothing_to_gain_it_does_not_feed_a_last_card(seed):
    rules, hand = Rules.preset("diamonds-high"), "3C 4S 5H 6D 8C 9S JH QS"
    # The rival with one card holds any of these, and the deal is lost whatever is led.
    unseen = "7C 7S 7H 7D 10C 10S 10H KC KS KH AC AS AH AD 2C 2S 2H 2D"
    view = position(rules, hand, [8, 1, 8, 9], unseen)
    assert str(MasterBot(seed).choose(view)) in ("JH", "QS")
