"""Which servers are alive. A killed server reports no disconnections, so presence is leased."""

from pusoydos.store.database import Database, Step

LEASE_SECONDS = 10


class Leases:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def renew(self, server: str, seconds: float = LEASE_SECONDS) -> None:
        renewal = Step(
            "INSERT INTO leases (server, expires_at) VALUES (?, ?) "
            "ON CONFLICT (server) DO UPDATE SET expires_at = excluded.expires_at",
            (server, self._database.now() + seconds),
        )
        await self._database.write([renewal])

    async def lapsed(self, asker: str) -> list[str]:
        """The servers that have stopped: where the database is not shared, all the others."""
        before = self._database.now() if self._database.shared else float("inf")
        sql = "SELECT server FROM leases WHERE expires_at <= ? AND server <> ?"
        return [server for (server,) in await self._database.read(sql, before, asker)]

    async def any_held(self) -> bool:
        sql = "SELECT 1 FROM leases WHERE expires_at > ?"
        return bool(await self._database.read(sql, self._database.now()))

    async def forget(self, server: str) -> None:
        await self._database.write([Step("DELETE FROM leases WHERE server = ?", (server,))])
