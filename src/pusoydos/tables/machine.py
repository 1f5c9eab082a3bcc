"""`apply`: the one way in which a table changes."""

from typing import NamedTuple, assert_never

from msgspec.structs import replace

from pusoydos import protocol
from pusoydos.protocol import Refused, TableKind, TableMessage
from pusoydos.rules.match import Match
from pusoydos.tables import commands, dealing, seating, timers
from pusoydos.tables.commands import Command, Join
from pusoydos.tables.consequences import Consequences, consequences
from pusoydos.tables.kinds import Starts
from pusoydos.tables.settings import Settings
from pusoydos.tables.table import House, Phase, Table


class Outcome(NamedTuple):
    """The next table, and what to record with it."""

    table: Table
    due_at: float
    consequences: Consequences | None


def open_table(
    code: str, kind: TableKind, settings: Settings, first: Join, now: float, house: House
) -> Outcome:
    seats = (None,) * settings.rules.players
    empty = Table(code, kind, settings, seats, Match(settings.rules), since=now, changed_at=now)
    return apply(empty, first, now, house)


def apply(table: Table, command: Command, now: float, house: House) -> Outcome:
    """Carry out a command or raise `Refused`. One with no effect gives the same table back."""
    if table.phase is Phase.CLOSED:
        raise Refused("table_closed", "this table has closed")
    after = _carry_out(table, command, now, house)
    if after is table:
        return Outcome(table, timers.due_at(table, house), None)
    if after.phase is not Phase.PLAYING or after.seats is not table.seats:
        after = _follow_on(after, now, house)
    after = replace(after, version=table.version + 1, changed_at=now)
    return Outcome(after, timers.due_at(after, house), consequences(table, after))


def _carry_out(table: Table, command: Command, now: float, house: House) -> Table:
    match command:
        case commands.Said():
            if (seat := table.seat_of(command.guest)) is None:
                raise Refused("not_seated", "you have no seat at this table")
            return _answer(seating.come_back(table, seat, now), seat, command.message, now, house)
        case commands.BotMove():
            dealing.check_step(table, command.step)
            if table.deal is None or table.bot_on_turn() is None:
                raise Refused("not_your_turn", "no bot is on turn")
            return dealing.play(table, table.deal.turn, command.move, now)
        case commands.Tick():
            return timers.tick(table, now, house)
        case commands.Presence():
            return seating.presence(table, command, now)
        case commands.ServerGone():
            return seating.server_gone(table, command.server, now)
        case commands.Join():
            return seating.join(table, command, now)
        case commands.Leave():
            seat = table.seat_of(command.guest)
            return table if seat is None else seating.leave(table, seat)
        case commands.Rename():
            seat = seating.account_seat(table, command.guest)
            return table if seat is None else table.changing_seat(seat, name=command.name)
    assert_never(command)


def _answer(table: Table, seat: int, message: TableMessage, now: float, house: House) -> Table:
    match message:
        case protocol.MakeMove():
            dealing.check_step(table, message.step)
            return dealing.play(table, seat, message.cards, now)
        case protocol.Ready():
            return _get_ready(table, seat, now)
        case protocol.Back():
            return table
        case protocol.Start():
            if table.phase not in (Phase.WAITING, Phase.MATCH_OVER):
                raise Refused("not_allowed", "the match has already started")
            if len(table.holders()) > 1:
                _check_host(table, seat)
            return dealing.start_match(table, now, house)
        case protocol.Configure():
            _check_host(table, seat)
            return seating.configure(table, message, now)
        case protocol.FreeSeat():
            _check_host(table, seat)
            return seating.free_seat(table, seat, message.seat)
        case protocol.TakeBack():
            dealing.check_step(table, message.step)
            return dealing.take_back(table, seat, now)
    raise Refused("not_allowed", "this table does not take that message")


def _get_ready(table: Table, seat: int, now: float) -> Table:
    if table.phase not in (Phase.DEAL_OVER, Phase.MATCH_OVER):
        return table
    if table.phase is Phase.MATCH_OVER and not any(s.ready for s in table.holders().values()):
        table = replace(table, since=now)  # The wait for a rematch runs from the first to ask.
    return table.changing_seat(seat, ready=True)


def _check_host(table: Table, seat: int) -> None:
    if seat != table.host:
        raise Refused("not_host", "only the host of a private table can do that")


def _follow_on(table: Table, now: float, house: House) -> Table:
    """Do what the table's new state calls for, with no further command."""
    holders = table.holders()
    if not holders:
        unpaid = table.phase is Phase.PLAYING and table.for_chips
        return table if unpaid else replace(table, phase=Phase.CLOSED)
    if table.phase is Phase.WAITING:
        starts = table.traits.starts
        due = starts is Starts.AT_ONCE or (starts is Starts.WHEN_FULL and None not in table.seats)
        return dealing.start_match(table, now, house) if due else table
    awaited = [seat for seat in holders.values() if seat.awaited]
    if not awaited or not all(seat.ready for seat in awaited):
        return table
    if table.phase is Phase.DEAL_OVER:
        return dealing.next_deal(table, now, house)
    # Strangers who are away are replaced. Friends are waited for, until the host starts.
    if table.traits.among_strangers or len(awaited) == len(holders):
        return dealing.rematch_of_the_ready(table, now, house)
    return table
