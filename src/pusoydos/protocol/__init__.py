"""Every message, both ways, and every refusal. docs/protocol.md describes the wire.

The server encodes these structs and the Python client decodes them. After changing one, run
`python scripts/browser_types.py`, which writes the browser's types from them.
"""

from pusoydos.protocol.from_client import (
    MAX_MESSAGE_BYTES,
    MAX_NESTING,
    Admit,
    Back,
    ClientMessage,
    Configure,
    Cover,
    FreeSeat,
    HandOver,
    HostMessage,
    MakeMove,
    Pause,
    Ping,
    React,
    Ready,
    Resume,
    Start,
    TableMessage,
    TakeBack,
    read_json,
    read_message,
)
from pusoydos.protocol.from_server import (
    CLOSE_GUEST_GONE,
    CLOSE_NOT_MEMBER,
    CLOSE_RESTARTING,
    CLOSE_TABLE_CLOSED,
    PONG,
    error_message,
)
from pusoydos.protocol.refusals import Refused
from pusoydos.protocol.values import TableKind
