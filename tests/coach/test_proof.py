from random import Random

import pytest

from pusoydos import Deal, Rules, View, coach
from pusoydos.bots.way_out import WaysOut
from pusoydos.coach.proof import Proof, TooDeep
from tests.support import every_deal
from tests.support.strategies import random_house_rules, random_rules, small_endgame


def test_the_search_agrees_with_playing_out_every_possible_deal():
    rng, mixed = Random(6), 0
    for _ in range(250):
        deal = small_endgame(random_rules(rng), rng)
        view = deal.view(deal.turn)
        if deal.is_over or every_deal.count_deals(view) > 100:
            continue
        proof = Proof(view)
        found = [move for move in view.legal_moves() if proof.holds(view, move)]
        assert found == every_deal.sure_moves(view), deal
        mixed += 0 < len(found) < len(view.legal_moves())
    assert mixed >= 20


def test_under_house_rules_a_proof_is_never_false_and_seldom_missed():
    rng, sure, missed = Random(7), 0, 0
    for _ in range(300):
        deal = small_endgame(random_house_rules(rng), rng)
        view = deal.view(deal.turn)
        if deal.is_over or deal.is_exchanging or every_deal.count_deals(view) > 100:
            continue
        proof, expected = Proof(view), set(every_deal.sure_moves(view))
        found = {move for move in view.legal_moves() if proof.holds(view, move)}
        assert found <= expected if view.exchange or view.rules.last_card else found == expected
        sure, missed = sure + len(expected), missed + len(expected - found)
    assert sure > 100
    assert missed < sure / 10


@pytest.mark.parametrize("some_rules", [random_rules, random_house_rules])
def test_a_rough_proof_is_never_false(some_rules):
    rng, beyond_a_run = Random(8), 0
    for _ in range(300):
        deal = small_endgame(some_rules(rng), rng)
        if deal.is_over or deal.is_exchanging:
            continue
        view = deal.view(deal.turn)
        rough, exact = Proof(view, rough=True), Proof(view)
        found = [move for move in view.legal_moves() if rough.holds(view, move)]
        assert all(exact.holds(view, move) for move in found), deal
        beyond_a_run += any(not WaysOut(view).starting_with([move]) for move in found)
    assert beyond_a_run >= 5


def test_a_short_hand_is_proved_to_win_against_long_ones():
    played = "3D 3S 5D 5S AH AS 2D 2C 9D 9S QC QH"
    view = View.from_position(Rules(), "7H KC KS 2H 2S", [5, 13, 13, 9], played=played)
    lines = {str(line.move): line for line in coach.analyse(view)}
    assert (lines["7H"].sure, lines["7H"].wins, lines["KC KS"].sure) == (True, 1, True)
    assert not lines["2H 2S"].sure
    assert coach.judge(view, "7H").verdict == "best"


def test_a_move_that_is_too_deep_to_search_is_not_blamed_for_missing_a_sure_win():
    played = "8H 7H 3C 9D AH 3D JD QC AD 9H 5C KH JH 5S"
    view = View.from_position(Rules(players=3), "6C 5H AS AC 2H 2S", [6, 12, 7], played=played)
    assert coach.hint(view).reason.code == "sure.proved"
    note = coach.judge(view, "AC")
    assert (note.verdict, note.reason) == ("best", None)


@pytest.mark.parametrize(("bombs", "holds"), [("none", True), ("twos", False)])
def test_a_bomb_refutes_a_two(bombs, holds):
    rules, hands = Rules(players=2, bombs=bombs), ["3D 2S", "4C 7D 7C 7H 7S"]
    gone = [card for card in rules.deck if card not in rules.sort(" ".join(hands))]
    view = Deal.from_hands(rules, hands, 0, gone).view(0)
    assert Proof(view).holds(view, view.check("2S")) == holds


def test_a_card_below_the_opening_card_is_in_nobodys_hand():
    rules = Rules(players=2)
    live = rules.sort("3D 3C 5D 9D 6C KD AD")
    gone = [card for card in rules.deck if card not in live]
    leads = {}
    for leader in (None, 0):
        deal = Deal.from_hands(rules, ["5D 9D", "6C KD AD"], leader, gone)
        view = deal.play("5D").play("AD").play("pass").view(0)
        leads[leader] = [str(move) for move in Proof(view).rival_moves(view)]
    # Whoever held a 3 would have opened, unless the lead was given.
    assert leads == {None: ["KD", "6C"], 0: ["3D 3C", "KD", "6C", "3C", "3D"]}


def test_a_search_stops_at_its_limit():
    view = Deal.shuffled(Rules(), 1, leader=0).view(0)
    with pytest.raises(TooDeep):
        Proof(view, most_positions=2).holds(view, view.legal_moves()[0])
