"""Tables and deals as stored JSON. A field may be added with a default, but never renamed.

Cards are bit sets in the order of the deal's own rules; a pass is the empty set. Rules are
`Rules.written_options`, so an older release opens every table that it can play, and no other.
"""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from pusoydos.protocol import Refused, TableKind
from pusoydos.rules.deal import Deal
from pusoydos.rules.match import Match
from pusoydos.rules.options import Rules, UnknownOption
from pusoydos.tables.daily import Day
from pusoydos.tables.settings import Settings
from pusoydos.tables.table import BY_BOT, BY_PLAYER, Onlooker, Phase, Seat, Table


class UnknownRule(Refused):
    """What is stored uses a later release's rule. It stays as it is, for that release to open."""


class _Settings(Struct):
    """`Settings`, field for field, with the rules written out."""

    rules: dict[str, Any]
    stake: int
    turn_seconds: int
    bots: str
    loser_leaves: bool = False


class _Deal(Struct, omit_defaults=True):
    dealt: tuple[int, ...]
    leader: int | None
    moves: list[int]
    tribute: tuple[int, int] | None = None


class _Result(Struct):
    scores: tuple[int, ...]
    places: tuple[int, ...]


class _Table(Struct, omit_defaults=True):
    kind: TableKind
    settings: _Settings
    seats: tuple[Seat | None, ...]
    since: float
    changed_at: float
    step: int
    phase: Phase
    owner: int | str | None
    """A guest; in format 1, a seat."""
    for_chips: bool
    match_id: str | None
    winners: tuple[int, ...]
    totals: tuple[int, ...]
    deal: _Deal | None
    authors: str = ""
    deal_for_chips: bool = False
    earned: dict[str, int] = {}
    onlookers: tuple[Onlooker, ...] = ()
    freed: tuple[str, ...] = ()
    paused: bool = False
    inherited: bool = False
    changed_by: str | None = None
    loser: int | None = None
    tiebreak: bool = False
    group: str | None = None
    day: Day | None = None
    format: int = 1


_FORMAT = 2
_encode = msgspec.json.Encoder().encode
_cards_of_turn = attrgetter("move.mask")


def _stored_settings(settings: Settings) -> _Settings:
    return _Settings(settings.rules.written_options, *astuple(settings)[1:])


def _stored_deal(table: Table) -> _Deal | None:
    if (deal := table.deal) is None:
        return None
    return _Deal(table.dealt, deal.leader, list(map(_cards_of_turn, deal.history)), deal.tribute)


def _leads_to(stored: _Deal, known: Table) -> bool:
    earlier = _stored_deal(known)
    return earlier is not None and earlier == replace(
        stored, moves=stored.moves[: len(earlier.moves)]
    )


def _replay(rules: Rules, stored: _Deal, known: Table | None = None) -> Deal:
    cards = rules.ranking.cards
    if known and known.deal and known.deal.rules == rules and _leads_to(stored, known):
        deal = known.deal
    else:
        deal = Deal.from_hands(rules, map(cards, stored.dealt), stored.leader, (), stored.tribute)
    for move in stored.moves[len(deal.history) :]:
        deal = deal.play(cards(move))
    return deal


def dump_table(table: Table) -> str:
    stored = _Table(
        table.kind,
        _stored_settings(table.settings),
        table.seats,
        table.since,
        table.changed_at,
        table.step,
        table.phase,
        table.owner,
        table.for_chips,
        table.match_id,
        table.match.winners,
        table.match.totals,
        _stored_deal(table),
        table.authors,
        table.deal_for_chips,
        table.earned,
        table.onlookers,
        table.freed,
        table.paused,
        table.inherited,
        table.changed_by,
        loser=table.match.loser,
        tiebreak=table.match.tiebreak,
        group=table.group,
        day=table.day,
        format=_FORMAT,
    )
    return _encode(stored).decode()


def load_table(code: str, version: int, text: str, known: Table | None = None) -> Table:
    """With an earlier version as `known`, only the moves since then are replayed."""
    stored = msgspec.json.decode(text, type=_Table)
    rules = read_rules(stored.settings.rules)
    table = Table(
        code,
        stored.kind,
        Settings(rules, *astuple(stored.settings)[1:]),
        stored.seats,
        Match(rules, stored.winners, stored.totals, stored.loser, stored.tiebreak),
        since=stored.since,
        changed_at=stored.changed_at,
        version=version,
        step=stored.step,
        phase=stored.phase,
        owner=stored.owner if isinstance(stored.owner, str) else None,
        for_chips=stored.for_chips,
        match_id=stored.match_id,
        deal=_replay(rules, stored.deal, known) if stored.deal else None,
        dealt=stored.deal.dealt if stored.deal else (),
        authors=stored.authors,
        deal_for_chips=stored.deal_for_chips,
        earned=stored.earned,
        onlookers=stored.onlookers,
        freed=stored.freed,
        paused=stored.paused,
        inherited=stored.inherited,
        changed_by=stored.changed_by,
        group=stored.group,
        day=stored.day,
    )
    return _from_format_1(table, stored.owner) if isinstance(stored.owner, int) else table


def is_format_1(text: str) -> bool:
    return '"format":' not in text  # In a name, the quotes would be escaped.


def _from_format_1(table: Table, owner: int) -> Table:
    """A deal in progress keeps the terms on which it was dealt."""
    holders = table.holders()
    for number, seat in holders.items():
        table = table.changing_seat(number, namesake=_namesake_among_earlier(table, number, seat))
    heirs = [holders[owner]] if owner in holders else []
    heir = min((*heirs, *holders.values()), key=lambda seat: bool(seat.bot), default=None)
    history = table.deal.history if table.deal else ()
    return replace(
        table,
        owner=heir and heir.guest,
        deal_for_chips=table.for_chips,
        authors="".join(BY_PLAYER if table.seat(t.seat).account else BY_BOT for t in history),
    )


def _namesake_among_earlier(table: Table, number: int, seat: Seat) -> int:
    return replace(table, seats=table.seats[:number]).namesake(seat.name, seat.guest)


def dump_deal(table: Table) -> str:
    return _encode(_stored_deal(table)).decode()


def load_deal(rules: Rules, text: str) -> Deal:
    return _replay(rules, msgspec.json.decode(text, type=_Deal))


def is_deal_at(table: Table, text: str) -> bool:
    """Whether `dump_deal` wrote this of the table's deal. Nothing is replayed."""
    return msgspec.json.decode(text, type=_Deal) == _stored_deal(table)


def dump_result(deal: Deal) -> str:
    assert deal.scores
    assert deal.places
    return _encode(_Result(deal.scores, deal.places)).decode()


def dump_rules(rules: Rules) -> str:
    return _encode(rules.written_options).decode()


def load_options(text: str) -> dict[str, Any]:
    return msgspec.json.decode(text, type=dict[str, Any])


def read_rules(options: Mapping[str, Any]) -> Rules:
    """Raises `UnknownRule` for an option, or a value of one, that this release does not have."""
    try:
        return Rules.from_options(options)
    except ValueError as error:
        rule = repr(error.option) if isinstance(error, UnknownOption) else str(error)
        cause = f"this game uses a rule that the server's version cannot play ({rule})"
        raise UnknownRule("unknown_rule", f"{cause}: it is kept for a later version") from None
