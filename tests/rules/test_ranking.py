from collections import Counter
from itertools import groupby, pairwise

import pytest

from pusoydos import PRESETS, Rules
from tests.support import brute_force

SPADES = Rules.preset("spades-high")


def test_the_census_of_the_deck():
    assert Counter(play.kind.value for play in SPADES.plays(SPADES.deck)) == {
        "single": 52,
        "pair": 78,
        "triple": 52,
        "straight": 10_200,
        "flush": 5_108,
        "full_house": 3_744,
        "four_of_a_kind": 624,
        "straight_flush": 40,
    }


def test_thirteen_of_one_suit_hold_every_choice_of_five():
    spades = [card for card in SPADES.deck if card.suit == "S"]
    assert Counter(len(play.cards) for play in SPADES.plays(spades)) == {1: 13, 5: 1287}


@pytest.mark.parametrize(
    ("straights", "flushes", "suits"),
    [
        ("ace_low", "suit", "DCHS"),
        ("two_high", "top_card", "CSHD"),
        ("no_twos", "suit", "HSDC"),
        ("23456_high", "top_card", "SDCH"),
    ],
)
def test_every_play_is_ranked_as_the_brute_force_ranks_it(straights, flushes, suits):
    rules = Rules(straights=straights, flushes=flushes, suits=suits)
    for _, plays in groupby(rules.plays(rules.deck), key=lambda play: len(play.cards)):
        rated = [(p.strength, brute_force.rate(rules, [str(c) for c in p.cards])) for p in plays]
        for (strength, rating), (next_strength, next_rating) in pairwise(rated):
            assert rating <= next_rating
            assert (strength < next_strength) == (rating < next_rating)


def test_only_the_top_cards_suit_counts_in_a_straight():
    assert not SPADES.beats("4H 5C 6D 7S 8C", "4C 5D 6S 7C 8H")
    assert SPADES.beats("4C 5D 6S 7C 8H", "4H 5C 6D 7S 8C")


def test_the_fifth_card_of_four_of_a_kind_does_not_count():
    assert not SPADES.beats("5C 5D 5H 5S AH", "6C 6D 6H 6S 3C")


@pytest.mark.parametrize("straights", brute_force.RUNS)
def test_jack_to_two_is_a_straight_only_under_two_high(straights):
    rules = Rules(straights=straights)
    assert (rules.classify("JD QC KH AS 2D") is not None) == (straights == "two_high")
    suited = "straight_flush" if straights == "two_high" else "flush"
    assert rules.classify("JD QD KD AD 2D").kind.value == suited
    assert rules.classify("QD KC AH 2S 3D") is None
    assert rules.classify("KD AC 2H 3S 4D") is None


def test_the_top_of_23456_is_its_two_only_where_it_is_the_highest_run():
    high_two, high_six = "2S 3D 4D 5D 6D", "2D 3C 4C 5C 6S"
    assert Rules(straights="23456_high").beats(high_two, high_six)
    assert Rules(straights="ace_low").beats(high_six, high_two)


@pytest.mark.parametrize(
    "cards", ["", "pass", "3D 4D", "3D 3C 4D 4C", "3D 3C 3H 3S", "3D 3C 3H 4D 5D"]
)
def test_other_groups_of_cards_are_no_play(cards):
    assert SPADES.classify(cards) is None
    assert not SPADES.beats(cards, "3D")
    assert not SPADES.beats("2S", cards)


def test_nothing_bombs():
    assert not SPADES.beats("10S JS QS KS AS", "3D")


def test_the_presets():
    assert {name: tuple(rules.written_options.values()) for name, rules in PRESETS.items()} == {
        "spades-high": (4, "DCHS", "ace_low", "suit", True, False, False, "places", 3),
        "diamonds-high": (4, "CSHD", "ace_low", "top_card", False, False, False, "winner", 3),
        "play-on": (4, "CSHD", "two_high", "suit", False, False, True, "places", 3),
        "big-two": (4, "DCHS", "ace_low", "suit", False, True, False, "cards", 3),
    }
    assert Rules.preset("big-two", players=3, wins_needed=1).name == "big-two"
    assert Rules.preset("big-two", pass_locks=True).name is None


@pytest.mark.parametrize(
    "options",
    [
        {"players": 5},
        {"players": 4.0},
        {"suits": "DCHH"},
        {"suits": None},
        {"straights": []},
        {"pass_locks": 1},
        {"wins_needed": True},
        {"wins_needed": 21},
        {"play_on": True, "scoring": "cards"},
        {"bombs": True},
        {"name": "big-two"},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Rules.preset("spades-high", **options)
