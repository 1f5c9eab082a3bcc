"""What the server sends on a socket, and the codes that it closes one with."""

from typing import get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from pusoydos.protocol.refusals import ErrorBody, Refused
from pusoydos.protocol.state import State

CLOSE_RESTARTING = 1012
CLOSE_GUEST_GONE = 4401
CLOSE_NOT_MEMBER = 4403
CLOSE_TABLE_CLOSED = 4410


class ErrorMessage(ErrorBody, frozen=True, tag_field="type", tag="error"):
    pass


class Reacted(Struct, frozen=True, tag_field="type", tag="reaction"):
    seat: int | None
    reaction: str
    name: str | UnsetType = UNSET
    """An onlooker's."""


class Pong(Struct, frozen=True, tag_field="type", tag="pong"):
    pass


ServerMessage = State | ErrorMessage | Reacted | Pong


class _Envelope(Struct):
    type: str


_TYPES = {shape.__struct_config__.tag for shape in get_args(ServerMessage)}
_MESSAGES: msgspec.json.Decoder[ServerMessage] = msgspec.json.Decoder(ServerMessage)

encode = msgspec.json.Encoder().encode
PONG = encode(Pong())


def error_message(refusal: Refused) -> bytes:
    return encode(ErrorMessage(*astuple(refusal.body)))


def read_server_message(text: str | bytes) -> ServerMessage | None:
    """The message, or None if its type is unknown. Raises `msgspec.DecodeError`."""
    is_known = msgspec.json.decode(text, type=_Envelope).type in _TYPES
    return _MESSAGES.decode(text) if is_known else None
