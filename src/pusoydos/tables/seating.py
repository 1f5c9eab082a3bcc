"""Taking, holding and giving up seats."""

from msgspec.structs import replace

from pusoydos.protocol import Configure, Refused
from pusoydos.rules.match import Match
from pusoydos.tables import settings
from pusoydos.tables.commands import Join, Presence
from pusoydos.tables.table import PROGRAM, Phase, Seat, Table


def join(table: Table, command: Join, now: float) -> Table:
    if (own := account_seat(table, command.guest)) is not None:
        if not table.seat(own).left:
            return table
        table = table.changing_seat(own, left=False, away_since=now, name=command.name)
        return _with_an_owner(come_back(table, own, now))
    if None not in table.seats:
        raise Refused("table_full", "every seat at this table is taken")
    bot = PROGRAM if command.is_program else None
    seat = Seat(command.name, command.guest, bot, away_since=now)
    return table.with_seat(table.seats.index(None), seat)


def account_seat(table: Table, guest: str) -> int | None:
    """The seat on a guest's account, even if they have left it."""
    return next((n for n, seat in enumerate(table.seats) if seat and seat.guest == guest), None)


def leave(table: Table, number: int) -> Table:
    if table.phase is Phase.WAITING:
        return _with_an_owner(table.with_seat(number, None))
    gone = table.changing_seat(number, left=True, covered=True, ready=False, servers=())
    return _with_an_owner(gone)


def _with_an_owner(table: Table) -> Table:
    holders = table.holders()
    if table.owner in holders or not holders:
        return table
    return replace(table, owner=max(holders, key=lambda number: bool(holders[number].servers)))


def come_back(table: Table, number: int, now: float) -> Table:
    """Give a seat back to its guest, with a whole turn if it is theirs."""
    seat = table.seat(number)
    if not seat.covered and not seat.missed:
        return table
    if seat.covered:
        table = _restart_turn(table, number, now)
    return table.changing_seat(number, covered=False, missed=0)


def presence(table: Table, command: Presence, now: float) -> Table:
    if (number := table.seat_of(command.guest)) is None:
        return table
    if not command.connected:
        return _unlink(table, number, command.server, now)
    holders = table.holders()
    if not any(seat.servers for seat in holders.values()):
        # When a whole household drops off together, the first one back waits for the others.
        for other in holders:
            table = table.changing_seat(other, away_since=now)
        if table.phase is Phase.DEAL_OVER:
            table = replace(table, since=now)
    servers = tuple(sorted({*holders[number].servers, command.server}))
    table = table.changing_seat(number, servers=servers)
    return come_back(table, number, now) if holders[number].covered else table


def server_gone(table: Table, server: str, now: float) -> Table:
    for number, seat in table.holders().items():
        if seat.servers == (server,):
            table = _restart_turn(table, number, now)
        table = _unlink(table, number, server, now)
    return table


def _unlink(table: Table, number: int, server: str, now: float) -> Table:
    servers = table.seat(number).servers
    if server not in servers:
        return table
    rest = tuple(other for other in servers if other != server)
    return table.changing_seat(number, servers=rest, away_since=now)


def _restart_turn(table: Table, number: int, now: float) -> Table:
    on_turn = table.phase is Phase.PLAYING and table.deal and table.deal.turn == number
    return replace(table, since=now) if on_turn else table


def free_seat(table: Table, host: int, number: int) -> Table:
    seat = table.holders().get(number)
    if seat is None or number == host:
        raise Refused("not_allowed", "no other player holds that seat")
    if table.phase in (Phase.PLAYING, Phase.DEAL_OVER) and not seat.covered:
        raise Refused("not_allowed", "during a match, only a covered seat can be freed")
    if table.phase is Phase.WAITING and number == table.owner:
        # They are most likely in another app, sharing the link.
        raise Refused("not_allowed", "the seat of the player who opened the table cannot be freed")
    return leave(table, number)


def configure(table: Table, asked: Configure, now: float) -> Table:
    """Change the settings, which after a match reopens the waiting room."""
    if table.phase not in (Phase.WAITING, Phase.MATCH_OVER):
        raise Refused("not_allowed", "settings cannot change during a match")
    chosen = settings.changed(table.settings, asked)
    if chosen == table.settings and table.phase is Phase.WAITING:
        return table
    holders, players = table.holders(), chosen.rules.players
    if len(holders) > players:
        raise Refused("bad_settings", f"{len(holders)} players are seated: free a seat first")
    spare = [number for number in range(players) if number not in holders]
    moved_to = {number: number if number < players else spare.pop(0) for number in holders}
    seats = {
        moved_to[number]: replace(seat, ready=False, on_house=False)
        for number, seat in holders.items()
    }
    return Table(
        table.code,
        table.kind,
        chosen,
        tuple(seats.get(number) for number in range(players)),
        Match(chosen.rules),
        since=now,
        changed_at=now,
        step=table.step,
        owner=moved_to[table.owner],
    )
