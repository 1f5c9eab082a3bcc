from random import Random

from pusoydos.sim.kernel.answers import answers, can_answer
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.ruleset import ruleset
from tests.support.strategies import random_house_rules


def test_a_play_answers_another_just_when_the_library_says_so():
    rng = Random(1)
    for _ in range(30):
        rules = random_house_rules(rng)
        every = rules.plays(rng.sample(rules.deck[-28:], 18))
        small = [play for play in every if len(play.cards) < 5]
        plays = [*rng.sample(every, 12), *rng.sample(small, 12), *every[14:18], *every[-2:]]
        for play in plays:
            for other in plays:
                found = answers(ruleset(rules), encode(play), encode(other))
                assert found == play.beats(other), (play, other)


def test_cards_can_beat_a_play_only_if_one_of_their_plays_does():
    rng = Random(1)
    for _ in range(400):
        rules = random_house_rules(rng)
        deck = rng.sample(rules.deck, 52)
        cards = deck[13 : 13 + rng.randint(0, 22)]
        theirs, mask = rules.plays(cards), rules.ranking.mask(cards)
        own = rules.plays(deck[:13])
        for play in (*rng.sample(own, 8), own[-1], *theirs[-3:]):
            expected = any(other.beats(play) for other in theirs)
            assert can_answer(ruleset(rules), mask, encode(play)) == expected, (rules, cards, play)
