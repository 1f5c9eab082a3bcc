"""A game night as a value, and how it goes from match to match."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import inf
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from pusoydos.groups import seating, standings
from pusoydos.groups.standings import Score, Standing, Standings
from pusoydos.protocol import Refused
from pusoydos.rules.options import RANGES
from pusoydos.tables.names import new_code
from pusoydos.tables.reports import DealReport, TableReport
from pusoydos.tables.table import Phase

MAX_PLAYERS = 64
MATCHES = range(1, 13)
DEALS = RANGES["match_deals"][1:]
DAY = 24 * 3600
MAX_NOTICE_SECONDS = 366 * DAY
START_AFTER_SECONDS = 15 * 60
"""How long after its time a night waits for a leader to start it."""
LAPSE_SECONDS = DAY / 2
"""How long after its time a night that has not started is called off."""
BREAK_SECONDS = 10
DESERTED_SECONDS = 60
"""How long others wait for a table at which no player is connected."""
STALLED_SECONDS = 30 * 60
"""How long any table may go without finishing a deal."""

Reports = Mapping[str, TableReport]
"""A group's open tables, by code."""


class NightPhase(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    OVER = "over"


class NightTable(Struct, frozen=True):
    code: str
    players: tuple[str, ...]
    since: float
    """When it was seated, or last finished a deal."""
    deals: int = 0
    ended: bool = False


class Night(Struct, frozen=True):
    number: int
    """Among the group's nights."""
    matches: int
    deals: int
    at: float | None
    since: float
    """When it was planned or had its second check-in; then, when a match last began or ended."""
    revision: int = 0
    phase: NightPhase = NightPhase.GATHERING
    players: tuple[str, ...] = ()
    """Those who are checked in."""
    missing: tuple[str, ...] = ()
    """Those who made no move in their last deal, and so are hardly waited for."""
    seatings: tuple[tuple[NightTable, ...], ...] = ()
    standings: Standings = {}

    @property
    def tables(self) -> tuple[NightTable, ...]:
        """Those of the current match."""
        return self.seatings[-1] if self.seatings else ()

    @property
    def in_break(self) -> bool:
        return self.phase is NightPhase.PLAYING and all(table.ended for table in self.tables)

    @property
    def next_at(self) -> float | None:
        """When the next match will be seated, if no leader does it sooner."""
        if self.phase is NightPhase.GATHERING:
            enough = len(self.players) >= 2
            return max(self.at, self.since) + START_AFTER_SECONDS if self.at and enough else None
        return self.since + BREAK_SECONDS if self.in_break else None

    @property
    def due_at(self) -> float:
        """When `advance` should next be called. It follows the tables all through the play."""
        if self.phase is NightPhase.GATHERING:
            return self.next_at or self._lapses_at
        return self.since if self.phase is NightPhase.PLAYING else inf

    @property
    def _lapses_at(self) -> float:
        return (self.at or self.since) + LAPSE_SECONDS

    def has_lapsed(self, now: float) -> bool:
        return self.phase is NightPhase.GATHERING and self._lapses_at <= now

    def table_of(self, guest: str) -> NightTable | None:
        if self.phase is not NightPhase.PLAYING or guest not in self.players:
            return None
        return next((table for table in self.tables if guest in table.players), None)


def plan(
    night: Night | None, number: int, matches: int, deals: int, at: float | None, now: float
) -> Night:
    """A new night, or new terms for one that is gathering."""
    for name, value, span in ("matches", matches, MATCHES), ("deals", deals, DEALS):
        if value not in span:
            raise Refused("bad_settings", f"{name} must be {span[0]} to {span[-1]}")
    if at is not None and not now - LAPSE_SECONDS / 2 <= at <= now + MAX_NOTICE_SECONDS:
        raise Refused("bad_settings", "at must be a time in the next year, in seconds since 1970")
    if night is None or night.phase is NightPhase.OVER:
        return Night(number, matches, deals, at, now)
    if night.phase is NightPhase.PLAYING:
        raise out_of_turn("a night is being played: end it first")
    return replace(
        night, matches=matches, deals=deals, at=at, since=now, revision=night.revision + 1
    )


def check_in(night: Night, guest: str, now: float) -> Night:
    if night.phase is NightPhase.OVER:
        raise out_of_turn("the night is over")
    if guest not in night.players:
        if len(night.players) >= MAX_PLAYERS:
            raise Refused("night_full", f"{MAX_PLAYERS} players have checked in")
        has_seat = any(guest in table.players for table in night.tables)
        if len(night.seatings) == night.matches and not has_seat:
            raise out_of_turn("the last match has been seated")
        night = replace(night, players=(*night.players, guest))
        if night.phase is NightPhase.GATHERING and night.at and len(night.players) == 2:
            night = replace(night, since=now)  # When the first two are late, so are the rest.
    return replace(night, missing=_without(night.missing, guest))


def check_out(night: Night, guest: str) -> Night:
    players, missing = _without(night.players, guest), _without(night.missing, guest)
    return replace(night, players=players, missing=missing)


def pass_on(night: Night, old: str, new: str) -> Night:
    """The new guest takes the old one's standing, and their place from the next match."""
    if old in night.players and new not in night.players:
        night = replace(night, players=(*night.players, new))
    return replace(check_out(night, old), standings=standings.passed_on(night.standings, old, new))


def start(night: Night, now: float, rng: Random) -> Night:
    if night.phase is NightPhase.OVER:
        raise out_of_turn("the night is over")
    if night.phase is NightPhase.PLAYING:
        return night
    if len(night.players) < 2:
        raise Refused("too_few_players", "a night needs two players to have checked in")
    return next_match(night, now, rng)


def next_match(night: Night, now: float, rng: Random) -> Night:
    if len(night.players) < 2:
        return end(night, now)
    earlier = [[table.players for table in tables] for tables in night.seatings]
    tables = tuple(
        NightTable(new_code(rng), tuple(players), now)
        for players in seating.seat(night.players, earlier, rng)
    )
    return replace(night, phase=NightPhase.PLAYING, seatings=(*night.seatings, tables), since=now)


def end(night: Night, now: float) -> Night:
    if night.phase is NightPhase.OVER:
        return night
    night = _with_tables(night, [replace(table, ended=True) for table in night.tables])
    return replace(night, phase=NightPhase.OVER, since=now)


def count(night: Night, deal: DealReport, scores: Sequence[Score], now: float) -> Night:
    """The night after a deal at one of its tables, even one that it had stopped waiting for."""
    if not any(table.code == deal.code for tables in night.seatings for table in tables):
        return night
    tables = [
        replace(table, since=now, deals=table.deals + 1) if table.code == deal.code else table
        for table in night.tables
    ]
    moved = {part.guest: part.moved for part in deal.parts}
    return replace(
        _with_tables(night, tables),
        missing=tuple(g for g in night.players if not moved.get(g, g not in night.missing)),
        standings=standings.add(night.standings, scores, Standing()),
    )


def advance(night: Night, reports: Reports, up_since: float, now: float, rng: Random) -> Night:
    """Do what the tables and the clock call for. Time before `up_since` is held against nobody."""
    if night.phase is NightPhase.PLAYING and not night.in_break:
        night = _follow_tables(night, reports, up_since, now)
    if (at := night.next_at) is not None and at <= now:
        return next_match(night, now, rng)
    return night


def _follow_tables(night: Night, reports: Reports, up_since: float, now: float) -> Night:
    under_way = {
        table.code: report
        for table in night.tables
        if not table.ended
        and (report := reports.get(table.code))
        and report.phase is not Phase.MATCH_OVER
    }
    stalled = {
        table.code
        for table in night.tables
        if table.code in under_way and max(table.since, up_since) + STALLED_SECONDS <= now
    }
    if len(stalled) == len(night.tables):
        return end(night, now)  # Everyone has gone home.
    # If a household's connection drops, its tables wait for it, so long as nobody else has to.
    still_seated = {g for table in night.tables if table.code in under_way for g in table.players}
    others_wait = not still_seated.issuperset(night.players)
    playing = {
        code
        for code, report in under_way.items()
        if code not in stalled and not (others_wait and _is_deserted(report, up_since, now))
    }
    night = _with_tables(night, [replace(t, ended=t.code not in playing) for t in night.tables])
    if playing:
        return night
    return end(night, now) if len(night.seatings) == night.matches else replace(night, since=now)


def _is_deserted(report: TableReport, up_since: float, now: float) -> bool:
    since = report.deserted_since
    return since is not None and max(since, up_since) + DESERTED_SECONDS <= now


def _with_tables(night: Night, tables: Sequence[NightTable]) -> Night:
    return replace(night, seatings=(*night.seatings[:-1], tuple(tables))) if tables else night


def _without(guests: tuple[str, ...], guest: str) -> tuple[str, ...]:
    return tuple(other for other in guests if other != guest)


def out_of_turn(why: str) -> Refused:
    return Refused("wrong_phase", why)
