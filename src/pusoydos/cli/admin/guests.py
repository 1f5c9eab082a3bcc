"""The admin commands about guests, their tables and their names."""

from __future__ import annotations

import sys
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated

import typer

from pusoydos.cli.admin.visit import AsJson, moment, order, say, show, visit
from pusoydos.cli.database_flag import DatabaseFlag
from pusoydos.cli.errors import CommandError

if TYPE_CHECKING:
    from pusoydos.store import Store
    from pusoydos.store.census import Listed

GuestId = Annotated[str, typer.Argument(metavar="ID", help="As `find` or `reports` gives it.")]
Most = Annotated[int, typer.Option(min=1, max=100_000, help="List no more than this.")]


async def _guest(store: Store, typed: str) -> Listed:
    from pusoydos.store import census

    if guest := await census.guest_by_id(store.database, typed.strip().lower()):
        return guest
    raise CommandError(f"no guest has the id {typed!r:.40}: `pusoydos admin find` gives ids")


def find(
    text: Annotated[str, typer.Argument(help="Part of a name, an id, or a table's code.")],
    most: Most = 50,
    database: DatabaseFlag = None,
    as_json: AsJson = False,
) -> None:
    """List guests. Case, accents, spaces and look-alike letters make no difference."""
    from pusoydos.store import census
    from pusoydos.tables.names import read_code, reading

    async def job(store: Store) -> None:
        found = await census.guests_at(store.database, read_code(text) or "")
        wanted, typed_id = reading(text), text.strip().lower()
        async for guest in census.every_guest(store.database):
            if (guest.id == typed_id or wanted in reading(guest.name)) and guest not in found:
                found.append(guest)
            if len(found) > most:
                print(f"There are more than these {most}: see --most.", file=sys.stderr)
                break
        show([await _described(store, guest) for guest in found[:most]], as_json, "Nobody found.")

    visit(database, job)


async def _described(store: Store, guest: Listed) -> dict[str, object]:
    uses = [device.seen_at for device in await store.devices.of_guest(guest.id) if device.seen_at]
    return {
        "id": guest.id,
        "seen": moment(max(uses, default=None)),
        "chips": guest.chips,
        "program": guest.is_program,
        "banned": guest.banned,
        "tables": list(await store.tables.of_guest(guest.id)),
        "groups": await store.groups.joined_by(guest.id),
        "name": guest.name,
    }


def rename(
    guest: GuestId,
    name: Annotated[str | None, typer.Argument(help="Left out, a nickname is drawn.")] = None,
    database: DatabaseFlag = None,
) -> None:
    """Rename a guest, in past matches too. The host may give a name that others are refused."""
    from pusoydos.tables.names import clean_name, nickname

    async def job(store: Store) -> None:
        found = await _guest(store, guest)
        new = nickname(SystemRandom()) if name is None else clean_name(name)
        await order(store, "rename", found.id, new, f"Renamed {found.name} to {new}.")

    visit(database, job)


def ban(guest: GuestId, database: DatabaseFlag = None) -> None:
    """Shut a guest out on all their devices, free their seats, and replace their name."""
    from pusoydos.tables.names import nickname

    async def job(store: Store) -> None:
        found, new = await _guest(store, guest), nickname(SystemRandom())
        await order(store, "ban", found.id, new, f"Banned {found.name}, who now appears as {new}.")

    visit(database, job)


def unban(guest: GuestId, database: DatabaseFlag = None) -> None:
    """Let a banned guest back in, with their chips and history."""

    async def job(store: Store) -> None:
        found = await _guest(store, guest)
        await store.orders.withdraw("ban", found.id)
        await store.moderation.set_banned(found.id, False)
        say(f"{found.name} may play.")

    visit(database, job)


def delete(
    guest: GuestId,
    yes: Annotated[bool, typer.Option("--yes", help="It cannot be undone.")] = False,
    database: DatabaseFlag = None,
) -> None:
    """Erase a guest, as they can from their own profile."""

    async def job(store: Store) -> None:
        found = await _guest(store, guest)
        if not yes:
            raise CommandError(f"this erases {found.name} for good: add --yes to go ahead")
        await order(store, "delete", found.id, "", f"Deleted {found.name}.")

    visit(database, job)


def close(
    code: Annotated[str, typer.Argument(help="A table's code, or a group's code or id.")],
    database: DatabaseFlag = None,
) -> None:
    """Close a table, or a group for good. Bots finish any deal for chips, so that it is paid."""
    from pusoydos.groups.group import CODE_LENGTH
    from pusoydos.tables.names import read_code

    async def job(store: Store) -> None:
        if (table := read_code(code)) and await store.tables.versions([table]):
            return await order(store, "close_table", table, "", f"Closed table {table}.")
        if found := await store.groups.load(read_code(code, CODE_LENGTH) or code.strip().lower()):
            done = f"Closed the group {found.group.name}."
            return await order(store, "close_group", found.group.id, "", done)
        raise CommandError(f"no open table or group has the code {code!r:.40}")

    visit(database, job)


def reports(most: Most = 50, database: DatabaseFlag = None, as_json: AsJson = False) -> None:
    """List the names that players have reported, the most reported first."""

    async def job(store: Store) -> None:
        rows = [
            {
                "id": subject,
                "of": "group" if await store.groups.load(subject) else "guest",
                "reporters": reporters,
                "latest": moment(latest),
                "name": name,
            }
            for subject, name, reporters, latest in await store.moderation.reports(most)
        ]
        show(rows, as_json, "There are no reports.")

    visit(database, job)


def dismiss(subject: GuestId, database: DatabaseFlag = None) -> None:
    """Drop the reports of a name that may stay."""

    async def job(store: Store) -> None:
        if not await store.moderation.dismiss(subject.strip().lower()):
            raise CommandError(f"no report has the id {subject!r:.40}")
        say("Dismissed.")

    visit(database, job)
