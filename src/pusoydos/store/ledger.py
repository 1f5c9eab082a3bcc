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


class Entry(NamedTuple):
    id: int
    at: int
    amount: int
    balance: int
    reason: str
    match: str | None


def lock(guest: str) -> Step:
    return Step("UPDATE guests SET chips = chips WHERE id = ?", (guest,))


def set_balance(
    guest: str, chips: int, reason: str, now: float, when: str = "TRUE", match: str | None = None
) -> list[Step]:
    """Bring a guest to a balance at the house's expense, if the SQL condition holds of them."""
    reference = f"{reason} {secrets.token_hex(12)}"
    wallet = f"FROM guests WHERE id = ? AND {when}"
    return [
        lock(guest),  # So that both entries and the update see one balance.
        Step(
            f"{_INSERT} SELECT ?, 0, id, ? - chips, ?, ?, ? {wallet}",
            (reference, chips, reason, match, now, guest),
        ),
        Step(
            f"{_INSERT} SELECT ?, 1, NULL, chips - ?, ?, ?, ? {wallet}",
            (reference, chips, reason, match, now, guest),
        ),
        Step(f"UPDATE guests SET chips = ? WHERE id = ? AND {when}", (chips, guest)),
    ]


def top_up(guest: str, now: float, match: str | None = None) -> list[Step]:
    return set_balance(guest, STARTING_CHIPS, "top_up", now, f"chips < {TOP_UP_BELOW}", match)


def payout(table: Table, payments: Sequence[Payment]) -> list[Step]:
    """Pay a deal, and top up anyone whom it leaves short.

    Its entries are unique by deal and seat, so it cannot be paid twice.
    """
    reference = f"deal {table.match_id} {table.deal_number}"
    wallets = [(guest, chips) for _, guest, chips in payments if guest]
    entries = [(reference, *paid, "deal", table.match_id, table.changed_at) for paid in payments]
    return [
        *(Step("UPDATE guests SET chips = chips + ? WHERE id = ?", (c, g)) for g, c in wallets),
        Step(
            f"{_INSERT} VALUES {', '.join(['(?, ?, ?, ?, ?, ?, ?)'] * len(entries))}",
            [value for entry in entries for value in entry],
        ),
        *(
            step
            for guest, chips in wallets
            if chips < 0
            for step in top_up(guest, table.changed_at, table.match_id)
        ),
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
