import pickle

import numpy as np
import pytest
from hypothesis import given, settings

from pusoydos import PASS, Deal, IllegalMove, Match, Rules
from tests.support.brute_force import Referee
from tests.support.strategies import (
    house_deal,
    house_deals_in_progress,
    house_rule_sets,
    play_randomly,
    randoms,
    rule_sets,
)

SPADES = Rules.preset("spades-high")
HANDS = ["3D 3C 9S KD", "4D 4C 10S", "5D JS", "6D QS"]


def after(deal, *moves):
    for move in moves:
        deal = deal.play(move)
    return deal


def refusal(deal, move):
    with pytest.raises(IllegalMove) as caught:
        deal.play(move)
    return pickle.loads(pickle.dumps(caught.value)).code


@settings(max_examples=60)
@given(house_rule_sets(), randoms())
def test_moves_turns_and_scores_equal_the_brute_forces(rules, rng):
    deal = house_deal(rules, rng, leader=rng.choice([None, None, 1]))
    referee = Referee(rules, deal.dealt, deal.tribute, deal.leader)
    while not referee.over:
        moves = deal.legal_moves()
        named = [frozenset(map(str, move.cards)) for move in moves]
        assert (deal.turn, set(named), len(named)) == (
            referee.turn,
            referee.legal(),
            len(set(named)),
        )
        chosen = rng.randrange(len(moves))
        deal = deal.play(str(moves[chosen]))
        referee.move(named[chosen])
    assert (deal.scores, deal.legal_moves()) == (referee.scores(), [])


@given(house_deals_in_progress(), randoms())
def test_a_move_can_be_made_exactly_when_it_is_listed(deal, rng):
    listed = deal.legal_moves()
    for move in [
        *deal.view(deal.turn).plays,
        PASS,
        *deal.rules.plays(rng.sample(deal.rules.deck, 6)),
    ]:
        if move in listed:
            assert deal.play(move).history[-1].move == move
        else:
            assert refusal(deal, move)


def test_the_first_refusal_that_applies_is_given():
    deal = Deal.from_hands(SPADES, HANDS)
    assert refusal(deal, "pass") == "must_lead"
    assert refusal(deal, "9S 2S") == "not_in_hand"
    assert refusal(deal, "9S KD") == "not_a_play"
    assert refusal(deal, "9S") == "must_include"
    assert refusal(deal.play("3D"), "4D 4C") == "wrong_size"
    assert refusal(after(deal, "3D", "10S"), "5D") == "too_low"
    assert (
        refusal(Deal.from_hands(Rules(players=2), ["3D", "4D"]).play("3D"), "pass") == "deal_over"
    )


def test_the_opening_card_follows_the_suit_order():
    assert refusal(Deal.from_hands(SPADES, HANDS), "3C") == "must_include"
    diamonds = Deal.from_hands(Rules.preset("diamonds-high"), HANDS)
    assert [str(move) for move in diamonds.legal_moves()] == ["3C", "3C 3D"]
    assert refusal(diamonds, "3D") == "must_include"


@pytest.mark.parametrize("move", ["3D 3D", "3Z", "", "pass 3D"])
def test_unreadable_is_a_different_error_from_illegal(move):
    deal = Deal.from_hands(SPADES, HANDS)
    with pytest.raises(ValueError, match=r"twice|card"):
        deal.play(move)
    assert deal == Deal.from_hands(SPADES, HANDS)


@pytest.mark.parametrize(("locks", "turn"), [(True, 2), (False, 1)])
def test_a_passed_seat_sits_out_the_trick_only_if_passes_lock(locks, turn):
    deal = Deal.from_hands(Rules(pass_locks=locks), HANDS)
    assert after(deal, "3D", "PASS", "5D", "6D", "9S").turn == turn


def test_a_last_play_can_be_answered_when_playing_on():
    deal = Deal.from_hands(Rules.preset("play-on"), ["9H", "4D 5D", "JS 6D", "7D 8D"], leader=0)
    deal = after(deal, "9H", "pass")
    assert (deal.turn, [str(move) for move in deal.legal_moves()]) == (2, ["JS", "pass"])
    deal = after(deal, "pass", "pass")
    assert (deal.turn, deal.to_beat) == (1, None)


@pytest.mark.parametrize(
    ("scoring", "counts", "scores"),
    [
        ("places", (1, 2, 3), (3, 1, -1, -3)),
        ("places", (4, 4, 9), (3, 0, 0, -3)),
        ("winner", (4, 4, 9), (3, -1, -1, -1)),
        ("cards", (9, 10, 13), (68, -9, -20, -39)),
    ],
)
def test_scoring(scoring, counts, scores):
    deck = iter(SPADES.deck)
    hands = [[next(deck) for _ in range(count)] for count in (1, *counts)]
    deal = Deal.from_hands(Rules(scoring=scoring), hands)
    assert deal.scores is None
    assert deal.play("3D").scores == scores


@pytest.mark.parametrize(
    ("hands", "more", "cause"),
    [
        (["3D"], {}, "need 2 hands"),
        (["3D", ""], {}, "seat 1 must hold 1 to 13"),
        (["3D", SPADES.deck[1:15]], {}, "not 14"),
        (["3D", "3D"], {}, "3D is named twice"),
        (["3D", "4D"], {"played": "4D"}, "4D is named twice"),
        (["3D", "4D"], {"leader": 2}, "leader must be 0 to 1"),
        (["3D", "4D"], {"leader": 1.0}, "leader must be 0 to 1"),
    ],
)
def test_impossible_hands_are_refused(hands, more, cause):
    with pytest.raises(ValueError, match=cause):
        Deal.from_hands(Rules(players=2), hands, **more)


def test_a_seed_repeats_a_shuffle_and_no_seed_does_not():
    assert Deal.shuffled(SPADES, seed=7) == Deal.shuffled(SPADES, seed=np.int64(7))
    assert len({Deal.shuffled(SPADES, seed=7), Deal.shuffled(SPADES), Deal.shuffled(SPADES)}) == 3


@given(house_deals_in_progress(), randoms())
def test_a_view_is_the_same_whatever_the_hidden_cards(deal, rng):
    for position in (deal, deal.at(0)):
        for seat in (None, *range(deal.rules.players)):
            view = position.view(seat)
            other = Deal.from_view(view, rng).view(seat)
            assert (other, hash(other), repr(other)) == (view, hash(view), repr(view))
            assert (other.must_include, other.unseen) == (view.must_include, view.unseen)
            assert pickle.loads(pickle.dumps(view)).legal_moves() == other.legal_moves()


def test_redealing_moves_the_hidden_cards():
    deal = Deal.shuffled(SPADES, seed=1)
    assert Deal.from_view(deal.view(0), seed=1).hands[1] != deal.hands[1]


def test_only_the_opener_knows_the_lowest_card_dealt():
    deal = Deal.from_hands(Rules(players=2), ["9S KD", "5C AD"], played="2S 2H")
    assert (deal.view(0).must_include, str(deal.view(1).must_include)) == (None, "5C")
    assert len(deal.view(0).unseen) == 48


@given(rule_sets(), randoms())
def test_a_match_ends_with_its_last_needed_win(rules, rng):
    match, deals = Match(rules), []
    while not match.is_over:
        deal = match.next_deal(rng)
        assert deal.leader == (deals[-1].winner if deals and rules.winner_leads else None)
        deals.append(play_randomly(deal, rng))
        match = match.add(deals[-1])
    assert match.winner == deals[-1].winner
    assert sorted(match.wins)[-2] < match.wins[match.winner] == rules.wins_needed
    assert match.totals == tuple(map(sum, zip(*(deal.scores for deal in deals), strict=True)))
    with pytest.raises(ValueError, match="the match is over"):
        match.next_deal()
