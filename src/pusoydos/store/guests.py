"""Guests: making, finding, renaming and deleting one, and what they prefer."""

import secrets
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from pusoydos.protocol import Refused
from pusoydos.store import ledger
from pusoydos.store.database import Conflict, Database, Step
from pusoydos.store.tokens import UNKNOWN_AGENT, Agent, add_device, device_id, hashed, new_secret
from pusoydos.tables.names import new_id

DAY = 24 * 3600
NEWCOMER_SECONDS = 30 * DAY
"""How long a guest who never plays and never returns is kept."""
IDLE_SECONDS = 400 * DAY
"""How long any other guest is kept after their last visit. Browsers keep no cookie longer."""
WALLET_SECONDS = DAY
"""How long a deleted guest's nameless wallet stays, for any deal still to be paid."""
MAX_PREFERENCES_BYTES = 8192

NOT_DELETED = "name <> ''"


class Guest(NamedTuple):
    id: str
    name: str
    chips: int
    is_program: bool
    device: str
    """The id of the device that is asking."""
    seen_at: float | None
    """When that device was last noted in use; None if it never was."""
    banned: bool = False
    face: str = ""
    """Empty until they choose one."""


def lock(guest: str) -> Step:
    """A write locks the guest before any other row of theirs, so that no two writes deadlock.
    It is a `Conflict` if they have been deleted."""
    return Step(f"UPDATE guests SET chips = chips WHERE id = ? AND {NOT_DELETED}", (guest,), True)


def forgetting(guest: str) -> list[Step]:
    """Delete the rows that are the guest's alone."""
    tables = "devices", "daily_tries", "rated_deals", "solved_puzzles", "reviewed_deals"
    return [Step(f"DELETE FROM {table} WHERE guest_id = ?", (guest,)) for table in tables]


class Guests:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(
        self, name: str, is_program: bool = False, agent: Agent = UNKNOWN_AGENT
    ) -> tuple[Guest, str]:
        """A new guest, and their token."""
        now, token = self._database.now(), new_secret()
        guest = new_id(secrets.SystemRandom())
        insert = Step(
            "INSERT INTO guests (id, name, chips, is_program, expires_at) VALUES (?, ?, 0, ?, ?)",
            (guest, name, is_program, now + NEWCOMER_SECONDS),
        )
        grant = ledger.set_balance(guest, ledger.STARTING_CHIPS, "grant", now)
        await self._database.write([insert, add_device(guest, token, agent, now, now), *grant])
        return Guest(guest, name, ledger.STARTING_CHIPS, is_program, device_id(token), now), token

    async def by_token(self, token: str) -> Guest | None:
        rows = await self._database.read(
            "SELECT guests.id, name, chips, is_program, devices.id, seen_at, banned_at, face "
            "FROM devices JOIN guests ON guests.id = guest_id "
            "WHERE devices.id = ? AND token_hash = ?",
            device_id(token),
            hashed(token),
        )
        if not rows:
            return None
        [(guest, name, chips, is_program, device, seen_at, banned_at, face)] = rows
        banned = banned_at is not None
        return Guest(guest, name, chips, bool(is_program), device, seen_at, banned, face)

    async def is_deleted(self, guest: str) -> bool:
        sql = f"SELECT 1 FROM guests WHERE id = ? AND {NOT_DELETED}"
        return not await self._database.read(sql, guest)

    async def rename(self, guest: str, name: str) -> None:
        sql = f"UPDATE guests SET name = ? WHERE id = ? AND {NOT_DELETED}"
        await self._database.write([Step(sql, (name, guest))])

    async def change_face(self, guest: str, face: str) -> None:
        sql = f"UPDATE guests SET face = ? WHERE id = ? AND {NOT_DELETED}"
        await self._database.write([Step(sql, (face, guest))])

    async def preferences(self, guest: str) -> dict[str, Any]:
        return msgspec.json.decode(await self._preferences_text(guest), type=dict[str, Any])

    async def change_preferences(self, guest: str, changes: dict[str, Any]) -> dict[str, Any]:
        """Replace the named values and keep the others. None removes one."""
        sql = "UPDATE guests SET preferences = ? WHERE id = ? AND preferences = ?"
        while not await self.is_deleted(guest):
            before = await self._preferences_text(guest)
            merged = msgspec.json.decode(before) | changes
            after = {name: value for name, value in merged.items() if value is not None}
            if len(text := msgspec.json.encode(after)) > MAX_PREFERENCES_BYTES:
                message = f"a guest's preferences may take at most {MAX_PREFERENCES_BYTES} bytes"
                raise Refused("too_large", message)
            with suppress(Conflict):  # Another of the guest's devices was first.
                change = Step(sql, (text.decode(), guest, before), must_change=True)
                await self._database.write([lock(guest), change])
                return after
        return {}

    async def _preferences_text(self, guest: str) -> str:
        rows = await self._database.read("SELECT preferences FROM guests WHERE id = ?", guest)
        return str(rows[0][0]) if rows else "{}"

    async def delete(self, guest: str) -> None:
        """Anonymise a guest, leaving only their wallet."""
        blank = Step(
            "UPDATE guests SET name = '', face = '', preferences = '{}', phrase_hash = NULL, "
            "phrase_made_at = NULL, expires_at = ? WHERE id = ?",
            (self._database.now() + WALLET_SECONDS, guest),
        )
        unnamed = "UPDATE match_seats SET guest_id = NULL, name = '' WHERE guest_id = ?"
        reports = Step("DELETE FROM reports WHERE subject = ? OR reporter = ?", (guest, guest))
        await self._database.write([blank, *forgetting(guest), Step(unnamed, (guest,)), reports])
