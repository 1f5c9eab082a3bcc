"""Taking, holding and giving up seats."""

from typing import Any

from msgspec.structs import replace

from pusoydos.protocol import Refused
from pusoydos.protocol.values import Unseated
from pusoydos.tables import onlookers, staking
from pusoydos.tables.commands import ChangeFace, Join, Leave, Presence, Rename
from pusoydos.tables.table import Phase, Table


def join(table: Table, command: Join, now: float) -> Table:
    """Seat a guest, or if they ask and no seat is empty, put them in the queue."""
    if table.seat_of(command.guest) is not None:
        return table
    if command.guest in table.freed:
        raise Refused("seat_freed", "the host freed your seat, and must admit you first")
    guest = onlookers.arriving(table, command, now)
    if (own := _account_seat(table, command.guest)) is not None:
        table = onlookers.without(table, command.guest).changing_seat(
            own, left=False, servers=guest.servers, away_since=now, walked_off=False
        )
        return come_back(staking.on_connecting(table, own) if guest.servers else table, own, now)
    if None in table.seats:
        return onlookers.sit_down(table, table.seats.index(None), guest)
    if command.or_queue:
        return onlookers.enqueue(table, command, now)
    raise Refused("table_full", "every seat at this table is taken")


def _account_seat(table: Table, guest: str) -> int | None:
    """The seat on a guest's account, even if they have left it."""
    return next((n for n, seat in enumerate(table.seats) if seat and seat.guest == guest), None)


def leave(table: Table, command: Leave) -> Table:
    if (number := table.seat_of(command.guest)) is None:
        return onlookers.dequeue(table, command.guest)
    playing = table.phase is Phase.PLAYING
    if command.if_free and playing and staking.is_staked(table, table.seat(number)):
        raise Refused("deal_staked", "you are staked in the deal that is being played")
    return vacate(table, number)


def vacate(table: Table, number: int, why: Unseated | None = None) -> Table:
    table = onlookers.stand_up(table, number, why)
    if table.phase is Phase.WAITING and not table.traits.seated_by_site:
        return table.with_seat(number, None)
    if table.seat(number).pending:
        table = staking.miss(table, number)
    return table.changing_seat(number, left=True, covered=True, ready=False, servers=())


def rename(table: Table, command: Rename) -> Table:
    namesake = table.namesake(command.name, command.guest)
    return _changing_guest(table, command.guest, name=command.name, namesake=namesake)


def change_face(table: Table, command: ChangeFace) -> Table:
    return _changing_guest(table, command.guest, face=command.face)


def _changing_guest(table: Table, guest: str, **changes: Any) -> Table:
    if onlooker := onlookers.find(table, guest):
        table = onlookers.keep(table, replace(onlooker, **changes))
    if (number := _account_seat(table, guest)) is not None:
        table = table.changing_seat(number, **changes)
    return table


def come_back(table: Table, number: int, now: float) -> Table:
    """Give a seat back to its guest, with a whole turn if it is theirs."""
    seat = table.seat(number)
    if not (seat.covered or seat.missed or seat.absent):
        return table
    if seat.covered:
        table = restart_turn(table, number, now)
    return table.changing_seat(number, covered=False, missed=0, absent=False)


def presence(table: Table, command: Presence, now: float) -> Table:
    if (number := table.seat_of(command.guest)) is None:
        return onlookers.presence(table, command, now)
    if not command.connected:
        after = _unlink(table, number, command.server, now)
        if after is table or after.seat(number).servers:
            return after
        return after.changing_seat(number, walked_off=True)
    holders = table.holders()
    if not any(seat.servers for seat in holders.values()):
        # When a whole household drops off together, the first one back waits for the others.
        for other in holders:
            table = table.changing_seat(other, away_since=now)
        gathering = table.phase is Phase.WAITING and table.traits.seated_by_site
        if table.phase is Phase.DEAL_OVER or gathering:
            table = replace(table, since=now)
    servers = tuple(sorted({*holders[number].servers, command.server}))
    # A game night seats its players knowing only their names.
    face = holders[number].face or command.face
    table = table.changing_seat(number, servers=servers, walked_off=False, face=face)
    table = staking.on_connecting(table, number)
    return table if holders[number].awaited else come_back(table, number, now)


def server_gone(table: Table, server: str, now: float) -> Table:
    for number, seat in table.holders().items():
        if seat.servers == (server,):
            table = restart_turn(table, number, now)
        table = _unlink(table, number, server, now)
    for onlooker in table.onlookers:
        table = onlookers.presence(table, Presence(onlooker.guest, server, connected=False), now)
    return table


def _unlink(table: Table, number: int, server: str, now: float) -> Table:
    servers = table.seat(number).servers
    if server not in servers:
        return table
    rest = tuple(other for other in servers if other != server)
    return table.changing_seat(number, servers=rest, away_since=now)


def restart_turn(table: Table, number: int, now: float) -> Table:
    return replace(table, since=now) if table.is_on_turn(number) else table
