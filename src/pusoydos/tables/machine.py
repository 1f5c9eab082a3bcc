"""`apply`: the one way in which a table changes."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from pusoydos import protocol
from pusoydos.protocol import Refused, TableKind, TableMessage
from pusoydos.rules.match import Match
from pusoydos.tables import commands, dealing, host, onlookers, seating, timers
from pusoydos.tables.commands import Command, Join
from pusoydos.tables.consequences import Consequences, consequences
from pusoydos.tables.daily import Day
from pusoydos.tables.kinds import Starts
from pusoydos.tables.settings import Settings
from pusoydos.tables.table import BY_BOT, BY_PLAYER, House, Phase, Seat, Table


class Outcome(NamedTuple):
    """The next table, and what to record with it."""

    table: Table
    due_at: float
    consequences: Consequences | None


def open_table(
    code: str,
    kind: TableKind,
    settings: Settings,
    first: Join,
    now: float,
    house: House,
    group: str | None = None,
    day: Day | None = None,
) -> Outcome:
    empty = _empty(code, kind, settings, now)
    return apply(replace(empty, owner=first.guest, group=group, day=day), first, now, house)


def open_seated(
    code: str,
    kind: TableKind,
    settings: Settings,
    group: str,
    seats: Sequence[Seat],
    now: float,
    house: House,
) -> Outcome:
    empty = _empty(code, kind, settings, now)
    table = replace(empty, seats=tuple(seats), group=group, version=1)
    return Outcome(table, timers.due_at(table, house), consequences(empty, table))


def _empty(code: str, kind: TableKind, settings: Settings, now: float) -> Table:
    seats = (None,) * settings.rules.players
    return Table(code, kind, settings, seats, Match(settings.rules), now, now)


def apply(table: Table, command: Command, now: float, house: House) -> Outcome:
    """Carry out a command or raise `Refused`. One with no effect gives the same table back."""
    if table.phase is Phase.CLOSED:
        raise Refused("table_closed", "this table has closed")
    after = _carry_out(table, command, now, house)
    if after is table:
        return Outcome(table, timers.due_at(table, house), None)
    same_people = after.seats is table.seats and after.onlookers is table.onlookers
    if after.phase is not Phase.PLAYING or not same_people:
        after = host.with_an_owner(_follow_on(after, now, house), now)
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
            return dealing.play(table, table.deal.turn, command.move, BY_BOT, now)
        case commands.Tick():
            return timers.tick(table, now, house)
        case commands.DealNow():
            return dealing.start_without_the_missing(table, now, house)
        case commands.Close():
            return timers.abandon(table, now, house)
        case commands.Presence():
            return seating.presence(table, command, now)
        case commands.ServerGone():
            return seating.server_gone(table, command.server, now)
        case commands.Join():
            return seating.join(table, command, now)
        case commands.Leave():
            return seating.leave(table, command)
        case commands.StepBack():
            seat = table.seat_of(command.guest) if command.from_rematch else None
            if seat is None:
                return onlookers.dequeue(table, command.guest)
            return table.changing_seat(seat, ready=False)
        case commands.Rename():
            return seating.rename(table, command)
        case commands.ChangeFace():
            return seating.change_face(table, command)
    assert_never(command)


def _answer(table: Table, seat: int, message: TableMessage, now: float, house: House) -> Table:
    match message:
        case protocol.MakeMove():
            dealing.check_step(table, message.step)
            if table.paused:
                raise Refused("paused", "the host has paused the table")
            if table.is_played_through(table.seat(seat)):
                raise Refused("not_allowed", "a bot plays this deal through, for the house")
            return dealing.play(table, seat, message.cards, BY_PLAYER, now)
        case protocol.Ready():
            return _get_ready(table, seat, now)
        case protocol.Back():
            return table
        case protocol.Start():
            if table.in_match:
                raise Refused("not_allowed", "the match has already started")
            if len(table.holders()) > 1 or table.traits.seated_by_site:
                host.check(table, seat)
            return dealing.start_match(table, now, house)
        case protocol.TakeBack():
            dealing.check_step(table, message.step)
            return dealing.take_back(table, seat, now)
    return host.answer(table, seat, message, now)


def _get_ready(table: Table, seat: int, now: float) -> Table:
    if table.phase not in (Phase.DEAL_OVER, Phase.MATCH_OVER):
        return table
    if table.phase is Phase.MATCH_OVER and table.traits.seated_by_site:
        return table
    if table.phase is Phase.MATCH_OVER and not onlookers.wants_rematch(table):
        table = replace(table, since=now)
    return table.changing_seat(seat, ready=True)


def _follow_on(table: Table, now: float, house: House) -> Table:
    """Do what the table's new state calls for, with no further command."""
    if table.phase is Phase.WAITING:
        table = onlookers.deal_in(table, now)
    holders, coming = table.holders(), onlookers.lineup(table)
    if not holders:
        unpaid = table.phase is Phase.PLAYING and table.deal_for_chips
        return host.resume(table, now) if unpaid or coming else replace(table, phase=Phase.CLOSED)
    if table.phase is Phase.WAITING:
        due = {
            Starts.AT_ONCE: True,
            Starts.WHEN_FULL: None not in table.seats,
            Starts.WHEN_PRESENT: all(seat.servers for seat in holders.values()),
        }.get(table.traits.starts)
        return dealing.start_match(table, now, house) if due else table
    staying = [seat for number, seat in holders.items() if number not in coming]
    awaited = [seat for seat in staying if seat.awaited]
    if table.paused or not awaited or not all(seat.ready for seat in awaited):
        return table
    if table.phase is Phase.DEAL_OVER:
        return dealing.next_deal(table, now, house)
    # Strangers who are away are replaced. Friends are waited for, until the host starts.
    if table.traits.among_strangers:
        return dealing.rematch_of_the_ready(table, now, house)
    return dealing.start_match(table, now, house) if len(awaited) == len(staying) else table
