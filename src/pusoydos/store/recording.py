"""Writing a match down as it is played: who held each seat in each deal, and to what end.

A deal's rows go in the transaction that ends it, so whatever sums them counts each deal once.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from pusoydos.store import snapshots
from pusoydos.store.database import Database, Step
from pusoydos.tables import staking
from pusoydos.tables.table import BY_BOT, Phase, Seat, Table

_SUMS = "wins", "stakes", "chips", "own_deals", "own_wins", "own_stakes", "own_match_won"
_HOLDER = "match_id, seat, first_deal, guest_id, name, bot"
# A seat can be handed over in its holder's first deal, and then the row becomes the next holder's.
_ADD_TO_HOLDER = f"""
INSERT INTO match_seats ({_HOLDER}, last_deal, stayed, {", ".join(_SUMS)}, started_at)
VALUES ({"?, " * (8 + len(_SUMS))} (SELECT started_at FROM matches WHERE id = ?))
ON CONFLICT (match_id, seat, first_deal) DO UPDATE SET
    guest_id = excluded.guest_id, name = excluded.name, bot = excluded.bot,
    last_deal = excluded.last_deal, stayed = excluded.stayed,
    {", ".join(f"{column} = match_seats.{column} + excluded.{column}" for column in _SUMS)}
"""


def started(table: Table) -> list[Step]:
    settings, now = table.settings, table.changed_at
    rules = snapshots.dump_rules(settings.rules)
    terms = table.kind, rules, settings.stake, table.for_chips
    return [
        _insert(
            "matches (id, code, kind, rules, stake, for_chips, started_at, day)",
            [(table.match_id, table.code, *terms, now, table.day and table.day.date)],
        ),
        _insert(
            f"match_seats ({_HOLDER}, started_at)",
            [(*_holder(table, number), now) for number in range(len(table.seats))],
        ),
    ]


def deal_finished(table: Table) -> list[Step]:
    deal, match, match_id, now = table.deal, table.match, table.match_id, table.changed_at
    assert deal
    assert deal.scores
    assert deal.places
    count, seats, holders = len(match.winners), [], []
    for number, (stakes, place) in enumerate(zip(deal.scores, deal.places, strict=True)):
        seat, chips = table.seat(number), staking.paid_to(table, number)
        own, won = seat.account is not None, match.winners[-1] == number
        stayed, staked = own and not seat.left, own and table.deal_for_chips
        key = match_id, count, number, seat.first_deal, seat.first_move
        seats.append((*key, _was_covered(table, number), own, staked, stayed, place, stakes, chips))
        won_match = stayed and table.winner == number
        sums = map(int, (won, stakes, chips, own, stayed and won, own * stakes, won_match))
        holders.append(
            Step(_ADD_TO_HOLDER, (*_holder(table, number), count, stayed, *sums, match_id))
        )
    cards, result = snapshots.dump_deal(table), snapshots.dump_result(deal)
    return [
        _insert(
            "deals (match_id, number, cards, result, authors, for_chips, finished_at)",
            [(match_id, count, cards, result, table.authors, table.deal_for_chips, now)],
        ),
        _insert(
            "deal_seats (match_id, number, seat, first_deal, first_move, covered, own, staked, "
            "stayed, place, stakes, chips)",
            seats,
        ),
        Step(
            "UPDATE matches SET deals = ?, winner = ?, paid_deals = paid_deals + ? WHERE id = ?",
            (count, table.winner, int(table.deal_for_chips), match_id),
        ),
        *holders,
    ]


def _was_covered(table: Table, number: int) -> bool:
    return bool(table.seat(number).guest) and BY_BOT in table.authors_for(number)


def _holder(table: Table, number: int) -> tuple[object, ...]:
    seat = table.seat(number)
    guest = seat.guest if seat.name else None  # A deleted guest has no name.
    return table.match_id, number, seat.first_deal, guest, seat.label, seat.bot


def _insert(into: str, rows: Sequence[Sequence[object]]) -> Step:
    row = f"({', '.join('?' * len(rows[0]))})"
    values = [value for row in rows for value in row]
    return Step(f"INSERT INTO {into} VALUES {', '.join([row] * len(rows))}", values)


async def with_its_past(database: Database, table: Table) -> Table:
    """Complete a table of format 1, which did not keep who came when, or what was paid."""
    sql = "SELECT seat, name, bot, chips FROM match_seats WHERE match_id = ? AND first_deal = 1"
    earned = {}
    for number, name, bot, chips in await database.read(sql, table.match_id):
        seat: Seat = table.seat(number)
        if seat.guest or (seat.name, seat.bot) == (name, bot):
            earned[seat.holder] = chips
        else:
            first_deal = table.deal_number + (table.phase is not Phase.PLAYING)
            table = table.changing_seat(number, first_deal=first_deal)
    return replace(table, earned=earned)
