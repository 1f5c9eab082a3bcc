"""Ratings. A deal's changes go in the transaction that ends it, so each is counted once."""

from collections.abc import Sequence

from pusoydos.groups import rating
from pusoydos.groups.rating import Rating
from pusoydos.protocol.progress import RatedDeal
from pusoydos.store.database import Database, Step
from pusoydos.store.guests import NOT_DELETED
from pusoydos.tables.table import COVER_LEVEL, Seat, Table

MOST_LISTED = 200

_LAST = "(SELECT MAX(ordinal) FROM rated_deals WHERE guest_id = guests.id)"
# It changes no row if another table has rated the guest, or they were deleted, since the reading.
_ADD = f"""
INSERT INTO rated_deals (guest_id, ordinal, match_id, number, at, rating_before, rating)
SELECT id, ?, ?, ?, ?, ?, ? FROM guests WHERE id = ? AND {NOT_DELETED} AND COALESCE({_LAST}, 0) = ?
"""


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_guest(self, guest: str) -> Rating:
        return (await self.of_guests([guest])).get(guest, Rating())

    async def latest(self, guest: str, count: int) -> list[RatedDeal]:
        """Newest first. The changes are those of the rounded rating, so that they add up."""
        rows = await self._database.read(
            "SELECT match_id, number, at, rating_before, rating FROM rated_deals "
            "WHERE guest_id = ? ORDER BY ordinal DESC LIMIT ?",
            guest,
            count,
        )
        return [
            RatedDeal(
                match=match,
                deal=deal,
                at=int(at),
                rating=round(now),
                change=round(now) - round(was),
            )
            for match, deal, at, was, now in rows
        ]

    async def of_seats(self, table: Table) -> list[int | None]:
        """Of each seat's holder, guest or bot. None for an empty seat, or a deleted guest's."""
        known = await self.of_guests([seat.guest if seat else None for seat in table.seats])

        def points(seat: Seat) -> int | None:
            if seat.guest is None:
                return _fixed(seat)
            return round(known[seat.guest].points) if seat.guest in known else None

        return [points(seat) if seat else None for seat in table.seats]

    async def steps(self, table: Table) -> list[Step]:
        """For the deal that has just ended. The guests' rows must be locked before they run."""
        assert table.deal
        assert table.deal.scores
        seats = [table.seat(number) for number in range(len(table.seats))]
        known = await self.of_guests([seat.account for seat in seats])
        points = [known[s.account].points if s.account in known else _fixed(s) for s in seats]
        deal, steps = (table.match_id, table.deal_number, table.changed_at), []
        for seat, stakes in zip(seats, table.deal.scores, strict=True):
            if seat.account in known:
                was = known[seat.account]
                now = rating.after_deal(was, stakes, points)
                row = now.deals, *deal, float(was.points), now.points
                steps.append(Step(_ADD, (*row, seat.account, was.deals), must_change=True))
        return steps

    async def of_guests(self, guests: Sequence[str | None]) -> dict[str | None, Rating]:
        """Without those who have been deleted."""
        rows = await self._database.read(
            "SELECT id, rating, ordinal FROM guests "
            f"LEFT JOIN rated_deals ON guest_id = id AND ordinal = {_LAST} "
            f"WHERE id IN ({', '.join('?' * len(guests))}) AND {NOT_DELETED}",
            *guests,
        )
        return {guest: Rating(points, n) if n else Rating() for guest, points, n in rows}


def _fixed(seat: Seat) -> int:
    """Of the bot that played a seat which counts for no guest."""
    return rating.BOTS[seat.bot if seat.bot and not seat.guest else COVER_LEVEL]
