"""A night and its tables, on a clock that moves only when told to."""

import json
from random import Random

import pytest

from pusoydos import protocol
from pusoydos.groups import commands, machine, messages, tabling
from pusoydos.groups.night import DAY
from pusoydos.protocol import Refused
from pusoydos.tables import commands as at_table
from pusoydos.tables.reports import deal_report, table_report
from pusoydos.tables.table import House
from tests.support.tabletop import Tabletop


class Seated(Tabletop):
    def __init__(self, outcome, now, house):
        self.outcomes, self.now, self.house, self.counted = [outcome], now, house, 0


class Evening:
    """A group of one-letter guests, led by `a`, with a server's sweep once a second."""

    def __init__(self, guests, matches=2, deals=1, at=None, seed=0, **settings):
        self.now, self.house, self.up_since = 1.8e9, House(1, 8, Random(seed)), 0
        self.group = machine.found("G", commands.Join("a", "A"), self.now, self.house.rng).group
        self.tops = {}
        self.do(commands.Edit("a", settings=protocol.Configure(**settings)))
        self.do(commands.PlanNight("a", matches, deals, at and self.now + at))
        self.check_in(guests)
        if not at:
            self.do(commands.StartNight("a"))

    @property
    def night(self):
        return self.group.night

    @property
    def reports(self):
        tables = (top.table for top in self.tops.values() if top.table.phase != "closed")
        return {table.code: table_report(table) for table in tables}

    @property
    def tables(self):
        return [self.tops[table.code] for table in self.night.tables]

    def check_in(self, guests):
        for guest in guests:
            self.do(commands.Join(guest, guest.upper()))
            self.do(commands.CheckIn(guest))

    def do(self, command):
        outcome = machine.apply(self.group, command, self.now, self.house)
        self.group = outcome.group
        self.tops.update({o.table.code: Seated(o, self.now, self.house) for o in outcome.tables})
        for code, correction in tabling.corrections(self.group, self.reports):
            self.tops[code].do(correction)

    def refusal(self, command):
        with pytest.raises(Refused) as caught:
            self.do(command)
        return caught.value.code

    def wait(self, seconds, step=1):
        for _ in range(0, seconds, step):
            self.now += step
            for top in self.tops.values():
                top.wait(max(self.now - top.now, 0))
                ended = [o for o in top.outcomes if o.consequences and o.consequences.deal_finished]
                if new := [deal_report(outcome.table) for outcome in ended[top.counted :]]:
                    self.do(commands.Count(new))
                top.counted = len(ended)
            if machine.due_at(self.group) <= self.now:
                self.do(commands.Tick(self.reports, self.up_since))

    def play(self, *tops, but=""):
        for top in tops or self.tables:
            connect(top, but)
            while top.table.phase != "match_over":
                if top.table.phase != "playing":
                    top.wake()
                top.finish_deal()
        self.now = max(self.now, *(top.now for top in self.tables))
        self.wait(1)

    def deals(self):
        return {guest: standing.deals for guest, standing in self.night.standings.items()}


def guests_at(top):
    return [seat.guest for seat in top.table.seats]


def connect(top, but=""):
    for guest in guests_at(top):
        if guest not in but:
            top.connect(guest)


def test_a_table_deals_when_its_last_player_connects():
    [top] = Evening("abc").tables
    top.wait(600)
    connect(top, but="c")
    assert (top.table.phase, top.state("a")["seconds_left"]) == ("waiting", 45)
    assert top.refusal("a", protocol.Start()) == "not_host"
    top.connect("c")
    assert top.table.phase == "playing"


def test_the_next_match_is_seated_after_a_break_with_the_latecomer():
    evening = Evening("abcd")
    evening.check_in("e")
    assert messages.own_table(evening.night, evening.reports, "e") is None
    [first] = evening.tables
    evening.play()
    evening.wait(9)
    assert len(evening.night.seatings) == 1
    evening.wait(1)
    assert ([len(top.table.seats) for top in evening.tables], first.table.phase) == (
        [3, 2],
        "closed",
    )
    evening.do(commands.Join("f", "F"))
    assert evening.refusal(commands.CheckIn("f")) == "wrong_phase"
    evening.play()
    assert (evening.night.phase, evening.deals()) == ("over", dict.fromkeys("abcd", 2) | {"e": 1})


def test_a_tie_does_not_lengthen_a_match_and_there_is_no_rematch():
    evenings = (Evening("ab", matches=1, deals=2, seed=seed) for seed in range(50))
    evening = next(e for e in evenings if not e.play() and e.tables[0].table.match.totals == (0, 0))
    [top] = evening.tables
    for guest in "ab":
        top.say(guest, protocol.Ready())
    state = top.state("a")
    assert (state["phase"], state["deal"], "tiebreak" in state) == ("match_over", 2, False)
    assert state["winner"] == top.table.deal.out[0]
    standings = messages.night_info(evening.group, evening.night, {}).standings
    assert [row.place for row in standings] == [1, 1]


def test_a_four_deals_thirteen_and_every_table_has_a_timer_and_no_chips():
    options = {"players": 3, "hand_size": 17, "match_loss": 20}
    tops = Evening("abcdefg", options=options, turn_seconds=0, stake=50).tables
    for top in tops:
        connect(top)
    assert [top.table.deal.counts for top in tops] == [(13,) * 4, (17,) * 3]
    assert {(t.table.settings.turn_seconds, t.table.deal_for_chips) for t in tops} == {(30, False)}


def test_someone_who_never_comes_earns_nothing_and_is_then_hardly_waited_for():
    evening = Evening("abc", deals=2)
    evening.play(but="c")
    evening.wait(10)
    [top] = evening.tables
    connect(top, but="c")
    top.wait(9)
    assert top.table.phase == "waiting"
    top.wait(1)
    evening.play(but="c")
    assert evening.deals() == {"a": 4, "b": 4}
    members = messages.group_info(evening.group).members
    assert [(member.id, member.deals, member.place) for member in members][2] == ("c", 0, None)


def test_a_seat_is_kept_for_someone_who_leaves_it():
    evening = Evening("abc", matches=1, deals=3)
    [top] = evening.tables
    connect(top)
    top.do(at_table.Leave("c"))
    for _ in range(2):
        top.finish_deal()
        top.wake()
    with pytest.raises(Refused, match="every seat"):
        top.do(at_table.Join("x", "X"))
    assert messages.own_table(evening.night, evening.reports, "c") == top.table.code
    top.do(at_table.Join("c", "C"))
    evening.play()
    assert evening.deals() == {"a": 3, "b": 3, "c": 1}


def test_a_leader_deals_without_the_missing_but_not_to_an_empty_table():
    one, other = Evening("abcdef").tables
    one.connect(guests_at(one)[0])
    for top in one, other:
        top.do(at_table.DealNow())
    assert (one.table.phase, other.table.phase) == ("playing", "waiting")


def test_a_deserted_table_is_waited_for_until_others_are_waiting():
    evening = Evening("abcdef")
    played, deserted = evening.tables
    evening.wait(600, step=10)
    assert deserted.table.phase == "waiting"
    evening.play(played)
    assert (deserted.table.phase, evening.night.in_break) == ("closed", True)


def test_a_night_that_everyone_has_left_ends_but_an_outage_does_not_count():
    evening = Evening("abcdef")
    evening.now = evening.up_since = evening.now + 7200
    evening.wait(1790, step=10)
    assert evening.night.phase == "playing"
    evening.wait(10)
    assert (evening.night.phase, evening.reports) == ("over", {})


def test_ending_early_keeps_the_finished_deals():
    evening = Evening("ab", deals=3)
    [top] = evening.tables
    connect(top)
    top.finish_deal()
    evening.wait(20)
    evening.do(commands.EndNight("a"))
    assert (evening.night.phase, top.table.phase) == ("over", "closed")
    assert evening.deals() == {"a": 1, "b": 1}


def test_a_night_starts_without_its_leader_or_lapses_without_players():
    evening, alone = Evening("bc", at=3600), Evening("b", at=3600)
    evening.wait(4490, step=10)
    assert evening.night.phase == "gathering"
    evening.wait(10)
    assert evening.night.phase == "playing"
    assert alone.refusal(commands.StartNight("a")) == "too_few_players"
    alone.wait(DAY // 2 + 3600, step=3600)
    assert alone.night is None


def test_a_night_whose_first_two_come_late_still_waits_for_the_rest():
    evening = Evening("b", at=3600)
    evening.wait(3600 + 1200, step=600)
    evening.check_in("c")
    evening.wait(890, step=10)
    assert evening.night.phase == "gathering"
    evening.wait(10)
    assert evening.night.phase == "playing"


def test_a_deal_counts_for_someone_who_takes_over_from_the_bot_and_not_the_other_way_round():
    evening = Evening("abc", matches=1)
    [top] = evening.tables
    connect(top)
    top.do(at_table.Leave("c"))
    while not all(top.table.authors_for(seat) for seat in range(3)):
        top.move()
    top.do(at_table.Join("c", "C"))
    top.do(at_table.Leave("b"))
    evening.play(but="b")
    assert evening.deals() == {"a": 1, "c": 1}


def test_asking_twice_changes_nothing():
    evening = Evening("abcd")
    before = evening.group
    for command in commands.StartNight("a"), commands.SkipBreak("a"), commands.CheckIn("b"):
        evening.do(command)
    assert evening.refusal(commands.PlanNight("a", 1, 1)) == "wrong_phase"
    assert evening.group is before


def test_sixty_four_may_play_and_an_early_finisher_sees_no_hand():
    guests = ["a", *(f"guest {number}" for number in range(63))]
    evening = Evening(guests)
    evening.do(commands.Join("z", "Z"))
    assert (len(evening.tables), evening.refusal(commands.CheckIn("z"))) == (16, "night_full")
    top = evening.tables[0]
    connect(top)
    top.connect("z")
    assert json.loads(top.sent(None, guest="z"))["hand"] == []
