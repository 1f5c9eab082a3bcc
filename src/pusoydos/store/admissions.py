"""The two ways to sign another device in as a guest: a link, and a recovery phrase."""

from contextlib import suppress
from typing import NamedTuple

from pusoydos.store import phrases
from pusoydos.store.database import Conflict, Database, Step
from pusoydos.store.guests import IDLE_SECONDS, NOT_DELETED, Guest, lock
from pusoydos.store.tokens import Agent, add_device, device_id, hashed, new_secret

TRANSFER_SECONDS = 600


class Admission(NamedTuple):
    """Whom a link or a phrase would sign in."""

    id: str
    name: str
    chips: int
    face: str
    banned: bool
    replaces: str | None
    """The device that made a link, unless it is to be kept."""
    claim: Step
    """Uses the link or phrase. A `Conflict` if it has stopped working."""


class Admissions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def offer_transfer(self, guest: Guest, keep: bool) -> str:
        """A one-use secret, which replaces any earlier one of the guest's."""
        secret = new_secret()
        withdraw = Step("UPDATE devices SET transfer_hash = NULL WHERE guest_id = ?", (guest.id,))
        offer = Step(
            "UPDATE devices SET transfer_hash = ?, transfer_keeps = ?, transfer_expires_at = ? "
            "WHERE id = ?",
            (hashed(secret), keep, self._database.now() + TRANSFER_SECONDS, guest.device),
        )
        with suppress(Conflict):
            await self._database.write([lock(guest.id), withdraw, offer])
        return secret

    async def by_transfer(self, secret: str) -> Admission | None:
        valid = "WHERE transfer_hash = ? AND transfer_expires_at > ?"
        offer = hashed(secret), self._database.now()
        rows = await self._database.read(
            "SELECT guests.id, name, chips, face, banned_at, devices.id, transfer_keeps "
            f"FROM devices JOIN guests ON guests.id = guest_id {valid}",
            *offer,
        )
        if not rows:
            return None
        [(guest, name, chips, face, banned_at, maker, keeps)] = rows
        claim = Step(f"UPDATE devices SET transfer_hash = NULL {valid}", offer, must_change=True)
        replaces = None if keeps else maker
        return Admission(guest, name, chips, face, banned_at is not None, replaces, claim)

    async def new_phrase(self, guest: str) -> str:
        """It replaces any earlier one. Whoever makes one means to come back, so they are kept."""
        phrase, now = phrases.new_phrase(), self._database.now()
        sql = (
            "UPDATE guests SET phrase_hash = ?, phrase_made_at = ?, expires_at = ? "
            f"WHERE id = ? AND {NOT_DELETED}"
        )
        values = hashed(phrases.letters(phrase)), now, now + IDLE_SECONDS, guest
        await self._database.write([Step(sql, values)])
        return phrase

    async def phrase_made_at(self, guest: str) -> float | None:
        rows = await self._database.read("SELECT phrase_made_at FROM guests WHERE id = ?", guest)
        return rows[0][0] if rows else None

    async def by_phrase(self, typed: str) -> Admission | None:
        valid, phrase = "WHERE phrase_hash = ?", hashed(phrases.letters(typed))
        sql = f"SELECT id, name, chips, face, banned_at FROM guests {valid}"
        rows = await self._database.read(sql, phrase)
        if not rows:
            return None
        [(guest, name, chips, face, banned_at)] = rows
        claim = Step(f"UPDATE guests SET chips = chips {valid}", (phrase,), must_change=True)
        return Admission(guest, name, chips, face, banned_at is not None, None, claim)

    async def admit(self, admission: Admission, agent: Agent, leaving: Guest | None) -> str | None:
        """A new device's token; None if the link or phrase has stopped working. `leaving` is whom
        the same browser was before, and is signed out of it when the token is first used."""
        token, guest = new_secret(), admission.id
        steps = [lock(guest), admission.claim]
        steps.append(add_device(guest, token, agent, self._database.now(), seen_at=None))
        steps += [
            Step("UPDATE devices SET replaced_by = ? WHERE id = ?", (device_id(token), device))
            for device in (admission.replaces, leaving and leaving.device)
            if device
        ]
        try:
            await self._database.write(steps)
        except Conflict:
            return None
        return token
