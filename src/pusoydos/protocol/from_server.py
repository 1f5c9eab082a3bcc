"""What the server sends on a socket, and the codes that it closes one with."""

from typing import Any, get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from pusoydos.protocol.changes import apply_change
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


_TYPES = {shape.__struct_config__.tag for shape in get_args(ServerMessage)}

encode = msgspec.json.Encoder().encode
PONG = encode(Pong())


def error_message(refusal: Refused) -> bytes:
    return encode(ErrorMessage(*astuple(refusal.body)))


class MessageReader:
    """Reads one socket, and gives each `change` as the whole state that it makes."""

    def __init__(self) -> None:
        self._state: dict[str, Any] = {}

    def read(self, text: str | bytes) -> ServerMessage | None:
        """The message, or None if its type is unknown. Raises `msgspec.DecodeError`."""
        fields = msgspec.json.decode(text, type=dict[str, Any])
        if fields.get("type") == "change":
            try:
                fields = apply_change(self._state, fields)
            except (LookupError, TypeError, ValueError, AttributeError):
                raise msgspec.DecodeError("a change does not fit the state before it") from None
        if msgspec.convert(fields.get("type"), str) not in _TYPES:
            return None
        message: ServerMessage = msgspec.convert(fields, ServerMessage)
        if isinstance(message, State):
            self._state = fields
        return message
