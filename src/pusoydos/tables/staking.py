"""For whom a deal moves chips. docs/protocol.md states the rule, under "Who is staked"."""

from typing import NamedTuple

from msgspec.structs import replace

from pusoydos.tables import onlookers
from pusoydos.tables.kinds import Chips
from pusoydos.tables.table import Phase, Seat, Table


class Payment(NamedTuple):
    seat: int
    guest: str | None
    """None for the house."""
    chips: int


def next_for_chips(table: Table) -> bool:
    """Whether the next deal would be for chips, with any empty seats filled by people."""
    if table.traits.chips is not Chips.AMONG_PEOPLE:
        return table.traits.chips is Chips.ALWAYS
    if table.in_match and not table.for_chips:
        return False
    coming = onlookers.lineup(table)
    people_only = all(
        not coming[number].bot if number in coming else seat.held and not seat.bot
        for number, seat in enumerate(table.seats)
        if seat
    )
    return table.settings.stake > 0 and people_only


def on_dealing(table: Table) -> Table:
    """Stake those who are connected, and give the others until their seat's first move."""
    table = replace(table, deal_for_chips=next_for_chips(table))
    for number, seat in table.holders().items():
        table = table.changing_seat(number, on_house=False, pending=not seat.servers)
        if seat.uninformed:
            table = miss(table, number)
    return table


def on_connecting(table: Table, number: int) -> Table:
    """The guest is about to be sent a state, which shows the stake and the rules."""
    table = table.changing_seat(number, pending=False, uninformed=False)
    if table.phase is Phase.PLAYING and not table.deal_for_chips:
        return table.changing_seat(number, on_house=False)  # A tally can be joined late.
    return table


def miss(table: Table, number: int) -> Table:
    """Leave a seat's guest out of this deal."""
    return as_tally(table.changing_seat(number, pending=False, on_house=True))


def as_tally(table: Table) -> Table:
    """Call off this deal's chips, unless the house stands behind every seat."""
    return table if table.traits.chips is Chips.ALWAYS else replace(table, deal_for_chips=False)


def on_finishing(table: Table) -> Table:
    for number, seat in table.holders().items():
        if seat.pending:
            table = miss(table, number)
    earned = dict(table.earned)
    for payment in payments(table):
        if not (seat := table.seat(payment.seat)).on_house:
            earned[seat.holder] = earned.get(seat.holder, 0) + payment.chips
    return replace(table, earned=earned)


def payments(table: Table) -> tuple[Payment, ...]:
    """What the deal that has just ended moves."""
    scores = table.deal and table.deal.scores
    if not scores or not table.deal_for_chips:
        return ()
    return tuple(
        Payment(number, table.seat(number).account, score * table.settings.stake)
        for number, score in enumerate(scores)
    )


def is_staked(table: Table, seat: Seat) -> bool | None:
    """Whether the deal on the table moves the chips of this seat's guest. None if it yet may."""
    if not (table.deal_for_chips and seat.account and table.was_dealt(seat)):
        return False
    return None if seat.pending else True


def paid_to(table: Table, number: int) -> int:
    """What the deal that has just ended paid the seat's present holder, guest or bot."""
    seat = table.seat(number)
    counts = table.deal_for_chips and table.was_dealt(seat) and not seat.on_house
    scores = table.deal.scores if counts and table.deal and table.deal.is_over else None
    return scores[number] * table.settings.stake if scores else 0
