"""What `pusoydos admin` leaves for a server to do, since tables and sockets are in its memory."""

import secrets
from contextlib import suppress
from typing import Literal, NamedTuple

from pusoydos.store.database import Conflict, Database, Step
from pusoydos.tables.names import new_id

Action = Literal["rename", "ban", "delete", "close_table", "close_group"]
RETAKE_SECONDS = 30
"""Then an order that was taken and not finished goes to any server. Each is safe to repeat."""


class Order(NamedTuple):
    id: str
    action: Action
    subject: str
    name: str


class Orders:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def give(self, action: Action, subject: str, name: str) -> Order:
        order = Order(new_id(secrets.SystemRandom()), action, subject, name)
        sql = "INSERT INTO orders (id, action, subject, name, given_at) VALUES (?, ?, ?, ?, ?)"
        await self._database.write([Step(sql, (*order, self._database.now()))])
        return order

    async def withdraw(self, action: Action, subject: str) -> None:
        sql = "DELETE FROM orders WHERE action = ? AND subject = ? AND outcome IS NULL"
        await self._database.write([Step(sql, (action, subject))])

    async def take(self) -> Order | None:
        """The oldest order that is not finished, unless a server is at work on it."""
        now = self._database.now()
        for *order, taken_at in await self._database.read(
            "SELECT id, action, subject, name, taken_at FROM orders WHERE outcome IS NULL "
            "ORDER BY given_at LIMIT 1"
        ):
            if taken_at < now - RETAKE_SECONDS:
                sql = "UPDATE orders SET taken_at = ? WHERE id = ? AND taken_at = ?"
                with suppress(Conflict):
                    await self._database.write([Step(sql, (now, order[0], taken_at), True)])
                    return Order(*order)
        return None

    async def finish(self, order: Order, failure: str = "") -> None:
        sql = "UPDATE orders SET outcome = ? WHERE id = ?"
        await self._database.write([Step(sql, (failure, order.id))])

    async def outcome(self, order: Order) -> str | None:
        """None until it is finished; then empty, or why it failed."""
        rows = await self._database.read("SELECT outcome FROM orders WHERE id = ?", order.id)
        return rows[0][0] if rows else None
