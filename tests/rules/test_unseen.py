from random import Random

from pusoydos import Deal, Rules
from pusoydos.rules.unseen import Rivals, strongest_play
from tests.support.strategies import random_house_rules


def test_the_strongest_play_is_as_strong_as_the_last_of_all_those_listed():
    rng, kinds = Random(1), set()
    for _ in range(600):
        rules = random_house_rules(rng)
        ranks = rng.sample(range(13), rng.choice([6, 13]))
        pool = [card for number, card in enumerate(rules.deck) if number // 4 in ranks]
        cards = rng.sample(pool, rng.randint(1, 20))
        listed = {len(play.cards): play for play in rules.plays(cards)}
        for size in rules.ranking.sizes:
            found = strongest_play(rules.ranking, rules.ranking.mask(cards), size)
            assert (found is None) == (size not in listed)
            if found:
                assert (len(found.cards), found.strength) == (size, listed[size].strength)
                assert set(found.cards) <= set(cards)
                kinds.add(found.kind)
    assert len(kinds) == 10


def test_every_answer_has_one_of_the_sizes_that_are_searched():
    rng = Random(2)
    for _ in range(20):
        rules = random_house_rules(rng)
        plays = rules.plays(rng.sample(rules.deck[-24:], 11))
        for play in plays:
            sizes = {len(other.cards) for other in plays if other.beats(play)}
            assert sizes <= set(rules.ranking.sizes_against(play))


def test_a_locked_out_seat_could_answer_only_in_a_later_trick():
    hands = ["5D 5C 3D", "9D 9C KD", "6D", "7D 7C 8D"]
    deal = Deal.from_hands(Rules(), hands, leader=0).play("5D 5C").play("pass").play("pass")
    rivals, pair = Rivals(deal.view(3)), Rules().classify("7D 7C")
    assert (rivals.seats, rivals.in_trick) == ([0, 1, 2], [0])
    assert not rivals.could_answer(pair)  # Seat 0 has one card left.
    assert rivals.could_answer(pair, in_a_later_trick=True)
