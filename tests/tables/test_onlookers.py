"""Watching, queueing and being dealt in."""

import json

import pytest

from pusoydos.protocol import Configure, Ready, Refused, Start
from pusoydos.tables.commands import Join, Leave, Presence, Rename, StepBack
from pusoydos.tables.messages import MAX_VISITORS, reaction_message
from pusoydos.tables.onlookers import MAX_QUEUE, PLACE_KEPT_SECONDS
from tests.support.tabletop import Tabletop, started


def guests(top):
    return [seat and seat.guest for seat in top.table.seats]


def test_the_queue_takes_a_leavers_seat_before_a_bots_and_keeps_its_tally():
    top = Tabletop("private", "ab")
    top.say("a", Start())
    top.queue("x", "y")
    top.do(Leave("b"))
    state = top.state("y")
    assert (state["waiting"], state["position"], state["hand"]) == (["X", "Y"], 2, [])
    assert [seat["replaced_by"] for seat in state["seats"]] == [None, "X", "Y", None]
    top.finish_deal()
    totals = top.state("a")["totals"]
    top.say("a", Ready())
    assert guests(top) == ["a", "x", "y", None]
    state = top.state("x")
    assert (state["totals"], state["waiting"], len(state["hand"])) == (totals, [], 13)


def test_a_newcomer_is_staked_from_their_own_first_deal():
    top = started(stake=7)
    top.queue("x")
    top.do(Leave("b"))
    top.finish_deal()
    first = top.table.deal.scores[1]
    top.wait(15)
    assert top.state("x")["seats"][1]["chips"] == 0
    top.finish_deal()
    assert (top.paid["b"], top.paid["x"]) == (7 * first, 7 * top.table.deal.scores[1])


def test_someone_who_is_not_connected_is_passed_over_and_in_time_loses_their_place():
    top = Tabletop("private", options={"players": 2, "wins_needed": 9}, turn_seconds=0)
    top.say("a", Start())
    top.queue("x")
    top.connect("x", False)
    top.finish_deal()
    top.wait(15)
    assert (guests(top), top.state("a")["waiting"]) == (["a", None], ["X"])
    top.wait(PLACE_KEPT_SECONDS)
    top.finish_deal()
    top.wait(15)
    assert top.state("a")["waiting"] == []


def test_queueing_twice_keeps_a_place_and_stepping_back_gives_it_up():
    top = started()
    top.queue("x", "y", "x")
    assert top.state("a")["waiting"] == ["X", "Y"]
    top.do(StepBack("x"))
    state = top.state("a")
    assert (state["waiting"], state["onlookers"]) == (["Y"], 2)
    assert state["visitors"] == [{"name": "X", "freed": False}]


def test_the_queue_and_the_names_in_a_state_have_limits():
    top = started()
    top.queue(*(f"q{number}" for number in range(MAX_QUEUE)))
    with pytest.raises(Refused, match="already waiting"):
        top.queue("late")
    for number in range(MAX_VISITORS):
        top.connect(f"v{number}")
    state = top.state("a")
    assert len(state["visitors"]) == MAX_VISITORS
    assert state["onlookers"] == MAX_QUEUE + 1 + MAX_VISITORS
    with pytest.raises(Refused, match="nobody can wait"):
        Tabletop("practice").queue("x")


@pytest.mark.parametrize("loser_leaves", [False, True])
def test_the_loser_makes_way_only_if_the_host_chose_that(loser_leaves):
    top = started("abc", options={"wins_needed": 1, "play_on": True})
    top.queue("x", "y")
    top.say("a", Configure(loser_leaves=loser_leaves))
    top.finish_deal()
    loser = "abc"[top.table.deal.places.index(3)]
    for guest in sorted("abc", key=lambda guest: guest != loser):
        top.say(guest, Ready())
    state = top.state(loser)
    assert state["phase"] == "playing"
    if loser_leaves:
        assert "".join(guests(top)) == "abc".replace(loser, "x")
        assert (state["waiting"], state["unseated"]) == (["Y", loser.upper()], "lost")
    else:
        assert (guests(top), state["waiting"]) == (["a", "b", "c"], ["X", "Y"])


def test_a_table_that_everyone_leaves_goes_on_for_its_queue():
    top = started(options={"wins_needed": 1})
    top.queue("x")
    top.do(Leave("a"))
    top.do(Leave("b"))
    top.wait(200)
    assert (top.table.phase, guests(top), top.table.host) == ("waiting", ["x", None], 0)


def test_an_onlooker_reacts_by_name():
    top = started()
    top.connect("x")
    assert json.loads(reaction_message(top.table, "x", "naku")) == {
        "type": "reaction",
        "seat": None,
        "reaction": "naku",
        "name": "X",
    }


@pytest.mark.parametrize(
    "alike", ["Lito", "lito", "LITO", "L ito", "Lit0", "Lit\u043e", "Líto", "Li\u200dto"]
)
def test_names_that_read_the_same_are_told_apart(alike):
    top = Tabletop("private")
    top.do(Rename("a", "Lito"))
    top.do(Join("b", alike))
    top.do(Presence("x", "one", True, f"{alike} (2)"))
    state = top.state("a")
    assert [seat["name"] for seat in state["seats"][:2]] == ["Lito", f"{alike} (2)"]
    assert state["visitors"][0]["name"] == f"{alike} (2) (2)"
    top.do(Rename("b", "Lita"))
    assert top.state("a")["seats"][1]["name"] == "Lita"
