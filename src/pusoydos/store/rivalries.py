"""A season's head-to-head, which is too large to be saved whole with its group."""

from collections.abc import Sequence
from typing import NamedTuple

from pusoydos.groups.group import Group
from pusoydos.groups.machine import Outcome
from pusoydos.store.database import Database, Step

_SUMS = "deals", "ahead", "behind", "margin"
_COLUMNS = ", ".join(_SUMS)
_INSERT = f"INSERT INTO rivalries (group_id, season, guest_id, rival_id, {_COLUMNS})"
_OF_GUEST = "group_id = ? AND season = ? AND guest_id = ?"
_OR_ADD = "ON CONFLICT (group_id, season, guest_id, rival_id) DO UPDATE SET " + ", ".join(
    f"{column} = rivalries.{column} + excluded.{column}" for column in _SUMS
)


class Rivalry(NamedTuple):
    rival: str
    deals: int
    ahead: int
    behind: int
    margin: int


async def of_guest(database: Database, group: Group, guest: str) -> list[Rivalry]:
    """Those whom the guest has played most come first."""
    rows = await database.read(
        f"SELECT rival_id, {_COLUMNS} FROM rivalries WHERE {_OF_GUEST} "
        "ORDER BY deals DESC, rival_id",
        group.id,
        group.season.number,
        guest,
    )
    return [Rivalry(*row) for row in rows]


async def forget(database: Database, group: str, before_season: int | None = None) -> None:
    """A guest at a time: a large group's rows in one write would hold up every table's moves."""
    sql = "SELECT DISTINCT season, guest_id FROM rivalries WHERE group_id = ?"
    for season, guest in await database.read(sql, group):
        if before_season is None or season < before_season:
            drop = Step(f"DELETE FROM rivalries WHERE {_OF_GUEST}", (group, season, guest))
            await database.write([drop])


def steps(outcome: Outcome) -> list[Step]:
    before, group = outcome.before, outcome.group
    if group.season.number != before.season.number:
        return []
    key = group.id, group.season.number
    found = [
        Step(
            f"{_INSERT} VALUES {', '.join(['(?, ?, ?, ?, 1, ?, ?, ?)'] * len(meetings))} {_OR_ADD}",
            [value for meeting in meetings for value in (*key, *meeting)],
        )
        for meetings in outcome.meetings
    ]
    if outcome.passed:
        found += _passing(*key, *outcome.passed)
    gone = "DELETE FROM rivalries WHERE group_id = ? AND ? IN (guest_id, rival_id)"
    unranked = before.season.standings.keys() - group.season.standings.keys()
    return found + [Step(gone, (group.id, guest)) for guest in unranked]


def _passing(group: str, season: int, old: str, new: str) -> Sequence[Step]:
    return [
        Step(
            f"{_INSERT} SELECT group_id, season, {pair}, {_COLUMNS} FROM rivalries "
            f"WHERE group_id = ? AND season = ? AND {own} = ? AND {other} <> ? {_OR_ADD}",
            (new, group, season, old, new),
        )
        for pair, own, other in (
            ("?, rival_id", "guest_id", "rival_id"),
            ("guest_id, ?", "rival_id", "guest_id"),
        )
    ]
