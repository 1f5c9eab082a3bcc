from random import Random

import numpy as np
import pytest

from pusoydos import PASS, Deal, Rules, bots
from pusoydos.sim.batch import Batch, Stepper, shuffled
from pusoydos.sim.kernel.state import NOBODY
from pusoydos.sim.stepping import EASY, LEARNER
from tests.support.encoding import decision_of
from tests.support.strategies import random_house_rules


def twins(rule_sets, seed):
    """The same deals as the kernel's arrays and as the library's objects."""
    deals = shuffled(rule_sets, np.arange(len(rule_sets)), seed)
    library = []
    for rules, state in zip(rule_sets, deals.states, strict=True):
        hands, tribute = state.hands[: rules.players].tolist(), None
        if state.giving:
            tribute, taken = (state.loser, state.turn), int(state.shown[state.turn]) & ~1
            for seat in tribute:
                hands[seat] ^= taken
        leader = None if state.leader == NOBODY else state.leader
        library.append(Deal.from_hands(rules, map(rules.ranking.cards, hands), leader, (), tribute))
    return deals, library


def play_on(deal, easy_seats):
    """Make the moves that a batch makes by itself."""
    while not deal.is_over and (deal.turn in easy_seats or len(deal.legal_moves()) == 1):
        deal = deal.play(bots.create("easy").choose(deal.view(deal.turn)))
    return deal


@pytest.mark.parametrize("easy_seats", [(), (1, 3)])
def test_a_batch_plays_by_the_librarys_rules_and_encodes_what_a_view_does(easy_seats):
    rng = Random(1)
    deals, library = twins([random_house_rules(rng) for _ in range(60)], seed=2)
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


def test_most_deals_follow_another_as_in_a_match():
    deals = shuffled([Rules(exchange=True, winner_leads=True)], np.zeros(400, np.int64), 1)
    following = deals.states[deals.states["giving"] == 1]
    assert len(following) == 300
    assert np.array_equal(following["leader"], following["turn"])
    assert len({*zip(following["loser"], following["turn"], strict=True)}) == 4 * 3


@pytest.mark.parametrize(
    ("rules", "features", "widths"),
    [
        (Rules(), None, (288, 64, 256)),
        (Rules(), 2, (336, 80, 296)),
        (Rules(fours=True), None, (336, 80, 296)),
        (Rules(fours=True), 1, (288, 64, 256)),
    ],
)
def test_rows_are_as_wide_as_released_unless_more_is_needed(rules, features, widths):
    batch = Batch(rules, 3, features=features)
    rows = batch.decisions.positions, batch.decisions.moves, batch.oracle()
    assert tuple(part.shape[1] for part in rows) == widths


def test_an_unknown_version_of_the_features_is_refused():
    with pytest.raises(ValueError, match="features must be 1 to 2, not 3"):
        Batch(Rules(), 3, features=3)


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


def step_highest(batch):
    batch.step(batch.decisions.best(batch.decisions.cards))


def test_a_batch_that_deals_again_stays_full_and_shows_each_deals_stakes_once():
    rules = Rules(players=3, scoring="cards")
    plain, endless = Batch(rules, 30, seed=2), Batch(rules, 30, seed=2, deal_again=True)
    paid = np.zeros(30, bool)
    while not plain.is_over:
        step_highest(plain)
        step_highest(endless)
        ended, scores = endless.ended, endless.scores
        assert endless.decisions.deals.tolist() == list(range(30))
        assert scores.any(axis=1).nonzero()[0].tolist() == ended.tolist()
        firsts = ended[~paid[ended]]
        assert firsts.tolist() == plain.ended.tolist()
        assert np.array_equal(scores[firsts], plain.scores[firsts])
        paid[firsts] = True
    assert paid.all()


def later_deals(seed, size=2, count=12):
    """The hands and features with which a small batch's new deals are first shown."""
    batch, found = Batch(Rules(exchange=True), size, seed=seed, deal_again=True), []
    while len(found) < count:
        step_highest(batch)
        found += zip(batch.hands[batch.ended], batch.decisions.positions[batch.ended], strict=True)
    return found


def test_new_deals_follow_the_seed_and_never_repeat():
    runs = [later_deals(seed, 200, 1100) for seed in (1, 1, 2)]
    first, again, other = ([tuple(hands) for hands, _ in run] for run in runs)
    assert first == again
    assert len({*first, *other}) == len(first) + len(other)


def test_a_new_deal_remembers_nothing_of_the_one_before():
    rules, checked = Rules(exchange=True), 0
    for hands, position in later_deals(1):
        if np.bitwise_count(hands).tolist() == [13] * 4:
            deal = Deal.from_hands(rules, map(rules.ranking.cards, hands.tolist()))
            assert np.array_equal(decision_of(deal.view(deal.turn)).positions[0], position)
            checked += 1
    assert 0 < checked < 12  # The others open with an exchange.
