"""Everything that can happen to a table. A time-out and a bot's move are commands too."""

from msgspec import Struct

from pusoydos.protocol import TableMessage
from pusoydos.rules.moves import Move


class Join(Struct, frozen=True):
    guest: str
    name: str
    is_program: bool = False
    or_queue: bool = False
    face: str = ""


class Leave(Struct, frozen=True):
    """Give up a seat, or a place in the queue."""

    guest: str
    if_free: bool = False


class StepBack(Struct, frozen=True):
    """Stop waiting to be dealt in, whether in the queue or for a rematch."""

    guest: str
    from_rematch: bool = False


class Rename(Struct, frozen=True):
    guest: str
    name: str


class ChangeFace(Struct, frozen=True):
    guest: str
    face: str


class Presence(Struct, frozen=True):
    """A guest opened a socket on a server, or closed their last one there."""

    guest: str
    server: str
    connected: bool
    name: str = ""
    is_program: bool = False
    face: str = ""


class ServerGone(Struct, frozen=True):
    """A server stopped, and with it every socket that it held."""

    server: str


class Said(Struct, frozen=True):
    """A message from a guest's socket."""

    guest: str
    message: TableMessage


class BotMove(Struct, frozen=True):
    step: int
    move: Move


class DealNow(Struct, frozen=True):
    """Stop waiting for the players who have not connected."""


class Close(Struct, frozen=True):
    """Everyone gives up their seat. A deal for chips is still played out and paid."""


class Tick(Struct, frozen=True):
    """Time has passed: act on the earliest timer, if it has run out."""


_ByGuest = Join | Leave | StepBack | Rename | ChangeFace | Presence | Said
Command = _ByGuest | ServerGone | BotMove | DealNow | Close | Tick
