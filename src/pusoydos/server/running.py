"""Starting a server, and stopping it cleanly."""

import asyncio
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from pusoydos.server.app import create_app
from pusoydos.server.config import Config
from pusoydos.server.garbage import collect_in_steps
from pusoydos.server.http.pacing import BillingThread
from pusoydos.server.http.services import Services
from pusoydos.server.listening import bind, listen
from pusoydos.server.orders import follow_the_host

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(config: Config) -> AsyncIterator[tuple[Services, int]]:
    """A running server, and the port that it has."""
    async with AsyncExitStack() as stack:
        # The ports come first, so that a busy one is reported before the database is touched.
        public = stack.enter_context(bind(config.host, config.port, "--port"))
        private = None
        if config.metrics_port is not None:
            private = stack.enter_context(bind("127.0.0.1", config.metrics_port, "--metrics-port"))
        services = await Services.open(config)
        stack.push_async_callback(services.close)
        await follow_the_host(services)
        await listen(stack, create_app(config, services), public)
        if private is not None:
            metrics_app = web.Application()
            metrics_app.router.add_get("/metrics", make_aiohttp_handler())
            await listen(stack, metrics_app, private)
        yield services, public.getsockname()[1]


def run(config: Config, on_ready: Callable[[int], None]) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    loop_factory = None
    if sys.platform != "win32":
        import resource

        import uvloop

        loop_factory = uvloop.new_event_loop
        # Each socket is an open file, and a shell's usual allowance is about a thousand.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=loop_factory) as runner:
        runner.run(_serve_until_stopped(config, on_ready))


async def _serve_until_stopped(config: Config, on_ready: Callable[[int], None]) -> None:
    stop = asyncio.Event()
    asyncio.get_running_loop().set_default_executor(BillingThread())
    # A move gives up the interpreter several times, and each time waits this long for a thread.
    sys.setswitchinterval(0.001)
    with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(config) as (services, port):
        services.compiler.start()
        services.context.background.spawn(collect_in_steps())
        log.info("started", extra={"server": services.context.peers.own_id, "port": port})
        on_ready(port)
        await stop.wait()
    log.info("stopped")
