"""The interface that both databases give. SQL above it is portable, with `?` for parameters."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, Protocol

Row = Sequence[Any]


class CannotOpen(Exception):
    """The database cannot be used; the message is one line for the host."""


class Unavailable(Exception):
    """The database is away or full. A write that was cut off may still have been saved."""


class Conflict(Exception):
    """A compare-and-set lost, and nothing was written."""


class Duplicate(Exception):
    """A unique index refused a write, and nothing was written."""

    def __init__(self, table: str) -> None:
        super().__init__(table)
        self.table = table


class Step(NamedTuple):
    sql: str
    parameters: Sequence[object] = ()
    must_change: bool = False
    """Changing no row is a `Conflict`."""


class Advance(NamedTuple):
    """A table's next version, to be saved if the one before it is still there."""

    code: str
    version: int
    due_at: float
    state: str


class Database(Protocol):
    shared: bool
    """Whether other servers may be writing too."""

    def now(self) -> float:
        """The time by the database's clock, on which all servers agree."""

    async def read(self, sql: str, *parameters: object) -> Sequence[Row]: ...

    def write(self, steps: Sequence[Step]) -> Awaitable[None]:
        """Run the steps as one durable transaction."""

    def advance(self, row: Advance) -> Awaitable[None]:
        """The write of nearly every move, in a form that many tables can share."""

    def publish(self, news: str) -> None:
        """Tell the other servers one short line, with no promise that it arrives."""

    async def keep_in_touch(self, on_news: Callable[[str], None]) -> None:
        """Called every few seconds: listen for news, and set the clock."""

    async def close(self) -> None: ...
