from functools import cache
from random import Random

import pytest

from pusoydos import PASS, Deal, Rules, bots
from pusoydos.bots.way_out import sure_way_out
from tests.support.strategies import play_randomly, random_house_rules, random_rules


def way_out(view):
    return sure_way_out(view, view.legal_moves())


def endgames(count, some_rules=random_rules):
    """Positions in which a few cards are left, so that many of them hold a way out."""
    rng = Random(3)
    for _ in range(count):
        rules = some_rules(rng)
        ranks = rng.sample(range(13), rng.choice([8, 13]))
        pool = [card for number, card in enumerate(rules.deck) if number // 4 in ranks]
        rng.shuffle(pool)
        hands = [[pool.pop() for _ in range(rng.randint(1, 7))] for _ in range(rules.players)]
        live = {card for hand in hands for card in hand} | set(pool[:3])
        gone = [card for card in rules.deck if card not in live]
        deal = Deal.from_hands(rules, hands, rng.choice([None, 0]), gone)
        deal = play_randomly(deal, rng, rng.choice([0, 0, 1, 2, 3]))
        if not deal.is_over:
            yield deal


def winning_first_moves(view):
    """By trying every order of plays against every play among the unseen cards."""
    unseen = view.unseen
    if view.leader is None:  # The lowest card dealt opens, so nobody holds a lower one.
        lowest = (view.history[0].move.cards if view.history else view.hand)[0]
        unseen = [card for card in unseen if view.rules.beats(card, lowest)]
    theirs = view.rules.plays(unseen)
    rivals = {seat: count for seat, count in enumerate(view.counts) if seat != view.seat}

    following = next(filter(None, view.counts[view.seat + 1 :] + view.counts))

    def goes_out(play, cards, seats):
        if play.mask == cards:
            return True
        most = max((rivals[seat] for seat in seats), default=0)
        if any(other.beats(play) and len(other.cards) <= most for other in theirs):
            return False
        return leads_out(cards ^ play.mask)

    @cache
    def leads_out(cards):
        leads = [play for play in view.plays if not play.mask & ~cards]
        if view.rules.last_card and following == 1:
            leads = [play for play in leads if len(play.cards) > 1 or 2 * play.mask > cards]
        return any(goes_out(play, cards, rivals) for play in leads)

    hand = view.rules.ranking.mask(view.hand)
    in_trick = set(rivals) - set(view.passed if view.rules.pass_locks else ())
    return {m for m in view.legal_moves() if m is not PASS and goes_out(m, hand, in_trick)}


@pytest.mark.parametrize("some_rules", [random_rules, random_house_rules])
def test_every_way_out_is_found_and_no_false_one(some_rules):
    found = 0
    for deal in endgames(800, some_rules):
        view = deal.view(deal.turn)
        expected = winning_first_moves(view)
        sure = {move for move in view.legal_moves() if sure_way_out(view, [move])}
        # The last-card rule can show what a rival lacks, which the brute force does not follow.
        assert sure >= expected if view.rules.last_card and view.history else sure == expected, deal
        assert bool(way_out(view)) == bool(sure)
        found += bool(expected)
    assert found > 100


@pytest.mark.parametrize("follow", ["the run", "medium", "hard", "master"])
def test_nobody_gets_to_answer_on_a_sure_way_out(follow):
    bot = None if follow == "the run" else bots.create(follow, seed=1)
    for deal in endgames(400, random_house_rules):
        seat = deal.turn
        run = list(way_out(deal.view(seat)) or ())
        while run and deal.counts[seat]:
            if deal.turn != seat:
                assert deal.legal_moves() == [PASS]
                deal = deal.play(PASS)
            else:
                deal = deal.play(bot.choose(deal.view(seat)) if bot else run.pop(0))
        assert not run or not deal.counts[seat]


def test_the_play_that_can_be_beaten_is_kept_for_last():
    deal = Deal.from_hands(Rules(players=2), ["3D 2H 2S", "9C 9S KD"], leader=0)
    assert [str(play) for play in way_out(deal.view(0))] == ["2H 2S", "3D"]


def test_a_run_ends_on_twos_where_they_pay():
    rules, hands = Rules(players=2, scoring="winner"), ["AS 2H 2S", "9C 9S KD"]
    for pays, run in ((False, ["2H 2S", "AS"]), (True, ["AS", "2H 2S"])):
        deal = Deal.from_hands(rules.replace(twos_finish=pays), hands, leader=0, played="2D 2C")
        assert [str(play) for play in way_out(deal.view(0))] == run


def test_a_two_is_not_safe_from_a_rival_with_cards_enough_for_a_bomb():
    rules = Rules(players=2, bombs="twos")
    assert way_out(Deal.from_hands(rules, ["3D 2S", "5C 6C 9C 9S"], leader=0).view(0))
    assert not way_out(Deal.from_hands(rules, ["3D 2S", "5C 6C 9C 9S KD"], leader=0).view(0))


def test_a_card_that_was_never_dealt_still_counts_as_unseen():
    hands = ["3D 2H", "9C KD"]
    assert way_out(Deal.from_hands(Rules(players=2), hands, leader=0).view(0)) is None
    assert way_out(Deal.from_hands(Rules(players=2), hands, leader=0, played="2S").view(0))


@pytest.mark.parametrize("level", ["medium", "hard", "master"])
def test_the_highest_card_left_is_led_before_a_pair_that_can_be_beaten(level):
    rules, hands = Rules(players=2), ["10D 10H QS", "JD JH"]
    gone = [card for card in rules.deck if card not in rules.sort(" ".join(hands))]
    deal = Deal.from_hands(rules, hands, leader=0, played=gone)
    assert str(bots.create(level, seed=1).choose(deal.view(0))) == "QS"
