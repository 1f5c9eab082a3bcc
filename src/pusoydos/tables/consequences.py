"""What a change to a table means beyond the table: for seats held, matches and chips."""

from typing import NamedTuple

from pusoydos.tables.kinds import Chips
from pusoydos.tables.table import Phase, Seat, Table


class Holding(NamedTuple):
    """A guest's tie to a table."""

    guest: str
    resumable: bool
    staked: bool


class Payment(NamedTuple):
    seat: int
    guest: str | None
    """None for the house."""
    chips: int


class Consequences(NamedTuple):
    holdings: tuple[Holding, ...] | None
    """Every guest's tie to the table, or None if these are as they were."""
    sat_down: tuple[str, ...]
    """Guests who are due a top-up if they are short."""
    match_started: bool
    deal_finished: bool
    payments: tuple[Payment, ...]


def consequences(before: Table, after: Table) -> Consequences | None:
    """None when the table alone has changed, as with nearly every move."""
    if before.phase is after.phase and before.seats is after.seats:
        return None
    holdings, earlier = _holdings(after), _holdings(before)
    started = after.match_id not in (None, before.match_id)
    finished = len(after.match.winners) > len(before.match.winners)
    if holdings == earlier and not started and not finished:
        return None
    known = () if started else [holding.guest for holding in earlier]
    sat_down = tuple(sorted(h.guest for h in holdings if h.guest not in known))
    payments = _payments(after) if finished and after.for_chips else ()
    return Consequences(
        None if holdings == earlier else holdings, sat_down, started, finished, payments
    )


def _holdings(table: Table) -> tuple[Holding, ...]:
    if table.phase is Phase.CLOSED:
        return ()
    unfinished = table.phase is not Phase.MATCH_OVER
    return tuple(
        Holding(seat.guest, seat.held and unfinished, seat.held and _is_staked(table, seat))
        for seat in table.seats
        if seat and seat.guest
    )


def _is_staked(table: Table, seat: Seat) -> bool:
    if table.phase is Phase.WAITING:
        return table.traits.chips is Chips.ALWAYS
    if table.phase is Phase.MATCH_OVER:
        # Staked on asking, so that a clash with another table is refused to the one who has it.
        return seat.ready and table.next_match_for_chips
    return table.for_chips


def _payments(table: Table) -> tuple[Payment, ...]:
    scores = table.deal and table.deal.scores
    assert scores
    return tuple(
        Payment(number, table.seat(number).account, score * table.settings.stake)
        for number, score in enumerate(scores)
    )
