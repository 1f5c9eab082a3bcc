"""What a table does when nobody does anything."""

from collections.abc import Callable

from msgspec.structs import replace

from pusoydos.rules.moves import PASS
from pusoydos.tables import dealing, host, onlookers, seating
from pusoydos.tables.kinds import Starts
from pusoydos.tables.table import BY_TIMER, GRACE_SECONDS, House, Phase, Table

MISSES_BEFORE_COVER = 2
BETWEEN_DEALS_SECONDS = 15
STILL_MISSING_SECONDS = 10
"""How long a night's table waits for a player who also missed their last deal."""
EMPTY_QUICK_TABLE_SECONDS = 600
IDLE_SECONDS = 24 * 3600
OUTAGE_SECONDS = 5
"""A timer that is noticed this late ran out while the site was down, through no player's fault."""

Timer = tuple[float, Callable[[Table, float, House], Table]]


def countdown(table: Table, house: House) -> Timer | None:
    """The timer that players are shown."""
    if table.paused or table.traits.once_a_day:
        return None
    if table.phase is Phase.PLAYING:
        if table.settings.turn_seconds and table.bot_on_turn() is None:
            return table.since + table.settings.turn_seconds, _time_out
    elif table.phase is Phase.DEAL_OVER:
        if any(seat.servers for seat in table.holders().values()) or onlookers.lineup(table):
            return table.since + BETWEEN_DEALS_SECONDS, dealing.next_deal
    elif table.phase is Phase.WAITING:
        if table.traits.starts is Starts.WHEN_FULL:
            return table.since + house.fill_after, dealing.start_match
        holders = table.holders().values()
        if table.traits.starts is Starts.WHEN_PRESENT and any(seat.servers for seat in holders):
            expected = any(seat.awaited and not seat.servers for seat in holders)
            wait = GRACE_SECONDS if expected else STILL_MISSING_SECONDS
            return table.since + wait, dealing.start_without_the_missing
    elif table.traits.among_strangers and onlookers.wants_rematch(table):
        return table.since + BETWEEN_DEALS_SECONDS, dealing.rematch_of_the_ready
    elif not table.holders():
        return table.since + BETWEEN_DEALS_SECONDS, _reopen_for_the_queue
    return None


def next_timer(table: Table, house: House) -> Timer:
    """The earliest timer. There always is one, so no table stays open for ever."""
    connected, away = False, []
    for seat in table.seats:
        if seat is None or seat.guest is None:
            continue
        if seat.servers:
            connected = True
        elif not seat.covered and (not seat.absent or _covers_the_absent(table)):
            away.append(seat.away_since)
    strangers = table.traits.among_strangers
    idle = EMPTY_QUICK_TABLE_SECONDS if strangers and not connected else IDLE_SECONDS
    timer: Timer = table.changed_at + idle, abandon
    # Without chips at stake or anyone kept waiting, an absent player needs no cover.
    needs_cover = connected or strangers or table.for_chips
    if away and needs_cover and min(away) + GRACE_SECONDS < timer[0]:
        timer = min(away) + GRACE_SECONDS, _give_up_waiting
    shown = countdown(table, house)
    return shown if shown and shown[0] < timer[0] else timer


def due_at(table: Table, house: House) -> float:
    """When the table next needs attention, for a timer or for a bot's move."""
    at = next_timer(table, house)[0]
    return min(at, table.since + house.bot_delay) if table.bot_on_turn() else at


def tick(table: Table, now: float, house: House) -> Table:
    at, act = next_timer(table, house)
    if at > now:
        return table
    if act is _time_out and now - at > OUTAGE_SECONDS:
        return replace(table, since=now)
    return act(table, now, house)


def _time_out(table: Table, now: float, house: House) -> Table:
    deal = table.deal
    assert deal is not None
    missed = table.seat(deal.turn).missed + 1
    table = table.changing_seat(deal.turn, missed=missed, covered=missed >= MISSES_BEFORE_COVER)
    moves = deal.legal_moves()
    move = PASS if moves[-1] is PASS else moves[0]
    return dealing.play(table, deal.turn, move, BY_TIMER, now)


def _covers_the_absent(table: Table) -> bool:
    """A person who hosts with no timer, or pauses, has chosen to wait."""
    if table.paused:
        return False
    number = table.host
    return number is None or table.settings.turn_seconds > 0 or table.seat(number).bot is not None


def _give_up_waiting(table: Table, now: float, house: House) -> Table:
    for number, seat in table.holders().items():
        if not seat.servers and seat.away_since + GRACE_SECONDS <= now:
            if table.traits.among_strangers and table.phase is Phase.WAITING:
                table = seating.vacate(table, number)
            else:
                covered = seat.covered or _covers_the_absent(table)
                table = table.changing_seat(number, absent=True, covered=covered, ready=False)
    return table


def _reopen_for_the_queue(table: Table, now: float, house: House) -> Table:
    return host.reopen(table, table.settings, now)


def abandon(table: Table, now: float, house: House) -> Table:
    for number in table.holders():
        table = seating.vacate(table, number)
    for onlooker in table.queue:
        table = onlookers.dequeue(table, onlooker.guest)
    return replace(table, changed_at=now)
