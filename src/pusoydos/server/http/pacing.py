"""Keeping requests out of the way of moves, by what each one really costs.

Requests start one at a time, and addresses take turns. After each, the event loop is left to the
tables for as long as that route usually works. The processor time that a request then takes, on the
loop and in threads, is measured and charged to its address. So a new route needs no price,
unless it leaves work to be done after it.
"""

import asyncio
import time
import types
from collections import deque
from collections.abc import Awaitable, Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from aiohttp import web
from aiohttp.typedefs import Handler

from pusoydos.protocol import Refused
from pusoydos.server.http.addresses import client_address
from pusoydos.server.http.limits import Rate
from pusoydos.server.http.replies import refusal

MAX_WAITING = 4000
"""Requests of one address."""
SHARE = 0.5
"""Of the server's time, the most that requests take together."""
_SLACK_SECONDS = 0.003
"""Cheap requests start together until they add up to this, since timers are no finer."""
_OVERHEAD_SECONDS = 0.0002
"""About what aiohttp spends on a request outside its handler."""
_UNTRIED_SECONDS = 0.005
_MEMORY = 0.8
"""How much of a route's expected cost outlasts one cheaper request."""

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class _Bill:
    seconds: float = _OVERHEAD_SECONDS


_BILL: ContextVar[_Bill] = ContextVar("bill")


def add_to_bill(seconds: float) -> None:
    """For work that a request leaves behind, which is done along with everyone else's."""
    _BILL.get(_Bill()).seconds += seconds


class BillingThread(ThreadPoolExecutor):
    """As the loop's default executor, it adds a thread's time to the request that used it."""

    def __init__(self) -> None:
        # Python runs one thread at a time, so each further one would only be ahead of a move.
        super().__init__(max_workers=1)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        bill = _BILL.get(_Bill())

        def billed() -> T:
            began = time.thread_time()
            try:
                return fn(*args, **kwargs)
            finally:
                bill.seconds += time.thread_time() - began

        return super().submit(billed)


@types.coroutine
def _billed(work: Awaitable[T], bill: _Bill) -> Generator[Any, Any, T]:
    """Awaits the work, timing each stretch in which it holds the loop."""
    steps = work.__await__()
    resume: Callable[[Any], Any] = steps.send
    value = None
    while True:
        began = time.thread_time()
        try:
            waiting = resume(value)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]
        finally:
            bill.seconds += time.thread_time() - began
        try:
            resume, value = steps.send, (yield waiting)
        except BaseException as error:  # noqa: BLE001 - it is thrown on into the work
            resume, value = steps.throw, error


class Trickle:
    """Long work that comes in small steps, which take turns on the loop with a rest after each.

    In a thread it would hold Python's lock, which a move must win again for each of its statements.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._lanes: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def lane(self, address: str) -> asyncio.Lock:
        """Whoever holds it is the only one of their address with such work in memory."""
        return self._lanes.setdefault(address, asyncio.Lock())

    async def collect(self, steps: Iterator[T]) -> list[T]:
        made: list[T] = []
        while True:
            async with self._turn:
                began = time.thread_time()
                try:
                    made.append(next(steps))
                except StopIteration:
                    return made
                await asyncio.sleep((time.thread_time() - began) * (1 / SHARE - 1))


class Pacer:
    def __init__(self, work_by_address: Rate) -> None:
        self._work = work_by_address
        self._waiting: dict[str, deque[tuple[asyncio.Future[None], object]]] = {}
        """In the order of the addresses' turns. Each request comes with its route."""
        self._costs: dict[object, float] = {}
        self._resting_until = 0.0
        self._timer: asyncio.TimerHandle | None = None

    @web.middleware
    async def pace(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        address, match = client_address(request), request.match_info
        if request.path == "/healthz":
            address += request.path  # Turns of its own, so that a busy site still passes for well.
        route = None if match.http_exception else match.route
        try:
            await self._wait_for_turn(address, route)
        except Refused as refused:
            return refusal(refused)
        _BILL.set(bill := _Bill())
        try:
            return await _billed(handler(request), bill)
        finally:
            self._work.charge(address, 1000 * bill.seconds)
            expected = self._costs.get(route, _UNTRIED_SECONDS)
            self._rest(max(bill.seconds - expected, 0))
            self._costs[route] = max(bill.seconds, _MEMORY * expected)

    async def _wait_for_turn(self, address: str, route: object) -> None:
        queue = self._waiting.setdefault(address, deque())
        if len(queue) >= MAX_WAITING:
            raise Refused("rate_limited", f"at most {MAX_WAITING} requests may wait")
        turn = asyncio.get_running_loop().create_future()
        queue.append((turn, route))
        if self._timer is None:
            self._admit()
        await turn

    def _rest(self, work: float) -> None:
        self._resting_until = max(self._resting_until, time.monotonic()) + work / SHARE

    def _admit(self) -> None:
        self._timer = None
        while self._waiting:
            if (rest := self._resting_until - time.monotonic()) > _SLACK_SECONDS:
                self._timer = asyncio.get_running_loop().call_later(rest, self._admit)
                return
            address = next(iter(self._waiting))
            queue = self._waiting.pop(address)
            turn, route = queue.popleft()
            if queue:
                self._waiting[address] = queue
            if turn.done():
                continue
            try:
                self._work.check(address)
            except Refused as refused:
                # A refusal takes its turn too, or a flood of them would hold the loop.
                turn.set_exception(refused)
                self._rest(_OVERHEAD_SECONDS)
            else:
                turn.set_result(None)
                self._rest(self._costs.get(route, _UNTRIED_SECONDS))
