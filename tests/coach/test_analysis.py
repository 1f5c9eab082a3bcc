from random import Random

import pytest

from pusoydos import Deal, Rules, View, coach


def test_every_legal_move_is_listed_best_first_and_repeatably():
    view = View.from_position(Rules(), "5D 5S 9H JC KD KS 2H", [7, 3, 9, 2], played="3D 3C")
    lines = coach.analyse(view)
    assert sorted(str(line.move) for line in lines) == sorted(map(str, view.legal_moves()))
    assert [line.stakes for line in lines] == sorted((line.stakes for line in lines), reverse=True)
    assert all(-3 <= line.stakes <= 3 and line.margin > 0 and 0 <= line.wins <= 1 for line in lines)
    assert [bool(line.reason) for line in lines] == [True] + [False] * (len(lines) - 1)
    assert lines == coach.analyse(view) != coach.analyse(view, seed=1)


@pytest.mark.parametrize("scoring", ["places", "cards"])
def test_figures_agree_with_an_ending_worked_out_by_hand(scoring):
    # The rival's last card is one of the 50 unseen. It beats 9H in 24 of them and KH in 9.
    view = View.from_position(Rules(players=2, scoring=scoring), "9H KH", [2, 1])
    high, low = coach.analyse(view, effort=2)
    assert (str(high.move), str(low.move)) == ("KH", "9H")
    for line, beaten_by in ((high, 9), (low, 24)):
        wins = 1 - beaten_by / 50
        assert line.wins == pytest.approx(wins, abs=0.03)
        assert line.stakes == pytest.approx(2 * wins - 1, abs=2 * line.margin)
        assert line.margin < 0.04


def test_a_proved_win_comes_first_and_is_exact():
    view = View.from_position(Rules(), "4D 2S", [2, 1, 5, 5])
    sure, other = coach.analyse(view)
    assert (str(sure.move), sure.stakes, sure.margin, sure.wins, sure.sure) == ("2S", 3, 0, 1, True)
    assert (sure.reason.code, other.sure) == ("sure.run", False)


def test_going_out_next_counts_once_a_seat_is_out():
    view = View.from_position(Rules(play_on=True), "4D 2S", [2, 1, 0, 5])
    best = coach.analyse(view)[0]
    assert (best.stakes, best.wins) == (1, 1)


def test_hidden_cards_change_nothing():
    deal = Deal.shuffled(Rules(players=2), 3)
    for _ in range(6):
        deal = deal.play(deal.legal_moves()[0])
    other = Deal.from_view(deal.view(deal.turn), Random(1))
    assert other.hands != deal.hands
    assert coach.analyse(other.view(deal.turn)) == coach.analyse(deal.view(deal.turn))


def test_a_seat_that_is_not_on_turn_is_refused():
    deal = Deal.shuffled(Rules(), 0, leader=0)
    with pytest.raises(ValueError, match="seat 0 is on turn"):
        coach.analyse(deal.view(1))
