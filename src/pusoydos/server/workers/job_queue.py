"""A queue of the coach's work. Each has its own process, so none delays another or a table."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field

import msgspec

from pusoydos.protocol import Refused
from pusoydos.server.workers.compiler import Compiler
from pusoydos.server.workers.worker import Worker

log = logging.getLogger(__name__)

MOST_WAITING = 40
MOST_WAITING_A_GUEST = 3
MOST_KEPT = 500
HOLD_SECONDS = 1.0
"""A request waits this long for its answer. Then it is told to ask again."""
ABANDONED_SECONDS = 30.0
"""Work that nobody has asked about for this long is dropped."""

Job = Callable[[], object]
"""Runs in the queue's worker, so it must pickle."""


class Progress(msgspec.Struct, frozen=True):
    """Of work that is not finished: how many others are `ahead`, and `done` jobs `of` all."""

    ahead: int
    done: int
    of: int
    compiling: bool
    """All of it is waiting for a new install's first compilation."""


@dataclass
class _Ticket:
    guest: str
    jobs: Sequence[Job]
    asked_at: float
    results: list[object] = field(default_factory=list)
    task: asyncio.Task[bytes | Refused] = field(init=False)


def _unfinished() -> Refused:
    return Refused("unavailable", "the coach could not finish: try again in a moment")


def _given(outcome: bytes | Refused) -> msgspec.Raw:
    if isinstance(outcome, Refused):
        raise copy(outcome)  # One that is kept must not gather its askers' frames.
    return msgspec.Raw(outcome)


class JobQueue:
    """Answers each question once, in order of arrival, and remembers the latest answers."""

    def __init__(
        self,
        what: str,
        spend: Callable[[str], None],
        limited: bool,
        niceness: int,
        compiler: Compiler | None = None,
    ) -> None:
        """`spend` is called with the guest for each new question, and may refuse it. A queue
        whose jobs use the kernel is given the `compiler`."""
        self._compiler = compiler
        self._what = what
        self._worker = Worker(niceness)
        self._spend = spend
        self._each = MOST_WAITING_A_GUEST if limited else MOST_WAITING
        self._turn = asyncio.Lock()
        self._waiting: dict[Hashable, _Ticket] = {}
        self._kept: OrderedDict[Hashable, bytes | Refused] = OrderedDict()

    async def ask(
        self,
        guest: str,
        key: Hashable,
        jobs: Callable[[], Sequence[Job]],
        compose: Callable[[list[object]], object] = lambda results: results[0],
    ) -> msgspec.Raw | Progress:
        """The jobs' results as one piece of JSON; or their progress, until they are done."""
        if key in self._kept:
            self._kept.move_to_end(key)
            return _given(self._kept[key])
        if (ticket := self._waiting.get(key)) is None:
            self._admit(guest)
            ticket = self._waiting[key] = _Ticket(guest, jobs(), time.monotonic())
            ticket.task = asyncio.create_task(self._serve(key, ticket, compose))
        ticket.asked_at = time.monotonic()
        await asyncio.wait([ticket.task], timeout=HOLD_SECONDS)
        if not ticket.task.done():
            ahead = list(self._waiting).index(key)
            compiling = self._compiler is not None and self._compiler.readiness == "compiling"
            return Progress(ahead, len(ticket.results), len(ticket.jobs), compiling)
        return _given(_unfinished() if ticket.task.cancelled() else ticket.task.result())

    def _admit(self, guest: str) -> None:
        if self._compiler:
            self._compiler.require()
        if sum(ticket.guest == guest for ticket in self._waiting.values()) >= self._each:
            raise Refused("rate_limited", f"at most {self._each} {self._what} at a time")
        if len(self._waiting) >= MOST_WAITING:
            raise Refused("unavailable", f"too many {self._what} are waiting: try again soon")
        self._spend(guest)

    async def _serve(
        self, key: Hashable, ticket: _Ticket, compose: Callable[[list[object]], object]
    ) -> bytes | Refused:
        try:
            async with self._turn:
                if self._compiler:
                    await self._compiler.finished()
                for job in ticket.jobs:
                    if time.monotonic() - ticket.asked_at > ABANDONED_SECONDS:
                        return _unfinished()
                    ticket.results.append(await self._worker.run(job))
            self._kept[key] = msgspec.json.encode(compose(ticket.results))
        except Refused as refused:  # It is an answer too, and may come between two askings.
            self._kept[key] = copy(refused)
        except Exception:  # Nobody may be waiting on this task, so it reports for itself.
            log.exception("coach_failed", extra={"queue": self._what})
            return _unfinished()
        finally:
            del self._waiting[key]
        if len(self._kept) > MOST_KEPT:
            self._kept.popitem(last=False)
        return self._kept[key]

    async def close(self) -> None:
        tasks = [ticket.task for ticket in self._waiting.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._worker.close()
