"""What a group's table tells its group. It names guests by id only, and holds no card."""

from msgspec import Struct

from pusoydos.protocol import TableKind
from pusoydos.tables.table import BY_BOT, BY_PLAYER, Phase, Table


class SeatReport(Struct, frozen=True, array_like=True):
    guest: str | None
    """None for one of the house's bots."""
    held: bool
    connected: bool
    stakes: int


class TableReport(Struct, frozen=True):
    kind: TableKind
    phase: Phase
    deal: int
    seats: tuple[SeatReport | None, ...]
    queue: tuple[str, ...]
    watching: tuple[str, ...]
    deserted_since: float | None
    """Since when none of its players has been connected."""

    @property
    def holders(self) -> list[str]:
        return [seat.guest for seat in self.seats if seat and seat.guest and seat.held]

    @property
    def present(self) -> list[str]:
        seated = (seat.guest for seat in self.seats if seat and seat.guest and seat.connected)
        return [*seated, *self.watching]


class Part(Struct, frozen=True):
    """One seat's part in a finished deal."""

    guest: str | None
    is_bot: bool
    place: int
    stakes: int
    moved: bool
    """The guest made at least one of the seat's moves themselves."""
    covered: bool
    """A bot made one after the guest's last."""


class DealReport(Struct, frozen=True):
    code: str
    kind: TableKind
    parts: tuple[Part, ...]


def table_report(table: Table) -> TableReport:
    holders = table.holders().values()
    away_since = max((seat.away_since for seat in holders), default=None)
    return TableReport(
        table.kind,
        table.phase,
        table.deal_number,
        tuple(
            SeatReport(seat.guest, seat.held, bool(seat.servers), stakes) if seat else None
            for seat, stakes in zip(table.seats, table.match.totals, strict=True)
        ),
        tuple(onlooker.guest for onlooker in table.queue),
        tuple(onlooker.guest for onlooker in table.onlookers if onlooker.servers),
        None if any(seat.servers for seat in holders) else away_since,
    )


def deal_report(table: Table) -> DealReport:
    """Of the deal that has just ended."""
    deal = table.deal
    assert deal
    assert deal.scores
    assert deal.places
    parts = []
    for number, (place, stakes) in enumerate(zip(deal.places, deal.scores, strict=True)):
        seat, authors = table.seat(number), table.authors_for(number)
        covered = BY_BOT in "".join(authors).rpartition(BY_PLAYER)[2]
        parts.append(Part(seat.guest, bool(seat.bot), place, stakes, BY_PLAYER in authors, covered))
    return DealReport(table.code, table.kind, tuple(parts))
