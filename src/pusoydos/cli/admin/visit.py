"""What the admin commands share: opening a site beside its servers, and printing what it holds."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from pusoydos.cli.database_flag import default_database
from pusoydos.cli.errors import CommandError

if TYPE_CHECKING:
    from pusoydos.store import Store
    from pusoydos.store.orders import Action

_T = TypeVar("_T")
AsJson = Annotated[bool, typer.Option("--json", help="Report as JSON.")]
PATIENCE_SECONDS = 60


def visit(database: str | None, job: Callable[[Store], Awaitable[_T]], alone: bool = False) -> _T:
    """`alone` opens it as a server would, which on SQLite shuts any other out."""
    import asyncio

    from pusoydos.protocol import Refused
    from pusoydos.store import Store
    from pusoydos.store.database import CannotOpen, Unavailable

    async def open_and_run() -> _T:
        store = await Store.open(database or str(default_database()), beside_servers=not alone)
        try:
            await store.database.keep_in_touch(lambda news: None)  # For the database's clock.
            return await job(store)
        finally:
            await store.database.close()

    try:
        return asyncio.run(open_and_run())
    except (CannotOpen, Refused) as error:
        raise CommandError(str(error)) from None
    except Unavailable as error:
        raise CommandError(f"the database did not answer ({error}): try again") from None
    except UnicodeEncodeError:
        raise CommandError("that is not text in this terminal's encoding") from None


async def order(store: Store, action: Action, subject: str, name: str, done: str) -> None:
    """Have a server act, and wait until it has."""
    import asyncio

    given = await store.orders.give(action, subject, name)
    for _ in range(10 * PATIENCE_SECONDS):
        if failure := await store.orders.outcome(given):
            raise CommandError(failure)
        if failure is not None:
            return say(done)
        if not await store.leases.any_held():
            return say("No server is running. This will be done as soon as one starts.")
        await asyncio.sleep(0.1)
    raise CommandError("no server has done it yet, though the order stands: see their logs")


def say(text: str) -> None:
    from pusoydos.cli import render
    from pusoydos.record.names import visible

    render.console().print(visible(text), soft_wrap=True, markup=False)


def show(rows: Sequence[Mapping[str, object]], as_json: bool, if_none: str) -> None:
    """Plain columns, which never wrap an id. Put what users wrote last, where it moves no other."""
    if as_json:
        return print(json.dumps(rows))
    if not rows:
        return say(if_none)
    lines = [list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(str.ljust, line, widths)).rstrip())
    return None


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ",".join(value) or "-"
    return "-" if value is None or value is False else "yes" if value is True else str(value)


def moment(seconds: float | None) -> str | None:
    from datetime import UTC, datetime

    return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%MZ}"
