"""What clients send, and how the server refuses it. docs/protocol.md describes the wire."""

import re
from itertools import accumulate
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

MAX_MESSAGE_BYTES = 4096
MAX_NESTING = 8

CLOSE_RESTARTING = 1012
CLOSE_GUEST_GONE = 4401
CLOSE_TABLE_CLOSED = 4410

TableKind = Literal["quick", "private", "practice"]
Reaction = Literal["galing", "sayang", "isa_pa", "salamat", "naku", "tara"]


class Refused(Exception):
    """A request that changes nothing. Its code is part of the protocol."""

    def __init__(self, code: str, message: str, **details: str) -> None:
        super().__init__(message)
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, str(self)), self.__dict__

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": str(self), **self.details}


class Message(Struct, frozen=True, tag_field="type"):
    pass


class MakeMove(Message, frozen=True, tag="move"):
    step: int
    cards: Annotated[list[str], Meta(max_length=52)] = []


class Start(Message, frozen=True, tag="start"):
    pass


class Ready(Message, frozen=True, tag="ready"):
    pass


class Back(Message, frozen=True, tag="back"):
    pass


class Configure(Message, frozen=True, tag="configure"):
    """Settings to change. None leaves one as it is."""

    preset: str | None = None
    options: dict[str, Any] | None = None
    stake: int | None = None
    turn_seconds: int | None = None
    bots: str | None = None


class FreeSeat(Message, frozen=True, tag="free_seat"):
    seat: int


class TakeBack(Message, frozen=True, tag="take_back"):
    step: int


class React(Message, frozen=True, tag="react"):
    reaction: Reaction


class Ping(Message, frozen=True, tag="ping"):
    pass


TableMessage = MakeMove | Start | Ready | Back | Configure | FreeSeat | TakeBack
ClientMessage = TableMessage | React | Ping

_T = TypeVar("_T")
_MESSAGES: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|([\[\]{}])', re.DOTALL)


def read_json(data: bytes, decoder: msgspec.json.Decoder[_T], code: str) -> _T:
    """Decode a client's JSON, or refuse it with the given code."""
    if data.count(b"[") + data.count(b"{") > MAX_NESTING:
        brackets = filter(None, _STRING_OR_BRACKET.findall(data))
        if max(accumulate(1 if b in b"[{" else -1 for b in brackets), default=0) > MAX_NESTING:
            raise Refused(code, f"JSON may be nested at most {MAX_NESTING} deep")
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(code, str(error)[:200]) from None


def read_message(data: bytes) -> ClientMessage:
    return read_json(data, _MESSAGES, "bad_message")


def error_message(refusal: Refused) -> bytes:
    return msgspec.json.encode({"type": "error", **refusal.as_json()})


def reaction_message(seat: int, reaction: str) -> bytes:
    return msgspec.json.encode({"type": "reaction", "seat": seat, "reaction": reaction})


PONG = b'{"type":"pong"}'
