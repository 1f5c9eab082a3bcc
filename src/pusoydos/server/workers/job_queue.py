"""The coach's queues. Each has a process of its own, so none delays another or a live table."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.server.http.limits import Rate
from pusoydos.server.http.replies import refusal, reply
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


@dataclass
class _Ticket:
    guest: str
    jobs: Sequence[Job]
    asked_at: float
    results: list[object] = field(default_factory=list)
    task: asyncio.Task[bytes | Refused] = field(init=False)


def _unfinished() -> Refused:
    return Refused("unavailable", "the coach could not finish: try again in a moment")


class JobQueue:
    """Answers each question once, in order of arrival, and remembers the latest answers."""

    def __init__(self, what: str, niceness: int, rate: Rate, enforced: bool) -> None:
        self._what = what
        self._worker = Worker(niceness)
        self._rate = rate
        self._each = MOST_WAITING_A_GUEST if enforced else MOST_WAITING
        self._turn = asyncio.Lock()
        self._waiting: dict[Hashable, _Ticket] = {}
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()

    async def ask(
        self,
        guest: str,
        key: Hashable,
        jobs: Callable[[], Sequence[Job]],
        compose: Callable[[list[object]], object] = lambda results: results[0],
    ) -> web.Response:
        """The jobs' results as one reply; or 202 and their progress, until they are done."""
        if key in self._kept:
            self._kept.move_to_end(key)
            return reply(msgspec.Raw(self._kept[key]))
        if (ticket := self._waiting.get(key)) is None:
            self._admit(guest)
            ticket = self._waiting[key] = _Ticket(guest, jobs(), time.monotonic())
            ticket.task = asyncio.create_task(self._serve(key, ticket, compose))
        ticket.asked_at = time.monotonic()
        await asyncio.wait([ticket.task], timeout=HOLD_SECONDS)
        if not ticket.task.done():
            progress = {"done": len(ticket.results), "of": len(ticket.jobs)}
            return reply({"waiting": True, "ahead": list(self._waiting).index(key)} | progress, 202)
        outcome = _unfinished() if ticket.task.cancelled() else ticket.task.result()
        return refusal(outcome) if isinstance(outcome, Refused) else reply(msgspec.Raw(outcome))

    def _admit(self, guest: str) -> None:
        if sum(ticket.guest == guest for ticket in self._waiting.values()) >= self._each:
            raise Refused("rate_limited", f"at most {self._each} {self._what} at a time")
        if len(self._waiting) >= MOST_WAITING:
            raise Refused("unavailable", f"too many {self._what} are waiting: try again soon")
        self._rate.spend(guest)

    async def _serve(
        self, key: Hashable, ticket: _Ticket, compose: Callable[[list[object]], object]
    ) -> bytes | Refused:
        try:
            async with self._turn:
                for job in ticket.jobs:
                    if time.monotonic() - ticket.asked_at > ABANDONED_SECONDS:
                        return _unfinished()
                    ticket.results.append(await self._worker.run(job))
            body = self._kept[key] = msgspec.json.encode(compose(ticket.results))
        except Refused as refused:
            return refused
        except Exception:  # Nobody may be waiting on this task, so it reports for itself.
            log.exception("coach_failed", extra={"desk": self._what})
            return _unfinished()
        finally:
            del self._waiting[key]
        if len(self._kept) > MOST_KEPT:
            self._kept.popitem(last=False)
        return body

    async def close(self) -> None:
        tasks = [ticket.task for ticket in self._waiting.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._worker.close()


class CoachQueues:
    def __init__(self, enforced: bool) -> None:
        def queue(what: str, niceness: int, burst: int, per_second: float) -> JobQueue:
            return JobQueue(what, niceness, Rate(what, burst, per_second, enforced), enforced)

        self.reviews = queue("reviews", 19, burst=20, per_second=1 / 20)
        self.hints = queue("hints", 10, burst=30, per_second=1 / 2)
        self.puzzles = queue("puzzle moves", 10, burst=60, per_second=2)

    async def close(self) -> None:
        for queue in (self.reviews, self.hints, self.puzzles):
            await queue.close()


COACH_QUEUES = web.AppKey("coach_queues", CoachQueues)
