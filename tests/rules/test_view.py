from hypothesis import given

from pusoydos import View
from tests.support.strategies import deals_in_progress, randoms


@given(deals_in_progress(), randoms())
def test_a_view_moves_on_as_its_deal_does(deal, rng):
    move = rng.choice(deal.legal_moves())
    for seat in (None, *range(deal.rules.players)):
        moved, expected = deal.view(seat).after(move), deal.play(move).view(seat)
        assert (moved, moved.hand, moved.plays) == (expected, expected.hand, expected.plays)


@given(deals_in_progress())
def test_a_view_is_rebuilt_from_what_its_seat_was_told(deal):
    history = [(turn.seat, turn.move) for turn in deal.history]
    known = {"counts": deal.counts, "turn": deal.turn, "leader": deal.leader}
    for seat in (None, *range(deal.rules.players)):
        view = deal.view(seat)
        assert View.from_history(deal.rules, history, seat=seat, hand=view.hand, **known) == view
