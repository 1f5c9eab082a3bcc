from random import Random

import numpy as np
import pytest

from pusoydos import PASS, Deal, Rules, bots
from pusoydos.sim.batch import Batch, Stepper, shuffled
from pusoydos.sim.stepping import EASY, LEARNER
from tests.support.encoding import decision_of
from tests.support.strategies import random_rules


def twins(rule_sets, seed):
    """The same deals as the kernel's arrays and as the library's objects."""
    deals = shuffled(rule_sets, np.arange(len(rule_sets)), seed)
    library = []
    for rules, state in zip(rule_sets, deals.states, strict=True):
        hands = [rules.ranking.cards(int(hand)) for hand in state.hands[: rules.players]]
        library.append(Deal.from_hands(rules, hands, None if state.opening else state.turn))
    return deals, library


def play_on(deal, easy_seats):
    """Make the moves that a batch makes by itself."""
    while not deal.is_over and (deal.turn in easy_seats or len(deal.legal_moves()) == 1):
        deal = deal.play(bots.create("easy").choose(deal.view(deal.turn)))
    return deal


@pytest.mark.parametrize("easy_seats", [(), (1, 3)])
def test_a_batch_plays_by_the_librarys_rules_and_encodes_what_a_view_does(easy_seats):
    rng = Random(1)
    deals, library = twins([random_rules(rng) for _ in range(60)], seed=2)
    deals.players[:] = [EASY if seat in easy_seats else LEARNER for seat in range(4)]
    stepper = Stepper(deals)
    library = [play_on(deal, easy_seats) for deal in library]
    while not stepper.is_over:
        decisions, choices = stepper.decisions, []
        assert decisions.deals.tolist() == [i for i, deal in enumerate(library) if not deal.is_over]
        for row, index in enumerate(decisions.deals):
            deal, span = library[index], slice(*decisions.starts[row : row + 2])
            cards = decisions.cards[span].tolist()
            assert decisions.seats[row] == deal.turn
            assert sorted(cards) == sorted(move.mask for move in deal.legal_moves())
            alone = decision_of(deal.view(deal.turn))
            assert np.array_equal(alone.positions[0], decisions.positions[row])
            assert np.array_equal(alone.moves, decisions.moves[span])
            choices.append(rng.randrange(len(cards)))
            move = deal.rules.ranking.play(cards[choices[-1]]) or PASS
            library[index] = play_on(deal.play(move), easy_seats)
        stepper.step(choices)
    for deal, scores in zip(library, stepper.scores.tolist(), strict=True):
        assert scores == [*deal.scores, 0, 0][:4]


def test_a_deal_depends_on_the_seed_and_its_number_but_not_on_the_size_of_the_batch():
    few, many = Batch(Rules(), 5, seed=3), Batch(Rules(), 50, seed=3)
    assert np.array_equal(few.hands, many.hands[:5])
    assert not np.array_equal(few.hands, Batch(Rules(), 5, seed=4).hands)


def test_best_picks_the_first_highest_score_of_each_decision():
    decisions = Batch(Rules(), 40).decisions
    scores = np.random.default_rng(0).integers(0, 4, len(decisions.cards))
    expected = [part.argmax() for part in np.split(scores, decisions.starts[1:-1])]
    assert decisions.best(scores).tolist() == expected
    with pytest.raises(ValueError, match="need a score each"):
        decisions.best(scores[1:])


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ([0, 0], "3 decisions"),
        ([0.0, 0.5, 0.0], "whole number"),
        ([0, -1, 0], "decision 1 has moves 0 to"),
        ([0, 0, 2000], "not 2000"),
    ],
)
def test_bad_choices_are_refused_and_change_nothing(choices, cause):
    batch = Batch(Rules(), 3)
    hands = batch.hands
    with pytest.raises(ValueError, match=cause):
        batch.step(choices)
    assert np.array_equal(batch.hands, hands)


@pytest.mark.parametrize("deals", [0, -1, 10**9, 2.5])
def test_a_batch_has_a_limited_whole_number_of_deals(deals):
    with pytest.raises(ValueError, match="deals must be 1 to"):
        Batch(Rules(), deals)


def test_stepping_only_some_deals_leaves_the_others_where_they_stand():
    some, every = Batch(Rules(), 30, seed=1), Batch(Rules(), 30, seed=1)
    dealt, waiting = some.hands, some.decisions.deals
    wanted, choices = waiting % 2 == 0, some.decisions.counts - 1
    some.step_only(wanted, choices)
    every.step(choices)
    assert some.decisions.deals.tolist() == waiting[wanted].tolist()
    assert np.array_equal(some.hands[::2], every.hands[::2])
    assert np.array_equal(some.hands[1::2], dealt[1::2])
