"""Chips: an append-only ledger in which every transfer sums to zero.

The house stands behind bots, grants and top-ups. Its entries name no guest, and it has no balance
row, which every deal would have to lock.
"""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from pusoydos.store.database import Database, Step
from pusoydos.tables.staking import Payment
from pusoydos.tables.table import Table

STARTING_CHIPS = 1000
TOP_UP_BELOW = 100
HISTORY_LENGTH = 100

_INSERT = "INSERT INTO ledger (reference, leg, guest_id, amount, reason, match_id, at)"
_PAY = "UPDATE guests SET chips = chips + ? WHERE id = ?"


class Entry(NamedTuple):
    id: int
    at: int
    amount: int
    balance: int
    reason: str
    match: str | None


def lock(guest: str) -> Step:
    return Step("UPDATE guests SET chips = chips WHERE id = ?", (guest,))


def set_balance(guest: str, chips: int, reason: str, now: float) -> list[Step]:
    """Bring a guest to a balance at the house's expense."""
    reference = f"{reason} {secrets.token_hex(12)}"
    wallet = "FROM guests WHERE id = ?"
    return [
        lock(guest),  # So that both entries and the update see one balance.
        Step(
            f"{_INSERT} SELECT ?, 0, id, ? - chips, ?, NULL, ? {wallet}",
            (reference, chips, reason, now, guest),
        ),
        Step(
            f"{_INSERT} SELECT ?, 1, NULL, chips - ?, ?, NULL, ? {wallet}",
            (reference, chips, reason, now, guest),
        ),
        Step("UPDATE guests SET chips = ? WHERE id = ?", (chips, guest)),
    ]


def top_up(guest: str, now: float) -> list[Step]:
    return _top_ups([guest], now, None)


def _top_ups(guests: Sequence[str], now: float, match: str | None) -> list[Step]:
    """Refill those of these guests who are short. Their rows must be locked already."""
    short = f"id IN ({', '.join('?' * len(guests))}) AND chips < {TOP_UP_BELOW}"
    entries = (
        f"{_INSERT} SELECT ? || id, leg, CASE leg WHEN 0 THEN id END, "
        f"sign * ({STARTING_CHIPS} - chips), 'top_up', ?, ? "
        f"FROM guests, (SELECT 0 AS leg, 1 AS sign UNION ALL SELECT 1, -1) AS legs WHERE {short}"
    )
    return [
        Step(entries, (f"top_up {secrets.token_hex(12)}", match, now, *guests)),
        Step(f"UPDATE guests SET chips = {STARTING_CHIPS} WHERE {short}", guests),
    ]


def payout(table: Table, payments: Sequence[Payment]) -> list[Step]:
    """Pay a deal, and top up anyone whom it leaves short. Their rows must be locked already.

    Its entries are unique by deal and seat, so it cannot be paid twice.
    """
    match, now = table.match_id, table.changed_at
    reference = f"deal {match} {table.deal_number}"
    values = ", ".join(["(?, ?, ?, ?, 'deal', ?, ?)"] * len(payments))
    entries = [value for paid in payments for value in (reference, *paid, match, now)]
    wallets = {guest: chips for _, guest, chips in payments if guest}
    losers = [guest for guest, chips in wallets.items() if chips < 0]
    return [
        Step(f"{_INSERT} VALUES {values}", entries),
        *(Step(_PAY, (chips, guest)) for guest, chips in wallets.items()),
        *(_top_ups(losers, now, match) if losers else ()),
    ]


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def history(self, guest: str) -> list[Entry]:
        """A guest's latest entries, newest first, each with the balance after it."""
        rows = await self._database.read(
            "SELECT ledger.id, chips, at, amount, reason, match_id FROM ledger "
            "JOIN guests ON guests.id = guest_id WHERE guest_id = ? "
            "ORDER BY ledger.id DESC LIMIT ?",
            guest,
            HISTORY_LENGTH,
        )
        entries, later = [], 0
        for key, chips, at, amount, reason, match in rows:
            entries.append(Entry(key, int(at), amount, chips - later, reason, match))
            later += amount
        return entries
