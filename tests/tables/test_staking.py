"""Who a deal moves chips for."""

import pytest

from pusoydos.protocol import Configure, MakeMove, Ready, Refused, Start
from pusoydos.tables.commands import Join, Leave, ServerGone
from tests.support.tabletop import Tabletop, started


def after_a_match(**asked):
    top = started(options={"wins_needed": 1}, **asked)
    top.finish_deal()
    return top, top.paid


def second_quick_deal_without_a():
    top = Tabletop("quick", "ab", stake=100)
    top.wait(8)
    top.finish_deal()
    top.connect("a", False)
    top.wait(15)
    assert (top.table.deal_number, top.table.deal.history) == (2, ())
    return top


def until_seat_has_moved(top, seat):
    while all(turn.seat != seat for turn in top.table.deal.history):
        top.wake() if top.table.deal.turn == seat else top.move()


def test_going_back_during_the_countdown_gives_up_the_seat():
    top = Tabletop("quick", "ab")
    top.connect("a", False)
    top.wait(8)
    assert (top.table.phase, top.table.seat(0).guest) == ("playing", None)


def test_a_restart_during_the_countdown_costs_nobody_their_seat():
    top = Tabletop("quick")
    top.do(ServerGone("one"))
    top.wait(8)
    top.connect("a")
    assert top.state("a")["seats"][0]["staked"]


def test_a_guest_who_connects_before_their_first_move_is_staked():
    top = second_quick_deal_without_a()
    assert top.state("b")["seats"][0]["staked"] is None
    before = top.paid["a"]
    top.connect("a")
    top.connect("a", False)
    top.finish_deal()
    assert top.paid["a"] == before + 100 * top.table.deal.scores[0]


def test_a_bot_plays_a_missed_quick_deal_through_for_the_house():
    top = second_quick_deal_without_a()
    before = top.paid["a"]
    until_seat_has_moved(top, 0)
    top.connect("a")
    while top.table.deal.turn != 0:
        top.move()
    state = top.state("a")
    assert (state["legal"], state["seats"][0]["on_house"]) == ([], True)
    assert top.refusal("a", MakeMove(top.table.step, [])) == "not_allowed"
    top.finish_deal()
    seat = top.state("a")["seats"][0]
    assert (top.paid["a"], seat["chips"], seat["paid"]) == (before, before, 0)
    top.wait(15)
    assert top.state("a")["seats"][0]["staked"]


def test_a_friend_who_has_closed_the_tab_is_not_staked_in_the_rematch():
    top, before = after_a_match()
    top.connect("b", False)
    top.say("a", Start())
    until_seat_has_moved(top, 1)
    assert not top.state("a")["table"]["for_chips"]
    top.finish_deal()
    assert top.paid == before


def test_a_stake_raised_behind_a_friends_back_binds_them_only_from_the_next_deal():
    top, before = after_a_match(stake=1)
    top.connect("b", False)
    top.say("a", Configure(stake=100, options={"wins_needed": 2}))
    top.say("a", Start())
    top.connect("b")
    top.finish_deal()
    assert top.paid == before
    top.wait(15)
    top.finish_deal()
    assert top.paid["b"] == before["b"] + 100 * top.table.deal.scores[1]


def test_a_friend_who_leaves_and_sits_again_is_staked_once_they_have_seen_the_table():
    top, _ = after_a_match(stake=1)
    top.connect("b", False)
    top.say("a", Configure(stake=100, options={"wins_needed": 2}))
    top.say("a", Start())
    top.do(Leave("b"))
    top.connect("b")
    top.do(Join("b", "B"))
    top.finish_deal()
    top.wait(15)
    assert top.state("b")["seats"][1]["staked"]


def test_the_house_pays_nothing_for_a_friend_who_returns_in_mid_deal():
    top = started(stake=100, options={"wins_needed": 5})
    top.finish_deal()
    before = top.paid
    top.connect("b", False)
    top.wait(15)
    until_seat_has_moved(top, 1)
    top.connect("b")
    assert not top.state("b")["seats"][1]["on_house"]
    top.finish_deal()
    assert top.paid == before
    assert [seat["chips"] for seat in top.state("a")["seats"]] == [before["a"], before["b"]]


def test_leaving_only_if_free_is_refused_once_the_next_deal_has_begun():
    top = started("abc")
    top.finish_deal()
    for guest in "abc":
        top.say(guest, Ready())
    with pytest.raises(Refused, match="staked"):
        top.do(Leave("a", if_free=True))
    top.finish_deal()
    top.do(Leave("a", if_free=True))
    assert top.table.seat_of("a") is None
    assert not top.state("b")["table"]["next_for_chips"]


def test_a_player_who_has_gone_is_not_shown_as_covered():
    top = started()
    top.do(Leave("b"))
    seat = top.state("a")["seats"][1]
    assert (seat["left"], seat["covered"], seat["staked"]) == (True, False, True)
