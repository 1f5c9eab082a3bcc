"""Every code that the server refuses with."""

from typing import Literal, get_args

from msgspec import UNSET, Struct, UnsetType

from pusoydos.rules.legality import Refusal

_BadRequest = Literal["bad_request", "bad_name", "refused_name", "bad_settings"]
_Unreadable = Literal["impossible_position", "bad_record", "bad_match"]
_OutOfPlace = Literal["bad_message", "not_seated", "stale_step", "not_your_turn", "not_host"]
_Paused = Literal["paused"]
_Unauthorized = Literal["unauthorized"]
_Forbidden = Literal["bad_origin", "banned", "not_allowed", "seat_freed"]
_NotFound = Literal[
    "not_found", "no_such_name", "no_such_table", "no_such_match", "no_such_deal", "no_such_device"
]
_NoSuchSecret = Literal["bad_transfer", "bad_phrase"]
_WrongMethod = Literal["method_not_allowed"]
_Conflict = Literal[
    "table_full", "seated_elsewhere", "too_many_tables", "other_guest", "queue_full", "deal_staked"
]
_NoHelp = Literal["in_live_deal"]
_GroupForbidden = Literal["not_member", "not_leader", "removed"]
_GroupNotFound = Literal["no_such_group", "no_such_member", "no_such_night"]
_GroupConflict = Literal[
    "group_full", "too_many_groups", "night_full", "too_few_players", "wrong_phase"
]
_DailyForbidden = Literal["daily_unfinished"]
_DailyConflict = Literal["daily_over"]
_Gone = Literal["table_closed"]
_TooLarge = Literal["too_large"]
_TooMany = Literal["rate_limited"]
_NotOnThisSite = Literal["unknown_rule", "switched_off"]
_Unavailable = Literal["unavailable"]

Code = (
    Refusal
    | _BadRequest
    | _Unreadable
    | _OutOfPlace
    | _Paused
    | _Unauthorized
    | _Forbidden
    | _NotFound
    | _NoSuchSecret
    | _WrongMethod
    | _Conflict
    | _NoHelp
    | _GroupForbidden
    | _GroupNotFound
    | _GroupConflict
    | _DailyForbidden
    | _DailyConflict
    | _Gone
    | _TooLarge
    | _TooMany
    | _NotOnThisSite
    | _Unavailable
)

STATUSES: dict[str, int] = {code.value: 400 for code in Refusal} | {
    code: status
    for status, codes in (
        (400, _BadRequest),
        (400, _Unreadable),
        (400, _OutOfPlace),
        (400, _Paused),
        (401, _Unauthorized),
        (403, _Forbidden),
        (404, _NotFound),
        (404, _NoSuchSecret),
        (405, _WrongMethod),
        (409, _Conflict),
        (409, _NoHelp),
        (403, _GroupForbidden),
        (404, _GroupNotFound),
        (409, _GroupConflict),
        (403, _DailyForbidden),
        (409, _DailyConflict),
        (410, _Gone),
        (413, _TooLarge),
        (429, _TooMany),
        (501, _NotOnThisSite),
        (503, _Unavailable),
    )
    for code in get_args(codes)
}
"""Each code, with the status that it gets over HTTP."""


class ErrorBody(Struct, frozen=True):
    """A refusal as it is sent. The socket's `error` adds only its type."""

    code: str
    message: str
    table: str | UnsetType = UNSET
    name: str | UnsetType = UNSET
    word: str | UnsetType = UNSET


class Refused(Exception):
    """A request that changes nothing. Its details are further fields of `ErrorBody`."""

    def __init__(self, code: Code, message: str, **details: str) -> None:
        super().__init__(message)
        self.code = str(code)
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, str(self)), self.__dict__

    @property
    def body(self) -> ErrorBody:
        return ErrorBody(self.code, str(self), **self.details)
