"""Each option by its own examples, worked out by hand."""

from collections import Counter

import pytest

from pusoydos import PASS, Deal, Debt, IllegalMove, Match, Rules
from pusoydos.rules.cards import spell


def legal(deal):
    return [str(move) for move in deal.legal_moves()]


def refusal(deal, move):
    with pytest.raises(IllegalMove) as caught:
        deal.play(move)
    return caught.value.code


def facing(hand, play, rest="3H", **options):
    """Seat 0's turn, after its one rival led `play` and kept `rest`."""
    rules = Rules(players=2, **options)
    return Deal.from_hands(rules, [hand, f"{play} {rest}"], leader=1).play(play)


def test_the_deck_holds_2808_two_pairs_and_13_bare_fours():
    ranking = Rules(fours=True).ranking
    plays = ranking.plays(ranking.mask(ranking.deck), sizes=(4,))
    assert Counter(play.kind for play in plays) == {"two_pair": 2808, "bare_four": 13}


def test_four_cards_go_by_the_higher_pair_and_a_bare_four_tops_them_but_is_no_bomb():
    rules = Rules(fours=True, bombs="any")
    rising = ["QD QC KC KH", "3D 3C KD KS", "AH AS 2H 2S", "3D 3C 3H 3S", "4D 4C 4H 4S"]
    assert all(map(rules.beats, rising[1:], rising))
    assert not any(map(rules.beats, rising, rising[1:]))
    assert not rules.beats("4D 4C 4H 4S", "2S")


def test_eighteen_cards_can_hold_1405_leads():
    rules = Rules(players=2, fours=True)
    hand = [card for card in rules.deck if card.suit == "H"] + ["6D", "7D", "7C", "8D", "9D"]
    assert len(Deal.from_hands(rules, [hand, "3D"], leader=0).legal_moves()) == 1405


def test_without_triples_a_full_house_is_still_a_play():
    rules = Rules(triples=False)
    assert rules.classify("5D 5C 5H") is None
    assert rules.classify("5D 5C 5H 9D 9C").kind == "full_house"


def test_before_a_last_card_the_only_single_lead_is_the_highest():
    deal = Deal.from_hands(Rules(players=2, last_card=True), ["4D 4C 9H KS", "5D"], leader=0)
    assert legal(deal) == ["KS", "4D 4C"]
    assert (refusal(deal, "9H"), refusal(deal, "pass")) == ("must_play_highest", "must_lead")


def test_before_a_last_card_the_highest_must_answer_if_it_can():
    deal = facing("9H KS", "5D", last_card=True)
    assert legal(deal) == ["KS"]
    assert refusal(deal, "9H") == refusal(deal, "pass") == "must_play_highest"
    assert legal(facing("9H KS", "AD", last_card=True)) == ["pass"]
    assert refusal(facing("4H KS", "5D", last_card=True), "4H") == "too_low"


def test_the_last_card_rule_spares_the_opening_and_looks_only_at_the_next_seat():
    rules = Rules(players=3, last_card=True)
    assert legal(Deal.from_hands(rules, ["3D KS", "5D", "6D 7D"])) == ["3D"]
    deal = Deal.from_hands(rules, ["9H 10H KS", "3D 4D", "5D 6D 7D"], leader=1)
    assert legal(deal.play("3D")) == ["5D", "6D", "7D", "pass"]
    assert legal(deal.play("3D").play("5D")) == ["KS"]


@pytest.mark.parametrize(
    ("bombs", "answered"),
    [("none", []), ("twos", ["2S"]), ("any", ["2S", "AS", "2H 2S"])],
)
def test_what_a_bomb_answers(bombs, answered):
    deals = {play: facing("7D 7C 7H 7S 3C", play, bombs=bombs) for play in ("2S", "AS", "2H 2S")}
    assert [play for play, deal in deals.items() if deal.legal_moves() != [PASS]] == answered


def test_a_bomb_is_then_the_play_to_beat():
    deal = facing("7D 7C 7H 7S 3C 4C", "2S", "3H 4H 5H 6H 8D 8C 8H 8S", bombs="twos")
    assert legal(deal.play("7D 7C 7H 7S 3C"))[-2:] == ["6H 8D 8C 8H 8S", "pass"]


def test_both_doublings_multiply_the_cards_left():
    rules = Rules(players=3, scoring="cards", twos_finish=True, twos_left=True)
    deal = Deal.from_hands(rules, ["2D 2C", "2S 5D 6D", "7D"], leader=0).play("2D 2C")
    assert deal.scores == deal.view(None).scores == (28, -24, -4)
    assert deal.debts == (None, Debt(3, 1, 2, 1), Debt(1, 1, 2, 0))


@pytest.mark.parametrize(("left", "pays"), [(9, 9), (13, 26), (17, 51), (18, 54)])
def test_with_17_cards_a_payment_triples_from_17(left, pays):
    rules = Rules(players=2, hand_size=17, scoring="cards")
    deal = Deal.from_hands(rules, ["3D", rules.deck[1 : 1 + left]]).play("3D")
    assert deal.scores == (pays, -pays)


@pytest.mark.parametrize("seed", range(30))
def test_the_spare_card_goes_to_the_holder_of_the_lowest_of_the_rest(seed):
    rules = Rules(players=3, hand_size=17)
    hidden = Deal.shuffled(rules, seed)
    dealt = Deal.shuffled(rules.replace(spare_card="lowest"), seed)
    assert hidden.counts == (17, 17, 17)
    assert dealt.counts == tuple(17 + (seat == hidden.turn) for seat in range(3))


def test_the_winner_gives_back_any_card_and_then_the_lowest_opens():
    rules = Rules(players=2, exchange=True)
    deal = Deal.from_hands(rules, ["4D 5D 9H", "3D 6C 2S"], tribute=(1, 0))
    assert (deal.turn, legal(deal)) == (0, ["4D", "5D", "9H", "2S"])
    assert refusal(deal, "pass") == refusal(deal, "4D 5D") == "must_give_back"
    after = deal.play("4D")
    assert (after.turn, legal(after), after.played) == (1, ["3D"], ())
    assert list(map(spell, after.hands)) == ["5D 9H 2S", "3D 4D 6C"]
    assert after.dealt == deal.play("2S").hands == deal.dealt
    assert after.at(0) == deal


def won_by(rules, hands, winner):
    return Deal.from_hands(rules, hands, leader=winner).play(hands[winner])


def test_of_several_losers_the_first_clockwise_from_the_winner_pays():
    rules = Rules(exchange=True)
    assert Match(rules).next_deal().tribute is None
    match = Match(rules).add(won_by(rules, ["3D 4D 5D", "6D", "7D 8D", "9D 10D JD"], 1))
    assert match.next_deal().tribute == (3, 1)


def match_of(rules, *winners):
    match = Match(rules)
    for winner in winners:
        match = match.add(won_by(rules, ["3D", "4D", "5D"], winner))
    return match


def test_a_match_of_so_many_deals_goes_on_while_the_top_is_tied():
    rules = Rules(players=3, scoring="winner", match_deals=4, wins_needed=1)
    assert not match_of(rules, 0, 0, 0).is_over
    assert match_of(rules, 0, 0, 0, 1).winner == 0
    tied = match_of(rules, 0, 1, 0, 1)
    assert (tied.is_over, tied.tiebreak) == (False, True)
    assert not match_of(rules, 0, 1, 0, 1, 2).is_over
    assert match_of(rules, 0, 1, 0, 1, 2, 1).winner == 1


def test_a_match_to_a_loss_is_won_by_the_highest_total():
    rules = Rules(players=3, scoring="winner", match_loss=3)
    assert not match_of(rules, 0, 0).is_over
    assert match_of(rules, 0, 0, 1).winner == 0
    rules = rules.replace(match_loss=4)
    assert match_of(rules, 0, 1, 0, 1).tiebreak
    assert match_of(rules, 0, 1, 0, 1, 2, 2, 2).winner == 2


@pytest.mark.parametrize(
    "options",
    [
        {"hand_size": 17, "players": 4},
        {"twos_finish": True, "scoring": "places"},
        {"twos_left": True, "scoring": "places"},
        {"match_deals": 5, "match_loss": 20},
        {"play_on": True, "scoring": "cards"},
    ],
)
def test_a_mix_that_cannot_be_played_is_refused_naming_both_options(options):
    with pytest.raises(ValueError, match="".join(f"(?=.*{option})" for option in options)):
        Rules(**options)
