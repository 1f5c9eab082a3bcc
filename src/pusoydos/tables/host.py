"""What the host of a private table may do, and who inherits the role."""

from typing import assert_never

from msgspec.structs import replace

from pusoydos import protocol
from pusoydos.protocol import Configure, HandOver, HostMessage, Refused
from pusoydos.rules.match import Match
from pusoydos.tables import onlookers, seating, settings, staking
from pusoydos.tables.settings import Settings
from pusoydos.tables.table import GRACE_SECONDS, Phase, Seat, Table

MAX_FREED = 50
"""How many freed guests a table remembers."""


def check(table: Table, seat: int) -> None:
    if seat != table.host:
        raise Refused("not_host", "only the host of a private table can do that")


def answer(table: Table, seat: int, message: HostMessage, now: float) -> Table:
    check(table, seat)
    match message:
        case protocol.Configure():
            return _configure(table, table.seat(seat), message, now)
        case protocol.FreeSeat():
            return _free_seat(table, message.seat)
        case protocol.Admit():
            named = [
                onlooker.guest for onlooker in table.onlookers if onlooker.label == message.name
            ]
            if not named:
                raise Refused("not_allowed", "no onlooker has that name")
            return replace(table, freed=tuple(guest for guest in table.freed if guest not in named))
        case protocol.Pause():
            _check_in_match(table)
            return table if table.paused else replace(table, paused=True)
        case protocol.Resume():
            return resume(table, now)
        case protocol.Cover():
            return _cover(table, message.seat, now)
        case protocol.HandOver():
            return _hand_over(table, message, now)
    assert_never(message)


def with_an_owner(table: Table, now: float) -> Table:
    """Pass the table to another person once its owner neither holds a seat nor waits for one."""
    holders = table.holders().values()
    if table.owner and any(person.guest == table.owner for person in (*holders, *table.queue)):
        return table
    people = [seat for seat in holders if not seat.bot]
    if not people:
        return replace(resume(table, now), owner=None, inherited=True)
    return replace(
        table, owner=max(people, key=lambda seat: bool(seat.servers)).guest, inherited=True
    )


def resume(table: Table, now: float) -> Table:
    if not table.paused:
        return table
    for number, seat in table.holders().items():
        if not seat.servers:
            table = table.changing_seat(number, away_since=now)
    return replace(table, paused=False, since=now)


def _check_in_match(table: Table) -> None:
    if not table.in_match:
        raise Refused("not_allowed", "no match is being played")


def _another_players(table: Table, number: int) -> Seat:
    seat = table.holders().get(number)
    if seat is None or number == table.host:
        raise Refused("not_allowed", "no other player holds that seat")
    return seat


def _free_seat(table: Table, number: int) -> Table:
    seat = _another_players(table, number)
    if table.phase is Phase.WAITING and seat.guest == table.owner:
        # They are most likely in another app, sharing the link.
        raise Refused("not_allowed", "the player who opened the table keeps their seat")
    if table.in_match and seat.awaited:
        raise Refused("not_allowed", "during a match, only a covered or absent seat can be freed")
    assert seat.guest
    freed = (*table.freed, seat.guest)[-MAX_FREED:]
    return replace(seating.vacate(table, number, "freed"), freed=freed)


def _cover(table: Table, number: int, now: float) -> Table:
    _check_in_match(table)
    seat = _another_players(table, number)
    stalling = table.is_on_turn(number) and not table.paused and table.since + GRACE_SECONDS <= now
    if seat.servers and not seat.covered and not stalling:
        raise Refused("not_allowed", "that player is here")
    return table.changing_seat(number, covered=True, ready=False)


def _hand_over(table: Table, asked: HandOver, now: float) -> Table:
    number, seat = asked.seat, _another_players(table, asked.seat)
    if table.in_match and seat.servers and not seat.covered:
        raise Refused("not_allowed", "that player is here")
    taker = next((o for o in table.queue if o.label == asked.to and o.servers), None)
    if taker is None:
        raise Refused("not_allowed", "nobody of that name is connected and waiting")
    table = onlookers.sit_down(onlookers.stand_up(table, number, "handed_over"), number, taker)
    table = table.changing_seat(number, namesake=table.namesake(taker.name, taker.guest))
    if seat.guest == table.owner and not taker.bot:
        table = replace(table, owner=taker.guest)
    if table.phase is Phase.PLAYING and table.deal:
        history = table.deal.history
        table = table.changing_seat(number, first_move=len(history))
        if taker.bot or any(turn.seat == number for turn in history):
            table = staking.as_tally(table)
    return seating.restart_turn(table, number, now)


def _configure(table: Table, host: Seat, asked: Configure, now: float) -> Table:
    before, chosen = table.settings, settings.changed(table.settings, asked)
    only_the_queue = (
        asked.loser_leaves is not None and replace(asked, loser_leaves=None) == Configure()
    )
    if table.in_match and not only_the_queue:
        raise Refused("not_allowed", "settings cannot change during a match")
    if chosen == before and (only_the_queue or table.phase is Phase.WAITING):
        return table
    if chosen != before:
        table = replace(table, changed_by=host.guest if table.has_stand_in else None)
    if only_the_queue:
        return replace(table, settings=chosen)
    if (chosen.rules, chosen.stake) != (before.rules, before.stake):
        for number, seat in table.holders().items():
            table = table.changing_seat(number, uninformed=not seat.servers)
    return reopen(table, chosen, now)


def reopen(table: Table, chosen: Settings, now: float) -> Table:
    """The waiting room, with these settings and without the bots."""
    players = chosen.rules.players
    if players == len(table.seats):
        table = onlookers.deal_in(table, now)
    holders = table.holders()
    if len(holders) > players:
        raise Refused("bad_settings", f"{len(holders)} players are seated: free a seat first")
    spare = [number for number in range(players) if number not in holders]
    seats = {
        number if number < players else spare.pop(0): replace(seat, ready=False, on_house=False)
        for number, seat in holders.items()
    }
    return replace(
        table,
        settings=chosen,
        seats=tuple(seats.get(number) for number in range(players)),
        match=Match(chosen.rules),
        since=now,
        phase=Phase.WAITING,
        for_chips=False,
        deal_for_chips=False,
        match_id=None,
        deal=None,
        dealt=(),
        authors="",
        earned={},
    )
