"""Matches and their finished deals, kept for good. recording.py writes them."""

import asyncio
from collections import defaultdict
from typing import Any, NamedTuple

from pusoydos.bots import CHARACTERS
from pusoydos.protocol.values import Author
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules
from pusoydos.store import snapshots
from pusoydos.store.database import Database
from pusoydos.tables.table import BY_BOT, BY_PLAYER, BY_TIMER

_AUTHORS: dict[str, Author] = {BY_PLAYER: "player", BY_TIMER: "timer", BY_BOT: "bot"}


class Holder(NamedTuple):
    """A guest's or a bot's time in one seat of a match, and the sums of its deals."""

    seat: int
    first_deal: int
    last_deal: int
    guest: str | None
    name: str
    bot: str | None
    stayed: bool
    wins: int
    stakes: int
    chips: int
    own_deals: int
    own_stakes: int
    seated: bool
    """The guest holds a seat in an unfinished match at this table."""
    face: str
    """The one that the guest has chosen by now, if any."""


class StoredMatch(NamedTuple):
    id: str
    code: str
    kind: str
    options: dict[str, Any]
    stake: int
    for_chips: bool
    started_at: float
    deals: int
    paid_deals: int
    winner: int | None
    day: str | None
    """The date of the daily deals that it played."""
    holders: list[Holder]
    """In the order in which they sat down."""

    @property
    def rules(self) -> Rules:
        """Raises `UnknownRule`. Such a match can still be listed, since its results are stored."""
        return snapshots.read_rules(self.options)

    @property
    def from_device(self) -> bool:
        """Of the matches that had no table here, the others are the days' pars."""
        return not self.code and self.day is None

    @property
    def preset(self) -> str | None:
        try:
            return self.rules.name
        except snapshots.UnknownRule:
            return None

    @property
    def seats(self) -> list[list[Holder]]:
        """Each seat's holders."""
        players = range(self.options["players"])
        return [[holder for holder in self.holders if holder.seat == seat] for seat in players]


class Result(NamedTuple):
    scores: tuple[int, ...]
    places: tuple[int, ...]
    paid: tuple[int, ...] | None
    """By seat, the chips that its holder was paid; None for a tally."""


class StoredDeal(NamedTuple):
    number: int
    deal: Deal
    authors: list[Author]
    holders: list[Holder]
    """By seat."""
    first_moves: list[int]
    """By seat, how many of the deal's moves were made before that holder took it."""
    paid: tuple[int, ...] | None


class Statistics(NamedTuple):
    matches: int
    matches_won: int
    deals: int
    deals_won: int
    stakes: int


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
            "AND own_deals > 0 GROUP BY started_at, match_id ORDER BY started_at DESC LIMIT ?"
        )
        return await self._select(page, guest, before, limit)

    async def statistics(self, guest: str) -> Statistics:
        [row] = await self._database.read(
            "SELECT COUNT(DISTINCT match_id), SUM(own_match_won), SUM(own_deals), SUM(own_wins), "
            "SUM(own_stakes) FROM match_seats WHERE guest_id = ? AND own_deals > 0",
            guest,
        )
        return Statistics(*(value or 0 for value in row))

    async def characters_beaten(self, guest: str) -> list[str]:
        """Those of the ladder, weakest first, against whom a guest has won a match."""
        rows = await self._database.read(
            "SELECT DISTINCT rival.bot FROM match_seats AS own JOIN match_seats AS rival "
            "USING (match_id) WHERE own.guest_id = ? AND own.own_match_won > 0",
            guest,
        )
        beaten = {bot for (bot,) in rows}
        return [character for character in CHARACTERS if character in beaten]

    async def dumped_deals(self, match: StoredMatch) -> list[str]:
        sql = "SELECT cards FROM deals WHERE match_id = ? AND number <= ? ORDER BY number"
        return [cards for (cards,) in await self._database.read(sql, match.id, match.deals)]

    async def deals(self, match: StoredMatch) -> list[Deal]:
        dumped = await self.dumped_deals(match)
        # Replaying a long match on the event loop would hold up every table.
        return await asyncio.to_thread(
            lambda: [snapshots.load_deal(match.rules, cards) for cards in dumped]
        )

    async def results(self, match: StoredMatch) -> list[Result]:
        rows = await self._database.read(
            "SELECT number, for_chips, stakes, place, chips "
            "FROM deals JOIN deal_seats USING (match_id, number) "
            "WHERE match_id = ? AND number <= ? ORDER BY number, seat",
            match.id,
            match.deals,
        )
        seats = defaultdict(list)
        for number, for_chips, *seat in rows:
            seats[number, for_chips].append(seat)
        results = []
        for (_, for_chips), found in seats.items():
            scores, places, paid = zip(*found, strict=True)
            results.append(Result(scores, places, paid if for_chips else None))
        return results

    async def deal(self, match: StoredMatch, number: int) -> StoredDeal | None:
        if not 1 <= number <= match.deals:
            return None
        rows = await self._database.read(
            "SELECT cards, authors, for_chips, seat, first_deal, first_move, chips, own "
            "FROM deals JOIN deal_seats USING (match_id, number) "
            "WHERE match_id = ? AND number = ? ORDER BY seat",
            match.id,
            number,
        )
        cards, letters, for_chips, *_ = rows[0]
        _, _, _, seats, first_deals, first_moves, paid, own = zip(*rows, strict=True)
        deal = snapshots.load_deal(match.rules, cards)
        if letters is None:  # Schema 1 kept only whose deal it was.
            letters = [BY_PLAYER if own[turn.seat] else BY_BOT for turn in deal.history]
        holders = {(holder.seat, holder.first_deal): holder for holder in match.holders}
        return StoredDeal(
            number,
            deal,
            [_AUTHORS[letter] for letter in letters],
            [holders[key] for key in zip(seats, first_deals, strict=True)],
            list(first_moves),
            paid if for_chips else None,
        )

    async def _select(self, ids: str, *parameters: object) -> list[StoredMatch]:
        rows = await self._database.read(
            "SELECT id, matches.code, kind, rules, stake, for_chips, matches.started_at, deals, "
            "paid_deals, winner, day, seat, first_deal, last_deal, match_seats.guest_id, name, "
            "bot, stayed, wins, stakes, chips, own_deals, own_stakes, COALESCE(resumable, FALSE), "
            "COALESCE((SELECT face FROM guests WHERE guests.id = match_seats.guest_id), '') "
            "FROM matches JOIN match_seats ON match_id = id LEFT JOIN holdings "
            "ON holdings.guest_id = match_seats.guest_id AND holdings.code = matches.code "
            f"WHERE id IN ({ids}) ORDER BY matches.started_at DESC, id, first_deal, seat",
            *parameters,
        )
        holders = defaultdict(list)
        for row in rows:
            holders[tuple(row[:11])].append(Holder(*row[11:]))
        return [
            StoredMatch._make(
                (key, code, kind, snapshots.load_options(rules), stake, bool(chips), *rest, sat)
            )
            for (key, code, kind, rules, stake, chips, *rest), sat in holders.items()
        ]
