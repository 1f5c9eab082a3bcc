"""Random play never lists its moves, so its choices are checked against the library's lists."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from pusoydos import Deal, Rules, sim
from pusoydos.sim.kernel import random_play
from pusoydos.sim.kernel.chance import new_rngs
from pusoydos.sim.kernel.legality import has_plain_answers, limits_on, plain_limits
from pusoydos.sim.kernel.plays import FOUR, encode
from pusoydos.sim.kernel.ruleset import ruleset
from tests.support.kernel import state_of_deal
from tests.support.strategies import dealt_in_order, house_deal, random_house_rules, random_position


def chooser(deal, fives, stream):
    rules, state = ruleset(deal.rules), state_of_deal(deal)
    hand, limits = state["hands"][deal.turn], limits_on(rules, state)
    if deal.to_beat and has_plain_answers(rules):
        assert limits == plain_limits(encode(deal.to_beat), len(deal.to_beat.cards) - 1)
    return lambda: random_play.random_move(rules, hand, limits, fives, stream)


def test_every_legal_move_is_as_likely_as_any_other_and_no_other_is_made():
    rng, [stream] = Random(1), new_rngs(1, 1)
    squares = freedom = 0
    for number in range(24):
        rules = random_house_rules(rng)
        # A deck that is only partly shuffled gives many pairs, triples and fours.
        deck = sorted(rules.deck, key=lambda card: rules.deck.index(card) + rng.gauss(0, number))
        deal = dealt_in_order(rules, deck, rng)
        if number % 2:
            deal = house_deal(rules, rng)
        fives = np.zeros(4, random_play.FIVES)
        fives["count"] = random_play.UNLISTED
        while not deal.is_over:
            moves, choose = deal.legal_moves(), chooser(deal, fives[deal.turn], stream)
            drawn = Counter(choose() for _ in range(20 * len(moves)))
            assert set(drawn) == set(map(encode, moves)), deal
            squares += sum((times - 20) ** 2 / 20 for times in drawn.values())
            freedom += len(moves) - 1
            deal = deal.play(rng.choice(moves))
    assert abs(squares - freedom) < 4 * (2 * freedom) ** 0.5


def exact_chances(deal, known):
    """The chance of each ending, as scores and moves to go, by following every move."""
    if deal.is_over:
        return {(deal.scores, 0): 1}
    key = deal.hands, deal.turn, deal.to_beat, deal.passed
    if key not in known:
        known[key], moves = Counter(), deal.legal_moves()
        for move in moves:
            for (scores, length), chance in exact_chances(deal.play(move), known).items():
                known[key][scores, length + 1] += chance / len(moves)
    return known[key]


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        (["3D 4D 5D 6D 7D 7S", "4C 5C 6H 7H 8S"], {}),
        (["4D 4C 4H 9D 9S", "5D 5C 5H 5S 8C"], {}),
        (["4D 4C 4H 9D 9S", "5D 5C 5H 5S 8C"], {"fours": True, "triples": False}),
        (["4D 4C 2H 2S", "5D 5C 5H 5S 8C"], {"bombs": "any", "last_card": True, "twos_left": True}),
    ],
    ids=["straights", "groups", "fours", "bombs"],
)
def test_endgames_end_as_often_in_each_way_as_an_exact_count_says(hands, options):
    rules = Rules(players=2, scoring="cards", **options)
    gone = [card for card in rules.deck if str(card) not in " ".join(hands).split()]
    deal = Deal.from_hands(rules, hands, leader=1, played=gone)
    result = sim.playouts(deal.view(0), 40_000, seed=1)
    seen = Counter(zip(map(tuple, result.scores.tolist()), result.moves.tolist(), strict=True))
    exact = exact_chances(deal, {})
    assert set(seen) <= set(exact)
    for ending, chance in exact.items():
        assert abs(seen[ending] - 40_000 * chance) < 5 * (40_000 * chance) ** 0.5 + 2, ending


def test_the_shorter_way_to_an_answer_gives_the_same_move():
    rng, shapes = Random(1), set()
    for seed in range(600):
        deal = random_position(random_house_rules(rng, bombs="none", last_card=False), rng)
        if not deal.to_beat or (shape := len(deal.to_beat.cards) - 1) == FOUR:
            continue
        [fives], [stream], [twin] = (
            np.zeros(1, random_play.FIVES),
            *(new_rngs(1, seed) for _ in "ab"),
        )
        fives["count"] = random_play.UNLISTED
        hand, to_beat = deal.view(deal.turn).hand_mask, encode(deal.to_beat)
        move = random_play.plain_answer(ruleset(deal.rules), hand, to_beat, shape, fives, twin)
        assert move == chooser(deal, fives, stream)()
        shapes.add(shape)
    assert len(shapes) == 4
