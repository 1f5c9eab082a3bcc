"""The devices that a guest is signed in on. Each holds a token of its own."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pusoydos.store.database import Conflict, Database, Step, Unavailable
from pusoydos.store.guests import DAY, IDLE_SECONDS, NEWCOMER_SECONDS, NOT_DELETED, Guest
from pusoydos.store.tokens import Agent

MAX_DEVICES = 20
SEEN_WITHIN_SECONDS = 3600
"""A device's use is written down no more often than this."""
_IDS_A_QUERY = 500


class Device(NamedTuple):
    id: str
    browser: str
    system: str
    signed_in_at: float | None
    seen_at: float | None


class Devices:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_guest(self, guest: str) -> list[Device]:
        """The last used first."""
        rows = await self._database.read(
            "SELECT id, browser, system, signed_in_at, seen_at FROM devices WHERE guest_id = ? "
            "ORDER BY COALESCE(seen_at, signed_in_at, 0) DESC, id",
            guest,
        )
        return [Device(*row) for row in rows]

    def is_noted(self, guest: Guest) -> bool:
        """Whether the asking device's use was written down lately."""
        return (guest.seen_at or 0) > self._database.now() - SEEN_WITHIN_SECONDS

    async def note_use(self, guest: Guest, agent: Agent) -> list[str]:
        """Keep the guest for longer. Gives the devices that this one was to replace: they lasted
        until now, so that a reply lost on the way here lost nothing."""
        now, device = self._database.now(), guest.device
        first_day = now + NEWCOMER_SECONDS - DAY, now + NEWCOMER_SECONDS + 60
        replaced = await self._database.read("SELECT id FROM devices WHERE replaced_by = ?", device)
        steps = [
            Step(
                "UPDATE guests SET expires_at = CASE WHEN expires_at BETWEEN ? AND ? "
                f"THEN expires_at ELSE ? END WHERE id = ? AND {NOT_DELETED}",
                (*first_day, now + IDLE_SECONDS, guest.id),
            ),
            Step(
                "UPDATE devices SET browser = ?, system = ?, seen_at = ? WHERE id = ?",
                (*agent, now, device),
            ),
            Step("DELETE FROM devices WHERE replaced_by = ?", (device,)),
        ]
        with suppress(Unavailable):  # A full disk must not lock readers out.
            await self._database.write(steps)
            return [ended for (ended,) in replaced]
        return []

    async def sign_out(self, guest: str, device: str) -> bool:
        """Whether it was one of the guest's devices."""
        sql = "DELETE FROM devices WHERE guest_id = ? AND id = ?"
        try:
            await self._database.write([Step(sql, (guest, device), must_change=True)])
        except Conflict:
            return False
        return True

    async def sign_out_surplus(self, guest: str) -> list[str]:
        """Past the limit, the longest unused give way: a refusal could lock the guest out."""
        surplus = [device.id for device in (await self.of_guest(guest))[MAX_DEVICES:]]
        return [device for device in surplus if await self.sign_out(guest, device)]

    async def signed_out(self, devices: Sequence[str]) -> set[str]:
        """Those of the devices whose tokens have stopped working."""
        gone = set(devices)
        for start in range(0, len(devices), _IDS_A_QUERY):
            chunk = devices[start : start + _IDS_A_QUERY]
            sql = (
                "SELECT devices.id FROM devices JOIN guests ON guests.id = guest_id "
                f"WHERE devices.id IN ({', '.join('?' * len(chunk))}) AND banned_at IS NULL"
            )
            gone -= {device for (device,) in await self._database.read(sql, *chunk)}
        return gone
