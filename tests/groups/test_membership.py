from random import Random

import pytest

from pusoydos.groups import commands, machine, messages
from pusoydos.groups.group import MAX_FORMER_MEMBERS, MAX_MEMBERS
from pusoydos.groups.night import DAY
from pusoydos.protocol import Refused
from pusoydos.tables.reports import DealReport, Part
from pusoydos.tables.table import House


def after(group, *steps, day=0):
    for command in steps:
        group = machine.apply(group, command, day * DAY, House(0, 0, Random(0))).group
    return group


def group_of(guests):
    group = machine.found("G", commands.Join(guests[0], guests[0]), 0, Random(0)).group
    return after(group, *(commands.Join(guest, guest) for guest in guests))


def leaders(group):
    return [member.id for member in messages.group_info(group).members if member.leader]


def deal(moved=True, covered=False, is_bot=False):
    parts = Part("a", False, 1, 1, True, False), Part("b", is_bot, 2, -1, moved, covered)
    return commands.Count([DealReport("BCDFGH", "group", parts)])


@pytest.mark.parametrize(
    ("played", "counts"),
    [
        (deal(), True),
        (deal(covered=True), True),
        (deal(moved=False, covered=True), False),
        (deal(is_bot=True), False),
    ],
)
def test_a_deal_at_a_groups_table_counts_for_everyone_or_nobody(played, counts):
    stakes = {g: s.stakes for g, s in after(group_of("ab"), played).season.standings.items()}
    assert stakes == ({"a": 1, "b": -1} if counts else {})


def test_leaving_and_joining_again_does_not_wipe_a_standing():
    group = after(group_of("ab"), deal(), commands.Leave("b"))
    assert [member.id for member in messages.group_info(group).members] == ["a"]
    assert messages.group_info(after(group, commands.Join("b", "b"))).members[1].stakes == -1


def test_a_person_inherits_a_group_before_a_program():
    joins = commands.Join("bot", "Bot", is_program=True), commands.Join("b", "B")
    assert leaders(after(group_of("a"), *joins, commands.Leave("a"))) == ["b"]


def test_a_member_leads_once_the_leader_has_been_gone_a_month_but_a_newcomer_does_not():
    group = after(group_of("ab"), commands.Visit("b"), day=29)
    newcomer = after(group, commands.Join("n", "N"), day=70)
    assert leaders(group) == leaders(after(newcomer, commands.Visit("n"), day=72)) == ["a"]
    assert leaders(after(group, commands.Visit("b"), day=31)) == ["a", "b"]


def test_a_new_phone_gets_the_titles_and_the_leadership():
    group = after(
        group_of("abn"), deal(), commands.EndSeason("a"), commands.Appoint("a", "b", True)
    )
    group = after(group, commands.PassStanding("b", "a", "n"))
    assert leaders(group) == ["b", "n"]
    assert messages.group_info(group).past_seasons[0].champions[0].id == "n"


def test_a_link_that_is_replaced_as_someone_joins_keeps_them_out():
    group = group_of("a")
    with pytest.raises(Refused, match="replaced"):
        after(group, commands.Join("b", "B", code="BCDFGHJKMN"))


def test_members_and_former_members_are_limited_and_removals_and_champions_are_remembered():
    others = [f"guest {number}" for number in range(MAX_MEMBERS - 3)]
    group = after(group_of(["c", "a", "b", *others]), deal(), commands.EndSeason("c"))
    with pytest.raises(Refused, match="200 members"):
        after(group, commands.Join("z", "Z"))
    group = after(
        group, commands.Leave("a"), commands.Remove("c", "b"), *map(commands.Leave, others)
    )
    for guest in "stuvwxyz":
        group = after(group, commands.Join(guest, guest), commands.Leave(guest), day=1)
    assert len(group.people) == MAX_FORMER_MEMBERS + len(["c", "a"])
    assert [person.id for person in messages.removed(group)] == ["b"]
    assert messages.group_info(group).past_seasons[0].champions[0].name == "a"
