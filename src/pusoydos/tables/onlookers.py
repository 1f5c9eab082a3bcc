"""The guests at a table who have no seat: watching, queueing, and being dealt in."""

from msgspec.structs import replace

from pusoydos.protocol import Refused
from pusoydos.protocol.values import Unseated
from pusoydos.tables.commands import Join, Presence
from pusoydos.tables.table import PROGRAM, Onlooker, Phase, Seat, Table

MAX_QUEUE = 20
PLACE_KEPT_SECONDS = 600


def find(table: Table, guest: str) -> Onlooker | None:
    return next((onlooker for onlooker in table.onlookers if onlooker.guest == guest), None)


def arriving(table: Table, command: Join | Presence, now: float) -> Onlooker:
    """The guest as the table already knows them, or else as a newcomer."""
    return find(table, command.guest) or Onlooker(
        command.name,
        command.guest,
        PROGRAM if command.is_program else None,
        away_since=now,
        namesake=table.namesake(command.name, command.guest),
        face=command.face,
    )


def without(table: Table, guest: str) -> Table:
    rest = tuple(onlooker for onlooker in table.onlookers if onlooker.guest != guest)
    return table if len(rest) == len(table.onlookers) else replace(table, onlookers=rest)


def keep(table: Table, onlooker: Onlooker) -> Table:
    """Add or change an onlooker. One who neither watches nor waits is forgotten."""
    if not onlooker.servers and not onlooker.queued:
        return without(table, onlooker.guest)
    if (known := find(table, onlooker.guest)) is None:
        return replace(table, onlookers=(*table.onlookers, onlooker))
    if known == onlooker:
        return table
    return replace(table, onlookers=tuple(onlooker if o is known else o for o in table.onlookers))


def presence(table: Table, command: Presence, now: float) -> Table:
    onlooker = arriving(table, command, now)
    if command.connected == (command.server in onlooker.servers):
        return table
    servers = tuple(sorted({*onlooker.servers} ^ {command.server}))
    return keep(table, replace(onlooker, servers=servers, away_since=now))


def enqueue(table: Table, command: Join, now: float) -> Table:
    if not table.traits.has_queue:
        raise Refused("not_allowed", "nobody can wait for a seat at this table")
    if (onlooker := arriving(table, command, now)).queued:
        return table
    table = without(_without_the_long_gone(table, now), command.guest)
    if len(table.queue) >= MAX_QUEUE:
        raise Refused("queue_full", f"{MAX_QUEUE} guests are already waiting")
    if table.phase is Phase.MATCH_OVER and not wants_rematch(table):
        table = replace(table, since=now)
    return keep(table, replace(onlooker, queued=True, away_since=now, unseated=None))


def dequeue(table: Table, guest: str) -> Table:
    onlooker = find(table, guest)
    return keep(table, replace(onlooker, queued=False)) if onlooker else table


def _without_the_long_gone(table: Table, now: float) -> Table:
    for onlooker in table.queue:
        if not onlooker.servers and onlooker.away_since + PLACE_KEPT_SECONDS <= now:
            table = without(table, onlooker.guest)
    return table


def wants_rematch(table: Table) -> bool:
    """Whether anyone has asked. The wait for a rematch runs from the first who does."""
    return any(seat.ready for seat in table.holders().values()) or bool(lineup(table))


def lineup(table: Table) -> dict[int, Onlooker]:
    """By seat, who would be dealt in if the next deal were now."""
    if not (callers := [onlooker for onlooker in table.queue if onlooker.servers]):
        return {}
    seats = dict(enumerate(table.seats))
    leavers = [number for number, seat in seats.items() if seat is None or seat.left]
    bots = [number for number, seat in seats.items() if seat and seat.guest is None]
    return dict(zip([*leavers, *bots, *_loser(table)], callers, strict=False))


def _loser(table: Table) -> list[int]:
    """The seat of the guest who must make way for losing the match, if there is one."""
    if table.phase is not Phase.MATCH_OVER or not table.settings.loser_leaves:
        return []
    match, last = table.match, table.deal and table.deal.scores
    assert last
    beaten = (number for number in range(len(table.seats)) if number != match.winner)
    number = min(beaten, key=lambda n: (match.totals[n], match.wins[n], last[n]))
    seat = table.seat(number)
    return [number] if seat.held and table.was_dealt(seat) else []


def deal_in(table: Table, now: float) -> Table:
    table = _without_the_long_gone(table, now)
    for number, onlooker in lineup(table).items():
        if number in table.holders():
            table = stand_up(table, number, "lost", queued=True)
        table = sit_down(table, number, onlooker)
    return table


def sit_down(table: Table, number: int, onlooker: Onlooker) -> Table:
    seat = Seat(
        onlooker.name,
        onlooker.guest,
        onlooker.bot,
        onlooker.servers,
        onlooker.away_since,
        namesake=onlooker.namesake,
        face=onlooker.face,
        first_deal=len(table.match.winners) + 1,
    )
    return without(table, onlooker.guest).with_seat(number, seat)


def stand_up(table: Table, number: int, why: Unseated | None = None, queued: bool = False) -> Table:
    """Make an onlooker of a seat's holder. What becomes of the seat is the caller's to say."""
    seat = table.seat(number)
    assert seat.guest
    person = seat.name, seat.guest, seat.bot, seat.servers, seat.away_since, seat.namesake
    return keep(table, Onlooker(*person, face=seat.face, queued=queued, unseated=why))
