from collections import Counter
from math import exp
from random import Random

import numpy as np
import pytest

from pusoydos import Deal, Rules, bots
from pusoydos.bots.master.judgement import known
from pusoydos.bots.master.packing import shipped_reader
from pusoydos.sim.features.traits import WORD, traits_of
from pusoydos.sim.kernel.chance import new_rngs
from pusoydos.sim.kernel.hidden import redeal
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.master.choice import new_search
from pusoydos.sim.master.network import SCORE_UNIT
from pusoydos.sim.master.reading import read, reshuffle
from tests.support import every_deal
from tests.support.strategies import random_house_rules, small_endgame


def traits(rules, hand):
    words = traits_of(ruleset(rules), hand)
    return [bit for bit in range(2 * WORD) if words[bit // WORD] >> bit % WORD & 1]


def guesses(view, count, odds=None):
    (rules, state, clues), playouts, [rng] = known(view), new_search().playouts, new_rngs(1, 1)
    read(rules, state, clues, shipped_reader(), playouts.reading, playouts.signals)
    if odds is not None:
        playouts.reading["odds"] = odds
    redeal(rules, state, view.turn, rng)
    for _ in range(count):
        reshuffle(rules, state, playouts.reading, rng)
        yield tuple(state["hands"][: view.rules.players].tolist())


def masks(deal):
    return tuple(map(deal.rules.ranking.mask, deal.hands))


def test_a_hands_traits_are_those_of_the_table():
    rules = Rules()
    hand = rules.ranking.mask(rules.sort("3C 4S 5H 6D 7C 9C 9S JH 2S"))
    in_a_straight, pair_of_nines, loose, two_of_spades = [1, 5, 9, 13, 17, 49], 26, 32, 59
    first = sorted([*in_a_straight, pair_of_nines, loose, two_of_spades])
    second = [26, 27, 33, 48, 52, 62]
    assert traits(rules, hand) == first + [WORD + bit for bit in second]


def test_every_guess_fits_what_the_seat_knows():
    rng = Random(4)
    for _ in range(120):
        deal = small_endgame(random_house_rules(rng), rng)
        view = deal.view(deal.turn)
        if not deal.is_over and every_deal.count_deals(view) <= 100:
            assert set(guesses(view, 40)) <= set(map(masks, every_deal.fitting(view))), deal


def test_guesses_come_as_often_as_their_odds_say():
    rules, hands = Rules(players=3), ["3D 4D", "5C 9C", "9S"]
    gone = [card for card in rules.deck if card not in rules.sort(" ".join([*hands, "KD"]))]
    view = Deal.from_hands(rules, hands, leader=0, played=gone).view(0)
    odds = np.random.default_rng(1).integers(-SCORE_UNIT // 2, SCORE_UNIT // 2, (4, 2 * WORD))
    weights = {
        layout: exp(sum(odds[s, traits(rules, layout[s])].sum() for s in (1, 2)) / SCORE_UNIT)
        for layout in map(masks, every_deal.fitting(view))
    }
    assert max(weights.values()) > 5 * min(weights.values())
    seen = Counter(guesses(view, 20_000, odds))
    for layout, weight in weights.items():
        assert seen[layout] / 20_000 == pytest.approx(weight / sum(weights.values()), abs=0.015)


def test_the_shipped_reader_places_cards_better_than_chance_against_a_bot_it_never_met():
    bot, right = bots.create("medium", seed=1), Counter()
    for seed in range(60):
        deal = Deal.shuffled(Rules(), seed)
        while min(deal.counts) > 4:
            deal = deal.play(bot.choose(deal.view(deal.turn)))
        for name, odds in [] if deal.is_over else [("read", None), ("blind", 0)]:
            for guess in guesses(deal.view(deal.turn), 30, odds):
                pairs = zip(guess, masks(deal), strict=True)
                right[name] += sum((one & true).bit_count() for one, true in pairs)
                right[name] -= deal.counts[deal.turn]
    assert right["read"] > 1.02 * right["blind"]
