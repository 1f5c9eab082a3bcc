"""Everything that can happen to a table. A time-out and a bot's move are commands too."""

from msgspec import Struct

from pusoydos.protocol import TableMessage
from pusoydos.rules.moves import Move


class Join(Struct, frozen=True):
    guest: str
    name: str
    is_program: bool = False


class Leave(Struct, frozen=True):
    guest: str


class Rename(Struct, frozen=True):
    guest: str
    name: str


class Presence(Struct, frozen=True):
    """A guest opened a socket on a server, or closed their last one there."""

    guest: str
    server: str
    connected: bool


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


class Tick(Struct, frozen=True):
    """Time has passed: act on the earliest timer, if it has run out."""


Command = Join | Leave | Rename | Presence | ServerGone | Said | BotMove | Tick
