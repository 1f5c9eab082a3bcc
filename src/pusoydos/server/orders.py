"""Following `pusoydos admin`: carrying out its orders, and showing its notice."""

import logging
from contextlib import suppress
from functools import partial

from pusoydos.groups import commands as group_commands
from pusoydos.protocol import Refused
from pusoydos.server.http.deletion import delete_guest, rename_guest, tell_tables
from pusoydos.server.http.services import Services
from pusoydos.server.live.table import NoSuchTable
from pusoydos.store.database import Unavailable
from pusoydos.store.orders import Order
from pusoydos.tables.commands import Close, Leave

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0


async def follow_the_host(services: Services) -> None:
    services.notice = await services.store.moderation.notice()
    services.upkeep.every(POLL_SECONDS, partial(_look, services))


async def _look(services: Services) -> None:
    services.notice = await services.store.moderation.notice()
    while order := await services.store.orders.take():
        failure = ""
        try:
            await _carry_out(services, order)
        except Refused as refused:
            failure = str(refused)
        except Unavailable:
            raise  # It will be taken again.
        except Exception:  # One order must not hold up all those after it.
            log.exception("upkeep_failed")
            failure = "the server failed to do it: see its log"
        await services.store.orders.finish(order, failure)
        log.info("order_finished", extra={"action": order.action, "failed": bool(failure)})


async def _carry_out(services: Services, order: Order) -> None:
    _, action, subject, name = order
    match action:
        case "rename":
            await _rename(services, subject, name)
        case "ban":
            await _ban(services, subject, name)
        case "delete":
            await delete_guest(services, subject)
        case "close_table":
            with suppress(NoSuchTable):
                await services.live_tables.submit(subject, Close())
        case "close_group":
            if await services.live_groups.current(subject):
                await services.live_groups.submit(subject, group_commands.Close())
    await services.store.moderation.dismiss(subject)


async def _rename(services: Services, guest: str, name: str) -> None:
    await rename_guest(services, guest, name)
    await services.store.moderation.rename_in_history(guest, name)


async def _ban(services: Services, guest: str, name: str) -> None:
    await services.store.moderation.set_banned(guest, True)
    services.live_tables.end(guest)
    await _rename(services, guest, name)  # While they still have seats to be renamed in.
    await tell_tables(services, guest, Leave(guest))
    for group in await services.store.groups.joined_by(guest):
        with suppress(Refused):  # It has closed.
            await services.live_groups.submit(group, group_commands.Leave(guest))
