"""What a client sends on a socket, and how any client's JSON is read."""

import re
from itertools import accumulate
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from pusoydos.protocol.refusals import Code, Refused
from pusoydos.protocol.values import GroupReaction, Reaction

MAX_MESSAGE_BYTES = 4096
MAX_NESTING = 8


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
    loser_leaves: bool | None = None


class FreeSeat(Message, frozen=True, tag="free_seat"):
    seat: int


class Pause(Message, frozen=True, tag="pause"):
    pass


class Resume(Message, frozen=True, tag="resume"):
    pass


class Cover(Message, frozen=True, tag="cover"):
    seat: int


class HandOver(Message, frozen=True, tag="hand_over"):
    seat: int
    to: str
    """A name in the state's `waiting`."""


class Admit(Message, frozen=True, tag="admit"):
    name: str


class TakeBack(Message, frozen=True, tag="take_back"):
    step: int


class React(Message, frozen=True, tag="react"):
    reaction: Reaction | GroupReaction


class Ping(Message, frozen=True, tag="ping"):
    pass


HostMessage = Configure | FreeSeat | Pause | Resume | Cover | HandOver | Admit
TableMessage = MakeMove | Start | Ready | Back | TakeBack | HostMessage
ClientMessage = TableMessage | React | Ping

_T = TypeVar("_T")
_MESSAGES: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|([\[\]{}])', re.DOTALL)


def read_json(data: bytes, decoder: msgspec.json.Decoder[_T], code: Code) -> _T:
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
