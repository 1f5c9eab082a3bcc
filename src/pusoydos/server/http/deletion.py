"""Deleting a guest, whatever their other tabs and devices are doing at that moment.

A deletion marks the guest and then looks for their tables. A request changes a table and then looks
for the mark. However the two interleave, at least one sees the other, and clears up.
"""

from contextlib import suppress

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from pusoydos.groups import commands as group_commands
from pusoydos.protocol import Refused
from pusoydos.server.http.services import SERVICES, Services
from pusoydos.server.http.sign_in import GUEST, unauthorized
from pusoydos.server.live.table import NoSuchTable
from pusoydos.tables.commands import ChangeFace, Command, Leave, Rename


async def tell_tables(services: Services, guest: str, *commands: Command) -> None:
    for code in await services.store.tables.of_guest(guest):
        with suppress(NoSuchTable, Refused):  # It has closed.
            for command in commands:
                await services.live_tables.submit(code, command)


async def rename_guest(services: Services, guest: str, name: str) -> None:
    await services.store.guests.rename(guest, name)
    await tell_tables(services, guest, Rename(guest, name))
    await services.live_groups.tell_of(guest, group_commands.Rename(guest, name))


async def delete_guest(services: Services, guest: str) -> None:
    # A table with an unknown rule refuses here, since it would be left with a seat for nobody.
    for code in await services.store.tables.of_guest(guest):
        await services.store.tables.load(code)
    await _erase(services, guest)
    await _erase(services, guest)  # For a table that they reached meanwhile.


async def erase_if_deleted(services: Services, guest: str) -> bool:
    if is_deleted := await services.store.guests.is_deleted(guest):
        await _erase(services, guest)
    return is_deleted


async def _erase(services: Services, guest: str) -> None:
    # The tables go first, so that a deletion which is cut off can be asked for again.
    await tell_tables(services, guest, Rename(guest, ""), ChangeFace(guest, ""), Leave(guest))
    await services.live_groups.tell_of(guest, group_commands.Forget(guest))
    await services.store.guests.delete(guest)
    services.live_tables.end(guest)


@web.middleware
async def undo_if_deleted(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await handler(request)
    adds = request.method in (hdrs.METH_POST, hdrs.METH_PATCH) and GUEST in request
    if adds and await erase_if_deleted(request.app[SERVICES], request[GUEST].id):
        raise unauthorized()
    return response
