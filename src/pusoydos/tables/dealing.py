"""Starting matches and deals, and making moves in them."""

from msgspec.structs import replace

from pusoydos.bots import LEVELS
from pusoydos.protocol import Refused
from pusoydos.rules.legality import IllegalMove, Refusal
from pusoydos.rules.match import Match
from pusoydos.rules.moves import MoveLike
from pusoydos.tables import names, seating
from pusoydos.tables.kinds import Chips
from pusoydos.tables.settings import QUICK_BOTS
from pusoydos.tables.table import COVER_LEVEL, House, Phase, Seat, Table


def start_match(table: Table, now: float, house: House) -> Table:
    every_seat_backed = table.traits.chips is Chips.ALWAYS or None not in table.seats
    for_chips = table.next_match_for_chips and every_seat_backed
    match = Match(table.settings.rules)
    started = replace(table, match=match, match_id=names.new_id(house.rng), for_chips=for_chips)
    return next_deal(started, now, house)


def rematch_of_the_ready(table: Table, now: float, house: House) -> Table:
    """Start a rematch with bots in place of those who have not asked for one."""
    for number, seat in table.holders().items():
        if not seat.ready:
            table = seating.leave(table, number)
    return start_match(table, now, house)


def next_deal(table: Table, now: float, house: House) -> Table:
    for number, seat in enumerate(table.seats):
        if seat is None or seat.left:
            table = table.with_seat(number, _house_bot(table, house))
        else:
            away = seat.covered and not seat.servers
            table = table.changing_seat(number, ready=False, on_house=away)
    deal = table.match.next_deal(house.rng)
    dealt = tuple(map(deal.rules.ranking.mask, deal.hands))
    return replace(table, phase=Phase.PLAYING, deal=deal, dealt=dealt, since=now)


def _house_bot(table: Table, house: House) -> Seat:
    seated = [seat for seat in table.seats if seat]
    name = house.rng.choice([n for n in names.BOT_NAMES if all(n != s.name for s in seated)])
    if table.traits.chips is not Chips.ALWAYS:
        # The house does not put its chips behind a weak bot of the host's choosing.
        floor = COVER_LEVEL if table.for_chips else LEVELS[0]
        return Seat(name, bot=max(table.settings.bots, floor, key=LEVELS.index))
    return Seat(name, bot=QUICK_BOTS[table.settings.stake][sum(s.guest is None for s in seated)])


def check_step(table: Table, step: int) -> None:
    if step != table.step:
        raise Refused("stale_step", f"the table is at step {table.step}")


def play(table: Table, seat: int, move: MoveLike, now: float) -> Table:
    if table.deal is None or (table.deal.turn != seat and table.phase is Phase.PLAYING):
        raise Refused("not_your_turn", "it is not your turn")
    try:
        deal = table.deal.play(move)
    except IllegalMove as error:
        raise Refused(error.code, str(error)) from None
    except ValueError as error:
        raise Refused("bad_message", str(error)) from None
    table = replace(table, deal=deal, step=table.step + 1, since=now)
    if not deal.is_over:
        return table
    match = table.match.add(deal)
    return replace(table, match=match, phase=Phase.MATCH_OVER if match.is_over else Phase.DEAL_OVER)


def take_back(table: Table, seat: int, now: float) -> Table:
    if not table.traits.allows_help:
        raise Refused("not_allowed", "moves can be taken back only at a practice table")
    if table.deal is None or table.phase is not Phase.PLAYING:
        raise Refused(Refusal.DEAL_OVER, "the deal is over")
    own = [index for index, turn in enumerate(table.deal.history) if turn.seat == seat]
    if not own:
        raise Refused("not_allowed", "you have made no move in this deal")
    return replace(table, deal=table.deal.at(own[-1]), step=table.step + 1, since=now)
