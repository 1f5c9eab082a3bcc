"""What a change to a table means beyond the table: for seats held, matches and chips."""

from typing import NamedTuple

from pusoydos.tables import staking
from pusoydos.tables.kinds import Chips
from pusoydos.tables.reports import TableReport, table_report
from pusoydos.tables.settings import lobby_name
from pusoydos.tables.staking import Payment
from pusoydos.tables.table import Phase, Seat, Table


class Holding(NamedTuple):
    """A guest's tie to a table. With nothing true, the table only shows their name."""

    guest: str
    resumable: bool = False
    staked: bool = False
    unpaid: bool = False
    """They have left a deal that will still move their chips."""
    queued: bool = False


class Listing(NamedTuple):
    """What visitors who are not at a table may learn of it."""

    people: int = 0
    vacancy: str | None = None
    """The lobby to which it can offer a seat."""


class Consequences(NamedTuple):
    holdings: tuple[Holding, ...]
    """The ties that are new or have changed."""
    released: tuple[str, ...]
    """Guests whose tie has ended."""
    listing: Listing | None
    """None if it is as it was."""
    sat_down: tuple[str, ...]
    """Guests who have taken a seat, or begun a match in one."""
    match_started: bool
    deal_finished: bool
    payments: tuple[Payment, ...]
    report: TableReport | None
    """For the table's group. None if it has none, or the report is as it was."""


def consequences(before: Table, after: Table) -> Consequences | None:
    """None when the table alone has changed, as with nearly every move."""
    same_people = before.seats is after.seats and before.onlookers is after.onlookers
    if same_people and before.phase is after.phase and before.settings is after.settings:
        return None
    holdings, earlier, listing = _holdings(after), _holdings(before), _listing(after)
    started = after.match_id not in (None, before.match_id)
    finished = len(after.match.winners) > len(before.match.winners)
    seated = (seat.guest for seat in after.holders().values() if seat.guest)
    report = table_report(after) if after.group else None
    found = Consequences(
        holdings=tuple(sorted({*holdings.values()} - {*earlier.values()})),
        released=tuple(sorted(earlier.keys() - holdings.keys())),
        listing=None if listing == _listing(before) else listing,
        sat_down=tuple(sorted(g for g in seated if started or before.seat_of(g) is None)),
        match_started=started,
        deal_finished=finished,
        payments=staking.payments(after) if finished else (),
        report=report if report and report != table_report(before) else None,
    )
    return found if any(found) or after.phase is Phase.CLOSED else None


def _holdings(table: Table) -> dict[str, Holding]:
    if table.phase is Phase.CLOSED:
        return {}
    found = {o.guest: Holding(o.guest, queued=o.queued) for o in table.onlookers}
    for seat in table.seats:
        if seat and seat.guest:
            found[seat.guest] = Holding(
                seat.guest,
                resumable=seat.held and table.phase is not Phase.MATCH_OVER,
                staked=seat.held and _may_be_staked(table, seat),
                unpaid=seat.left
                and table.phase is Phase.PLAYING
                and bool(staking.is_staked(table, seat)),
            )
    return found


def _may_be_staked(table: Table, seat: Seat) -> bool:
    if table.phase is Phase.WAITING:
        return table.traits.chips is Chips.ALWAYS
    if table.phase is Phase.MATCH_OVER:
        # Staked on asking, so that a clash with another table is refused to the one who has it.
        return seat.ready and staking.next_for_chips(table)
    return table.for_chips


def _listing(table: Table) -> Listing:
    holders = table.holders().values()
    people = sum(bool(seat.servers) and not seat.bot for seat in holders)
    spoken_for = len(holders) + len(table.queue)
    open_to_all = table.traits.among_strangers and table.in_match and spoken_for < len(table.seats)
    return Listing(people, lobby_name(table.settings) if people and open_to_all else None)
