"""Removing what nobody will come back for, with the ledger left balanced."""

from contextlib import suppress

from pusoydos.store import ledger
from pusoydos.store.database import Conflict, Database, Step
from pusoydos.store.guests import DAY, forgetting
from pusoydos.store.moderation import REPORT_SECONDS

_BATCH = 500
_EXPIRED = (
    "expires_at < ? AND NOT EXISTS (SELECT 1 FROM holdings WHERE guest_id = guests.id) "
    "AND NOT EXISTS (SELECT 1 FROM group_people WHERE guest_id = guests.id AND is_member)"
)
_EMPTY = "deals = 0 AND started_at < ? AND code NOT IN (SELECT code FROM tables)"


async def prune(database: Database, now: float) -> int:
    """Remove expired guests, and matches that closed with no finished deal. Counts the guests."""
    empty = f"SELECT id FROM matches WHERE {_EMPTY}"
    await database.write(
        [
            Step(f"DELETE FROM match_seats WHERE match_id IN ({empty})", (now - DAY,)),
            Step(f"DELETE FROM matches WHERE {_EMPTY}", (now - DAY,)),
            Step("DELETE FROM orders WHERE outcome IS NOT NULL AND taken_at < ?", (now - DAY,)),
            Step("DELETE FROM reports WHERE at < ?", (now - REPORT_SECONDS,)),
            Step("DELETE FROM group_visits WHERE server NOT IN (SELECT server FROM leases)"),
        ]
    )
    removed = 0
    while rows := await database.read(
        f"SELECT id FROM guests WHERE {_EXPIRED} LIMIT ?", now, _BATCH
    ):
        for (guest,) in rows:
            # A conflict means that the guest came back just now, or another server was first.
            with suppress(Conflict):
                await database.write(_closing(guest, now))
                removed += 1
    return removed


def _closing(guest: str, now: float) -> list[Step]:
    return [
        *ledger.set_balance(guest, 0, "closing", now),
        Step(f"DELETE FROM guests WHERE id = ? AND {_EXPIRED}", (guest, now), must_change=True),
        *forgetting(guest),
        Step("UPDATE match_seats SET guest_id = NULL WHERE guest_id = ?", (guest,)),
    ]
