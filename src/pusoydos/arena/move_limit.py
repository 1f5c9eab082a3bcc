"""A limit on the time of a move, kept by ending the worker process that runs over it.

Nothing gentler stops every bot: an exception can be caught, and compiled code heeds no signal.
`faulthandler` keeps the time in a thread that needs no GIL, and writes the stack before it exits.
The worker notes each move as it is made, so its parent can tell who was at fault, and where.
"""

import faulthandler
import os
import pickle
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from pusoydos.arena.faults import TRACE_FRAMES, BotFault, ask
from pusoydos.bots import Bot, create
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules

MIN_SECONDS, MAX_SECONDS = 0.001, 86_400
_GRACE = 0.1
"""Seconds by which the process may outlive the limit. Setting the timer starts a thread, which
costs more than a quick move, so one setting serves all the moves that begin within this time."""
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


class _Countdown:
    """Times one move after another. It stands still while any thread pauses it."""

    def __init__(self, seconds: float, stack: BinaryIO) -> None:
        self._seconds, self._stack = seconds, stack
        self._lock = threading.Lock()
        self._pauses = 0
        self._paused_at = self._due = self._exit_at = 0.0

    def begin_move(self) -> None:
        with self._lock:
            self._due = self._now() + self._seconds
            if self._due > self._exit_at and not self._pauses:
                self._set_timer()

    @property
    def is_late(self) -> bool:
        with self._lock:
            return self._now() > self._due

    def pause(self) -> None:
        with self._lock:
            self._paused_at = self._now()
            self._pauses += 1
            faulthandler.cancel_dump_traceback_later()

    def resume(self) -> None:
        with self._lock:
            self._pauses -= 1
            if not self._pauses:
                self._due += self._now() - self._paused_at
                self._set_timer()

    def _now(self) -> float:
        return self._paused_at if self._pauses else time.perf_counter()

    def _set_timer(self) -> None:
        now = self._now()
        self._exit_at = max(self._due, now) + _GRACE
        faulthandler.dump_traceback_later(self._exit_at - now, file=self._stack, exit=True)


def _paused_for_numba(countdown: _Countdown) -> AbstractContextManager[object]:
    """No warming up could reach all of a bot's compiled code, so compiling is simply not timed."""
    if "numba" not in sys.modules:
        return nullcontext()
    from numba.core import event

    class Pausing(event.Listener):
        def on_start(self, event: object) -> None:
            countdown.pause()

        def on_end(self, event: object) -> None:
            countdown.resume()

    # Numba holds this lock both to compile and to load what it compiled before.
    listening: AbstractContextManager[object] = event.install_listener(
        "numba:compiler_lock", Pausing()
    )
    return listening


@cache
def rehearse(level: str) -> None:
    """Have a built-in bot move once in this process, since its first move also sets Numba up."""
    create(level, seed=0).choose(Deal.shuffled(Rules(), 0, leader=0).view(0))


@dataclass(frozen=True)
class MoveLimit:
    seconds: float
    folder: Path
    """Where each worker leaves its latest deal, and its stack if its time ran out."""

    @contextmanager
    def asking(
        self, start: Deal, names: Sequence[str]
    ) -> Iterator[Callable[[Bot, str, Deal], Deal]]:
        """For one deal in a worker, with these bots by seat: `ask`, with the process at stake."""
        files = self.folder / str(os.getpid())
        with (
            files.with_suffix(".deal").open("wb", buffering=0) as notes,
            files.with_suffix(".stack").open("wb", buffering=0) as stack,
            _paused_for_numba(countdown := _Countdown(self.seconds, stack)),
        ):

            def ask_in_time(bot: Bot, name: str, deal: Deal) -> Deal:
                countdown.begin_move()
                after = ask(bot, name, deal)
                if countdown.is_late:
                    raise self._fault(name, deal)
                notes.write(f"{after.history[-1].move}\n".encode())
                return after

            pickle.dump((start, names), notes)
            try:
                yield ask_in_time
            finally:
                countdown.pause()

    def fault(self) -> BotFault | None:
        """Once the workers have gone: the fault of one that was ended, if any was."""
        for stack in sorted(self.folder.glob("*.stack")):
            if dump := stack.read_text("ascii", errors="replace"):
                with stack.with_suffix(".deal").open("rb") as notes:
                    deal, names = pickle.load(notes)
                    for move in notes:
                        deal = deal.play(move.decode().strip())
                return self._fault(names[deal.turn], deal, _bots_frames(dump))
        return None

    def _fault(self, name: str, deal: Deal, trace: str = "") -> BotFault:
        return BotFault(name, f"took more than {self.seconds:g} s over a move", deal, trace)


def _bots_frames(dump: str) -> str:
    """`faulthandler` lists the main thread last, and each thread's innermost frame first."""
    frames = _FRAME.findall(dump.rpartition("most recent call first")[2])
    own = takewhile(lambda frame: Path(frame[0]).parts[-2:] != ("arena", "faults.py"), frames)
    summaries = [traceback.FrameSummary(file, int(line), name) for file, line, name in own]
    return "".join(traceback.format_list(summaries[:TRACE_FRAMES][::-1]))


@contextmanager
def limiting(seconds: float | None) -> Iterator[MoveLimit | None]:
    """The limit to give to workers. If one is ended by it, this raises its `BotFault`."""
    if seconds is None:
        yield None
        return
    with TemporaryDirectory(prefix="pusoydos-arena-") as folder:
        limit = MoveLimit(seconds, Path(folder))
        try:
            yield limit
        except BrokenProcessPool:
            if fault := limit.fault():
                raise fault from None
            raise


def check_seconds(seconds: object) -> None:
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, int | float)
        or not MIN_SECONDS <= seconds <= MAX_SECONDS
    ):
        raise ValueError(
            f"a move's time must be {MIN_SECONDS} to {MAX_SECONDS:,} seconds, not {seconds!r:.40}"
        )
