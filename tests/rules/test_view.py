from hypothesis import given

from pusoydos import Deal, Rules, View
from tests.support.strategies import deals_in_progress, house_deals_in_progress, randoms


@given(deals_in_progress(), randoms())
def test_a_view_moves_on_as_its_deal_does(deal, rng):
    move = rng.choice(deal.legal_moves())
    for seat in (None, *range(deal.rules.players)):
        moved, expected = deal.view(seat).after(move), deal.play(move).view(seat)
        assert (moved, moved.hand, moved.plays) == (expected, expected.hand, expected.plays)


@given(house_deals_in_progress())
def test_a_view_is_rebuilt_from_what_its_seat_was_told(deal):
    history = [(turn.seat, turn.move) for turn in deal.trick_history]
    known = {"counts": deal.counts, "turn": deal.turn, "leader": deal.leader}
    known["exchange"] = deal.exchange
    for seat in (None, *range(deal.rules.players)):
        view = deal.view(seat)
        assert View.from_history(deal.rules, history, seat=seat, hand=view.hand, **known) == view


def test_a_view_says_why_each_play_of_the_right_size_is_refused():
    def refusals(view):
        return {str(play): code for play, code in view.refusals()}

    deal = Deal.from_hands(Rules(players=2), ["5D 5S 9H", "6D 6S 4C 4H KD"])
    assert deal.view(1).sizes == (1, 2, 3, 5)
    assert refusals(deal.view(1)) == dict.fromkeys(
        ["4H", "6D", "6S", "KD", "6D 6S"], "must_include"
    )
    assert refusals(deal.view(0)) == {}
    deal = deal.play("4C").play("9H")
    assert deal.view(1).sizes == (1,)
    assert refusals(deal.view(1)) == dict.fromkeys(["4H", "6D", "6S"], "too_low")
