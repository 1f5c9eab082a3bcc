"""What the host of a private table may do, and who the host is."""

import pytest

from pusoydos.protocol import (
    Admit,
    Configure,
    Cover,
    FreeSeat,
    HandOver,
    MakeMove,
    Pause,
    Ready,
    Refused,
    Resume,
    Start,
)
from pusoydos.tables.commands import Join, Leave, Presence
from pusoydos.tables.messages import reaction_message
from tests.support.tabletop import Tabletop, started


def until_turn_of(top, guest):
    while top.on_turn != guest:
        top.move()


def seat_program(top, guest="p"):
    top.do(Presence(guest, "one", True, guest.upper(), is_program=True))
    top.do(Join(guest, guest.upper(), is_program=True, or_queue=True))


@pytest.mark.parametrize("message", [Pause(), Resume(), Cover(0), HandOver(0, "X"), Admit("X")])
def test_only_the_host_of_a_private_table_has_these_powers(message):
    assert started().refusal("b", message) == "not_host"
    assert Tabletop("quick", "abcd").refusal("a", message) == "not_host"


def test_a_pause_stops_moves_timers_and_bots_and_resuming_gives_a_whole_turn():
    top = Tabletop("private", "ab")
    top.say("a", Start())
    until_turn_of(top, "b")
    top.wait(20)
    top.say("a", Pause())
    step, state = top.table.step, top.state("b")
    assert (state["paused"], state["legal"], state["seconds_left"]) == (True, [], None)
    assert top.refusal("b", MakeMove(step, [])) == "paused"
    top.connect("b", False)
    top.wait(3600)
    top.say("a", Resume())
    assert (top.table.step, top.state("a")["seconds_left"]) == (step, 30)
    top.move()
    top.say("a", Pause())
    top.wait(3600)
    assert (top.table.step, top.table.seat(top.table.deal.turn).bot) == (step + 1, "medium")


def test_a_pause_holds_the_next_deal_and_outlasts_no_host():
    top = started()
    top.finish_deal()
    top.say("a", Pause())
    top.say("a", Ready())
    top.say("b", Ready())
    top.connect("a", False)
    top.wait(60)
    assert top.table.phase == "deal_over"
    top.say("b", Resume())
    assert top.table.phase == "playing"


def test_with_no_timer_the_table_waits_until_the_host_lets_a_bot_cover():
    top = started(turn_seconds=0)
    until_turn_of(top, "b")
    assert top.refusal("a", Cover(1)) == "not_allowed"
    step = top.table.step
    top.connect("b", False)
    top.wait(3600)
    seat = top.state("a")["seats"][1]
    assert (top.table.step, seat["absent"], seat["covered"]) == (step, True, False)
    top.say("a", Cover(1))
    top.wait(1)
    assert top.table.authors[step:] == "b"
    top.connect("b")
    assert not top.seat("b").covered


def test_programs_on_their_own_do_not_wait_for_a_host_to_cover():
    top = Tabletop("private", options={"players": 3}, turn_seconds=0)
    seat_program(top, "p")
    seat_program(top, "q")
    top.say("a", Start())
    top.do(Leave("a"))
    top.connect("q", False)
    top.wait(45)
    assert top.seat("q").covered


def test_a_relative_in_another_browser_is_handed_their_seat_and_cards():
    top = started(stake=7, turn_seconds=0)
    top.move()
    top.move()
    top.do(Presence("x", "one", True, "B"))
    top.do(Join("x", "B", or_queue=True))
    assert top.refusal("a", HandOver(1, "B (2)")) == "not_allowed"
    hand = top.state("b")["hand"]
    top.connect("b", False)
    assert top.refusal("a", HandOver(1, "Nobody")) == "not_allowed"
    top.say("a", HandOver(1, "B (2)"))
    state = top.state("x")
    assert (state["seat"], state["hand"], state["seats"][1]["name"]) == (1, hand, "B")
    assert top.table.seat_of("b") is None
    top.finish_deal()
    assert not top.paid
    top.wait(15)
    assert top.state("x")["seats"][1]["staked"]


@pytest.mark.parametrize("finished", [False, True])
def test_a_seat_handed_over_is_marked_only_while_the_result_is_its_last_holders(finished):
    top = started(turn_seconds=0)
    top.queue("x")
    if finished:
        top.finish_deal()
    top.connect("b", False)
    top.say("a", HandOver(1, "X"))
    assert ["just_seated" in seat for seat in top.state("a")["seats"]] == [False, finished]
    top.wait(15)
    assert "just_seated" not in top.state("a")["seats"][1]


@pytest.mark.parametrize(("program", "host"), [(False, 0), (True, 1)])
def test_the_owners_seat_takes_the_role_with_it_but_not_to_a_program(program, host):
    top = Tabletop("private", "ab", options={"players": 2})
    seat_program(top, "x") if program else top.queue("x")
    top.connect("a", False)
    top.wait(45)
    top.say("b", HandOver(0, "X"))
    assert (top.table.seat_of("x"), top.table.host) == (0, host)


def test_a_program_is_host_only_while_no_person_is_seated():
    top = Tabletop("private")
    seat_program(top)
    top.connect("a", False)
    top.wait(60)
    assert top.table.host == 0
    top.do(Join("c", "C"))
    top.do(Leave("a"))
    assert top.table.host == 2
    top.do(Leave("c"))
    assert top.table.host == 1
    top.do(Join("d", "D"))
    assert top.table.host == top.table.seat_of("d")


def test_a_freed_guest_stays_out_until_admitted():
    top = Tabletop("private", "ab")
    top.say("a", FreeSeat(1))
    with pytest.raises(Refused, match="freed"):
        top.do(Join("b", "B", or_queue=True))
    state = top.state("b")
    assert (state["freed"], state["unseated"]) == (True, "freed")
    assert state["visitors"] == [{"name": "B", "freed": True}]
    assert reaction_message(top.table, "b", "naku") is None
    top.say("a", Admit("B"))
    top.do(Join("b", "B"))
    assert top.state("b")["seat"] == 1


def test_a_stand_ins_changes_are_announced_until_the_match_starts():
    def marks():
        info = top.state("a")["table"]
        return info["stand_in"], info["changed_by"]

    top = Tabletop("private", "ab")
    top.say("a", Configure(stake=2))
    assert marks() == (False, None)
    top.connect("a", False)
    top.wait(45)
    top.say("b", Configure(stake=50))
    assert marks() == (True, 1)
    assert top.state("b")["table"]["owner"] == 0
    top.connect("a")
    assert marks() == (False, 1)
    assert "owner" not in top.state("b")["table"]
    top.say("a", Start())
    assert marks() == (False, None)
