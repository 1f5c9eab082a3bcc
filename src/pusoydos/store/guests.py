"""Guests, their tokens, and the links that move them to another browser."""

import hashlib
import secrets
from contextlib import suppress
from typing import NamedTuple

from pusoydos.store import ledger
from pusoydos.store.database import Conflict, Database, Row, Step, Unavailable
from pusoydos.tables.names import new_id

DAY = 24 * 3600
NEWCOMER_SECONDS = 30 * DAY
"""How long a guest who never plays and never returns is kept."""
IDLE_SECONDS = 400 * DAY
"""How long any other guest is kept after their last visit. Browsers keep no cookie longer."""
TRANSFER_SECONDS = 600

_SELECT = "SELECT id, name, chips, is_program, token_hash, expires_at FROM guests"


class Guest(NamedTuple):
    id: str
    name: str
    chips: int
    is_program: bool
    session: str
    """Stands for the guest's present token, and cannot be turned back into it."""


def _hash(secret: str) -> str:
    # Secrets are 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _guest(row: Row) -> Guest:
    return Guest(row[0], row[1], row[2], bool(row[3]), row[4][:24])


class Guests:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, name: str, is_program: bool = False) -> tuple[Guest, str]:
        """A new guest, and their token."""
        now, token = self._database.now(), secrets.token_urlsafe(24)
        guest_id = new_id(secrets.SystemRandom())
        insert = Step(
            "INSERT INTO guests (id, name, chips, is_program, token_hash, expires_at) "
            "VALUES (?, ?, 0, ?, ?, ?)",
            (guest_id, name, is_program, _hash(token), now + NEWCOMER_SECONDS),
        )
        grant = ledger.set_balance(guest_id, ledger.STARTING_CHIPS, "grant", now)
        await self._database.write([insert, *grant])
        return _guest((guest_id, name, ledger.STARTING_CHIPS, is_program, _hash(token))), token

    async def by_token(self, token: str) -> Guest | None:
        rows = await self._database.read(f"{_SELECT} WHERE token_hash = ?", _hash(token))
        if not rows:
            return None
        guest, now = _guest(rows[0]), self._database.now()
        left = rows[0][5] - now
        first_day = NEWCOMER_SECONDS - DAY < left <= NEWCOMER_SECONDS + 60
        if left < IDLE_SECONDS - DAY and not first_day:
            with suppress(Unavailable):  # A full disk must not lock readers out.
                sql = "UPDATE guests SET expires_at = ? WHERE token_hash = ?"
                await self._database.write([Step(sql, (now + IDLE_SECONDS, _hash(token)))])
        return guest

    async def rename(self, guest: str, name: str) -> None:
        await self._database.write([Step("UPDATE guests SET name = ? WHERE id = ?", (name, guest))])

    async def delete(self, guest: str) -> None:
        """Anonymise a guest. The nameless wallet stays a day, for any deal still to be paid."""
        blank = Step(
            "UPDATE guests SET name = '', token_hash = NULL, transfer_hash = NULL, "
            "next_token_hash = NULL, expires_at = ? WHERE id = ?",
            (self._database.now() + DAY, guest),
        )
        unnamed = "UPDATE match_seats SET guest_id = NULL, name = '' WHERE guest_id = ?"
        await self._database.write([blank, Step(unnamed, (guest,))])

    async def offer_transfer(self, guest: str) -> str:
        """A one-use secret, which replaces any earlier one."""
        secret = secrets.token_urlsafe(24)
        offer = Step(
            "UPDATE guests SET transfer_hash = ?, transfer_expires_at = ? WHERE id = ?",
            (_hash(secret), self._database.now() + TRANSFER_SECONDS, guest),
        )
        await self._database.write([offer])
        return secret

    async def accept_transfer(self, secret: str) -> tuple[Guest, str] | None:
        """The guest and their next token. The old one lasts until that is used, so that a reply
        lost on the way loses nothing."""
        valid = "WHERE transfer_hash = ? AND transfer_expires_at > ?"
        offer = _hash(secret), self._database.now()
        if not (rows := await self._database.read(f"{_SELECT} {valid}", *offer)):
            return None
        token = secrets.token_urlsafe(24)
        sql = f"UPDATE guests SET next_token_hash = ?, transfer_hash = NULL {valid}"
        try:
            await self._database.write([Step(sql, (_hash(token), *offer), must_change=True)])
        except Conflict:
            return None
        return _guest(rows[0]), token

    async def complete_transfer(self, token: str) -> str | None:
        """If this is a guest's next token, make it their only one. Gives the session that ends."""
        rows = await self._database.read(f"{_SELECT} WHERE next_token_hash = ?", _hash(token))
        if not rows:
            return None
        swap = Step(
            "UPDATE guests SET token_hash = next_token_hash, next_token_hash = NULL "
            "WHERE next_token_hash = ?",
            (_hash(token),),
        )
        await self._database.write([swap])
        return _guest(rows[0]).session
