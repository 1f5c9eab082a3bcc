"""Matches and their finished deals, kept for good."""

import asyncio
from collections import defaultdict
from typing import Any, NamedTuple

from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules
from pusoydos.store import snapshots
from pusoydos.store.database import Database, Step
from pusoydos.store.guests import IDLE_SECONDS
from pusoydos.tables.table import Table


class MatchSeat(NamedTuple):
    guest: str | None
    name: str
    bot: str | None
    wins: int
    stakes: int
    own_deals: int
    own_stakes: int


class StoredMatch(NamedTuple):
    id: str
    code: str
    kind: str
    options: dict[str, Any]
    stake: int
    for_chips: bool
    started_at: float
    deals: int
    winner: int | None
    seats: list[MatchSeat]

    @property
    def rules(self) -> Rules:
        """Raises `UnknownRule`. Such a match can still be listed, since its results are stored."""
        return snapshots.read_rules(self.options)

    @property
    def preset(self) -> str | None:
        try:
            return self.rules.name
        except snapshots.UnknownRule:
            return None


class Statistics(NamedTuple):
    matches: int
    matches_won: int
    deals: int
    deals_won: int
    stakes: int


def started(table: Table) -> list[Step]:
    settings, now = table.settings, table.changed_at
    seats = [table.seat(number) for number in range(len(table.seats))]
    rules = snapshots.dump_rules(settings.rules)
    return [
        Step(
            "INSERT INTO matches (id, code, kind, rules, stake, for_chips, started_at) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (table.match_id, table.code, table.kind, rules, settings.stake, table.for_chips, now),
        ),
        *(
            Step(
                "INSERT INTO match_seats (match_id, seat, guest_id, name, bot, started_at) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                (table.match_id, number, seat.guest, seat.name, seat.bot, now),
            )
            for number, seat in enumerate(seats)
        ),
        *(
            Step("UPDATE guests SET expires_at = ? WHERE id = ?", (now + IDLE_SECONDS, seat.guest))
            for seat in seats
            if seat.guest
        ),
    ]


def deal_finished(table: Table) -> list[Step]:
    assert table.deal
    assert table.deal.scores
    match, deals, scores = table.match, table.deal_number, table.deal.scores
    steps = [
        Step(
            "INSERT INTO deals (match_id, number, cards, result) VALUES (?, ?, ?, ?)",
            (table.match_id, deals, snapshots.dump_deal(table), snapshots.dump_result(table.deal)),
        ),
        Step(
            "UPDATE matches SET deals = ?, winner = ? WHERE id = ?",
            (deals, match.winner, table.match_id),
        ),
    ]
    for number, standing in enumerate(zip(match.wins, match.totals, strict=True)):
        columns = "wins = ?, stakes = ?"
        values: tuple[int, ...] = standing
        if table.seat(number).account:
            columns += (
                ", own_deals = own_deals + 1, own_wins = own_wins + ?"
                ", own_stakes = own_stakes + ?, own_match_won = ?"
            )
            values += int(match.winners[-1] == number), scores[number], int(match.winner == number)
        sql = f"UPDATE match_seats SET {columns} WHERE match_id = ? AND seat = ?"
        steps.append(Step(sql, (*values, table.match_id, number)))
    return steps


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, match_id: str) -> StoredMatch | None:
        return next(iter(await self._select("?", match_id)), None)

    async def last_at(self, code: str) -> StoredMatch | None:
        last = "SELECT id FROM matches WHERE code = ? ORDER BY started_at DESC LIMIT 1"
        return next(iter(await self._select(last, code)), None)

    async def of_guest(self, guest: str, before: float, limit: int) -> list[StoredMatch]:
        """The matches in which a guest finished a deal, newest first."""
        page = (
            "SELECT match_id FROM match_seats WHERE guest_id = ? AND started_at < ? "
            "AND own_deals > 0 ORDER BY started_at DESC LIMIT ?"
        )
        return await self._select(page, guest, before, limit)

    async def statistics(self, guest: str) -> Statistics:
        [row] = await self._database.read(
            "SELECT COUNT(*), SUM(own_match_won), SUM(own_deals), SUM(own_wins), SUM(own_stakes) "
            "FROM match_seats WHERE guest_id = ? AND own_deals > 0",
            guest,
        )
        return Statistics(*(value or 0 for value in row))

    async def deals(self, match: StoredMatch) -> list[Deal]:
        sql = "SELECT cards FROM deals WHERE match_id = ? ORDER BY number"
        rows = await self._database.read(sql, match.id)
        # Replaying a long match on the event loop would hold up every table.
        return await asyncio.to_thread(
            lambda: [snapshots.load_deal(match.rules, cards) for (cards,) in rows]
        )

    async def results(self, match: StoredMatch) -> list[snapshots.Result]:
        sql = "SELECT result FROM deals WHERE match_id = ? AND number <= ? ORDER BY number"
        rows = await self._database.read(sql, match.id, match.deals)
        return [snapshots.load_result(result) for (result,) in rows]

    async def deal(self, match: StoredMatch, number: int) -> Deal | None:
        if not 1 <= number <= match.deals:
            return None
        sql = "SELECT cards FROM deals WHERE match_id = ? AND number = ?"
        [(cards,)] = await self._database.read(sql, match.id, number)
        return snapshots.load_deal(match.rules, cards)

    async def _select(self, ids: str, *parameters: object) -> list[StoredMatch]:
        rows = await self._database.read(
            "SELECT id, code, kind, rules, stake, for_chips, matches.started_at, deals, winner, "
            "guest_id, name, bot, wins, stakes, own_deals, own_stakes "
            "FROM matches JOIN match_seats ON match_id = id "
            f"WHERE id IN ({ids}) ORDER BY matches.started_at DESC, id, seat",
            *parameters,
        )
        seats = defaultdict(list)
        for row in rows:
            seats[tuple(row[:9])].append(MatchSeat(*row[9:]))
        return [
            StoredMatch(
                key,
                code,
                kind,
                snapshots.load_options(rules),
                stake,
                bool(chips),
                at,
                deals,
                winner,
                sat,
            )
            for (key, code, kind, rules, stake, chips, at, deals, winner), sat in seats.items()
        ]
