"""A season's head-to-head, which is too large to be saved whole with its group."""

from collections.abc import Sequence
from typing import NamedTuple

from pusoydos.groups.machine import Outcome
from pusoydos.store.database import Database, Step

_SUMS = "deals", "ahead", "behind", "margin"
_COLUMNS = ", ".join(_SUMS)
_INSERT = f"INSERT INTO rivalries (group_id, guest_id, rival_id, {_COLUMNS})"
_OR_ADD = "ON CONFLICT (group_id, guest_id, rival_id) DO UPDATE SET " + ", ".join(
    f"{column} = rivalries.{column} + excluded.{column}" for column in _SUMS
)


class Rivalry(NamedTuple):
    rival: str
    deals: int
    ahead: int
    behind: int
    margin: int


async def of_guest(database: Database, group: str, guest: str) -> list[Rivalry]:
    """Those whom the guest has played most come first."""
    rows = await database.read(
        f"SELECT rival_id, {_COLUMNS} FROM rivalries WHERE group_id = ? AND guest_id = ? "
        "ORDER BY deals DESC, rival_id",
        group,
        guest,
    )
    return [Rivalry(*row) for row in rows]


def steps(outcome: Outcome) -> list[Step]:
    before, group = outcome.before, outcome.group
    if group.season.number != before.season.number:
        return [Step("DELETE FROM rivalries WHERE group_id = ?", (group.id,))]
    found = [
        Step(
            f"{_INSERT} VALUES {', '.join(['(?, ?, ?, 1, ?, ?, ?)'] * len(meetings))} {_OR_ADD}",
            [value for meeting in meetings for value in (group.id, *meeting)],
        )
        for meetings in outcome.meetings
    ]
    if outcome.passed:
        found += _passing(group.id, *outcome.passed)
    gone = "DELETE FROM rivalries WHERE group_id = ? AND ? IN (guest_id, rival_id)"
    unranked = before.season.standings.keys() - group.season.standings.keys()
    return found + [Step(gone, (group.id, guest)) for guest in unranked]


def _passing(group: str, old: str, new: str) -> Sequence[Step]:
    return [
        Step(
            f"{_INSERT} SELECT group_id, {pair}, {_COLUMNS} FROM rivalries "
            f"WHERE group_id = ? AND {own} = ? AND {other} <> ? {_OR_ADD}",
            (new, group, old, new),
        )
        for pair, own, other in (
            ("?, rival_id", "guest_id", "rival_id"),
            ("guest_id, ?", "rival_id", "guest_id"),
        )
    ]
