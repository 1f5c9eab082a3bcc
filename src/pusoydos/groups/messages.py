"""A group as its members are shown it."""

import csv
import io
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pusoydos.groups.group import Group, Role
from pusoydos.groups.night import Night, NightTable, Reports
from pusoydos.groups.standings import checkpoints, ranked
from pusoydos.protocol import Refused
from pusoydos.protocol import groups as wire
from pusoydos.tables.kinds import KINDS
from pusoydos.tables.reports import SeatReport, TableReport
from pusoydos.tables.table import Phase


def group_info(group: Group) -> wire.GroupInfo:
    house_rules, season, people, preset = group.house_rules, group.season, group.people, None
    with suppress(Refused):
        preset = house_rules.settings().rules.name
    return wire.GroupInfo(
        id=group.id,
        code=group.code,
        name=group.name,
        preset=preset,
        rules=house_rules.options,
        stake=house_rules.stake,
        turn_seconds=house_rules.turn_seconds,
        bots=house_rules.bots,
        loser_leaves=house_rules.loser_leaves,
        reactions=group.reactions,
        season=wire.SeasonInfo(
            number=season.number, started_at=int(season.started_at), deals=season.deals
        ),
        members=[
            wire.Member(
                id=guest,
                name=people[guest].label,
                place=place,
                deals=standing.deals,
                wins=standing.wins,
                stakes=standing.stakes,
                form=standing.form,
                leader=people[guest].role is Role.LEADER,
                bot=people[guest].is_program,
            )
            for place, guest, standing in ranked(season.standings, group.members)
        ],
        past_seasons=[
            wire.PastSeasonInfo(
                number=past.number,
                started_at=int(past.started_at),
                ended_at=int(past.ended_at),
                deals=past.deals,
                champions=[wire.Named(**_named(group, guest)) for guest in past.champions],
                stakes=past.stakes,
            )
            for past in reversed(group.past_seasons)
        ],
    )


def membership(group: Group) -> wire.Membership:
    night = group.night
    return wire.Membership(
        id=group.id,
        code=group.code,
        name=group.name,
        members=len(group.members),
        night=night.phase.value if night else None,
        at=int(night.at) if night and night.at else None,
    )


def activity(group: Group, reports: Reports, visitors: Iterable[str]) -> wire.Activity:
    present = {*visitors, *(guest for report in reports.values() for guest in report.present)}
    return wire.Activity(
        here=[guest for guest in group.members if guest in present],
        tables=[
            wire.GroupTable(**_table(group, code, report))
            for code, report in reports.items()
            if not KINDS[report.kind].seated_by_site
        ],
    )


def night_info(group: Group, night: Night, reports: Reports) -> wire.NightInfo:
    """With no `table`, which differs for each member."""
    return wire.NightInfo(
        number=night.number,
        phase=night.phase.value,
        at=None if night.at is None else int(night.at),
        matches=night.matches,
        deals=night.deals,
        match=len(night.seatings),
        next_at=night.next_at,
        players=night.players,
        table=None,
        tables=[
            wire.NightTableInfo(
                **_table(group, table.code, reports.get(table.code) or _closed(table)),
                open=table.code in reports,
            )
            for table in night.tables
        ],
        standings=[
            wire.Placing(
                id=guest,
                name=group.people[guest].label,
                place=place,
                deals=standing.deals,
                wins=standing.wins,
                stakes=standing.stakes,
            )
            for place, guest, standing in ranked(
                night.standings, dict.fromkeys((*night.players, *night.standings))
            )
        ],
    )


def own_table(night: Night, reports: Reports, guest: str) -> str | None:
    table = night.table_of(guest)
    return table.code if table and table.code in reports else None


def race(group: Group) -> wire.Race:
    season = group.season
    points = [0, *checkpoints(season.deals)]
    if points[-1] != season.deals:
        points.append(season.deals)
    lines = [
        wire.RaceLine(id=guest, totals=(0, *standing.race, standing.stakes)[: len(points)])
        for place, guest, standing in ranked(season.standings, group.members)
        if place
    ]
    return wire.Race(deals=points, lines=lines)


def removed(group: Group) -> list[wire.Named]:
    return [
        wire.Named(**_named(group, g)) for g in group.people if group.role_of(g) is Role.REMOVED
    ]


def standings_csv(group: Group) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("place", "name", "deals", "wins", "stakes", "stakes_a_deal"))
    for place, guest, standing in ranked(group.season.standings, group.members):
        name, deals, stakes = group.people[guest].label, standing.deals, standing.stakes
        # Without the apostrophe a spreadsheet reads "=A1" as a formula, and "007" as a number.
        cell = name if name[:1].isalpha() else f"'{name}"
        writer.writerow(
            (place, cell, deals, standing.wins, stakes, round(stakes / (deals or 1), 2))
        )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read an ñ.


def _named(group: Group, guest: str | None) -> dict[str, Any]:
    person = group.people.get(guest) if guest else None
    return {"id": guest, "name": person.label} if person else {"id": None, "name": ""}


def _table(group: Group, code: str, report: TableReport) -> dict[str, Any]:
    seats = [
        seat
        and wire.GroupSeat(
            **_named(group, seat.guest),
            bot=seat.guest is None,
            connected=seat.connected,
            left=seat.guest is not None and not seat.held,
            stakes=seat.stakes,
        )
        for seat in report.seats
    ]
    return {
        "code": code,
        "phase": report.phase.value,
        "deal": report.deal,
        "seats": seats,
        "waiting": [guest for guest in report.queue if group.has_member(guest)],
        "onlookers": len(report.watching),
    }


def _closed(table: NightTable) -> TableReport:
    seats = tuple(SeatReport(guest, False, False, 0) for guest in table.players)
    return TableReport("night", Phase.MATCH_OVER, table.deals, seats, (), (), None)
