"""A port, and the connections that arrive at it."""

import asyncio
import errno
import logging
import os
import socket
import sys
from contextlib import AsyncExitStack

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pusoydos.server import metrics

MAX_HEADER_BYTES = 8190
_BACKLOG = 4096
_ACCEPTS_BY_HAND = sys.platform == "win32"
"""There, asyncio closes the port for good after one failed accept (CPython issue 93821)."""


class CannotListen(Exception):
    """The address cannot be used; the message is one line for the host."""


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a stack for each request that it cannot parse, as with a huge cookie."""
    unreadable = record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)
    if unreadable:
        metrics.REFUSALS.labels("bad_request").inc()
    return not unreadable


logging.getLogger("aiohttp.server").addFilter(_is_our_fault)


def bind(host: str, port: int, flag: str) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, *_, address = min(found, key=lambda info: info[0])
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(
            address[:2], family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (socket.gaierror, UnicodeError):
        raise CannotListen(f"cannot listen on {host}: no such address") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(
                f"port {port} is already in use: choose another with {flag}"
            ) from None
        cause = os.strerror(error.errno) if error.errno else error
        raise CannotListen(f"cannot listen on {host} port {port}: {cause}") from None


async def listen(stack: AsyncExitStack, app: web.Application, bound: socket.socket) -> None:
    runner = web.AppRunner(
        app,
        access_log=None,
        shutdown_timeout=2,
        keepalive_timeout=75,
        auto_decompress=False,
        max_field_size=MAX_HEADER_BYTES,
    )
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    if _ACCEPTS_BY_HAND and runner.server:
        stack.callback(asyncio.create_task(_accept(runner.server, bound)).cancel)
    else:
        await web.SockSite(runner, bound, backlog=_BACKLOG).start()


async def _accept(server: web.Server, bound: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    bound.setblocking(False)
    while True:
        try:
            connection, _ = await loop.sock_accept(bound)
            await loop.connect_accepted_socket(server, connection)
        except OSError:
            await asyncio.sleep(0.01)  # One that lasts, like running out of files, must not spin.
