"""Starting matches and deals, and making moves in them."""

from msgspec.structs import replace

from pusoydos.protocol import Refused
from pusoydos.rules.legality import IllegalMove, Refusal
from pusoydos.rules.match import Match
from pusoydos.rules.moves import MoveLike
from pusoydos.tables import faces, names, onlookers, seating, staking
from pusoydos.tables.kinds import Chips
from pusoydos.tables.settings import QUICK_BOTS
from pusoydos.tables.table import House, Phase, Seat, Table


def start_match(table: Table, now: float, house: House) -> Table:
    table = onlookers.deal_in(table, now)
    for number, seat in table.holders().items():
        if seat.walked_off and table.traits.among_strangers:
            table = seating.vacate(table, number)
    if not table.holders():
        return table
    every_seat_backed = table.traits.chips is Chips.ALWAYS or None not in table.seats
    started = replace(
        table,
        seats=tuple(seat and replace(seat, first_deal=1) for seat in table.seats),
        match=Match(table.settings.rules),
        match_id=names.new_id(house.rng),
        phase=Phase.WAITING,
        earned={},
        changed_by=None,
    )
    for_chips = every_seat_backed and staking.next_for_chips(started)
    return _deal(replace(started, for_chips=for_chips), now, house)


def start_without_the_missing(table: Table, now: float, house: House) -> Table:
    holders = table.holders()
    if table.phase is not Phase.WAITING or not any(seat.servers for seat in holders.values()):
        return table
    for number, seat in holders.items():
        if not seat.servers:
            table = table.changing_seat(number, absent=True, covered=True)
    return start_match(table, now, house)


def rematch_of_the_ready(table: Table, now: float, house: House) -> Table:
    """Start a rematch with others in place of those who have not asked for one."""
    for number, seat in table.holders().items():
        if not seat.ready:
            table = seating.vacate(table, number)
    return start_match(table, now, house)


def next_deal(table: Table, now: float, house: House) -> Table:
    return _deal(onlookers.deal_in(table, now), now, house)


def _deal(table: Table, now: float, house: House) -> Table:
    for number, seat in enumerate(table.seats):
        if seat and seat.left and table.traits.seated_by_site:
            table = table.changing_seat(number, on_house=True)
        elif seat is None or seat.left:
            table = table.with_seat(number, _house_bot(table))
        else:
            table = table.changing_seat(number, ready=False, first_move=0)
    match = table.match
    deal = table.day.deal(len(match.winners) + 1) if table.day else match.next_deal(house.rng)
    dealt = tuple(map(deal.rules.ranking.mask, deal.dealt))
    table = replace(table, phase=Phase.PLAYING, deal=deal, dealt=dealt, authors="", since=now)
    return staking.on_dealing(table)


def _house_bot(table: Table) -> Seat:
    level = table.settings.bots
    if table.traits.chips is Chips.ALWAYS:
        level = QUICK_BOTS[table.settings.stake][sum(s.guest is None for s in table.seats if s)]
    worn = {seat.shown_face for seat in table.seats if seat}
    # Guests can take any name, and a bot that has left the match must not come back as another.
    name = min(
        faces.bot_names(level),
        key=lambda n: (table.namesake(n, None), n in table.earned, faces.OF_BOT[n] in worn),
    )
    first_deal = len(table.match.winners) + 1
    return Seat(name, bot=level, namesake=table.namesake(name, None), first_deal=first_deal)


def check_step(table: Table, step: int) -> None:
    if step != table.step:
        raise Refused("stale_step", f"the table is at step {table.step}")


def play(table: Table, seat: int, move: MoveLike, author: str, now: float) -> Table:
    if table.deal is None or (table.deal.turn != seat and table.phase is Phase.PLAYING):
        raise Refused("not_your_turn", "it is not your turn")
    try:
        deal = table.deal.play(move)
    except IllegalMove as error:
        raise Refused(error.code, str(error)) from None
    except ValueError as error:
        raise Refused("bad_message", str(error)) from None
    if table.seat(seat).pending:
        table = staking.miss(table, seat)
    authors = table.authors + author
    table = replace(table, deal=deal, authors=authors, step=table.step + 1, since=now)
    if not deal.is_over:
        return table
    table = replace(table, match=table.match.add(deal))
    phase = Phase.DEAL_OVER if table.winner is None else Phase.MATCH_OVER
    return staking.on_finishing(replace(table, phase=phase))


def take_back(table: Table, seat: int, now: float) -> Table:
    if not table.traits.allows_help:
        raise Refused("not_allowed", "moves can be taken back only at a practice table")
    if table.deal is None or table.phase is not Phase.PLAYING:
        raise Refused(Refusal.DEAL_OVER, "the deal is over")
    own = [index for index, turn in enumerate(table.deal.history) if turn.seat == seat]
    if not own:
        raise Refused("not_allowed", "you have made no move in this deal")
    deal, authors = table.deal.at(own[-1]), table.authors[: own[-1]]
    return replace(table, deal=deal, authors=authors, step=table.step + 1, since=now)
