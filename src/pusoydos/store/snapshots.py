"""Tables and deals as stored JSON. A field may be added with a default, but never renamed.

Cards are bit sets in the order of the deal's own rules; a pass is the empty set.
"""

from operator import attrgetter

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pusoydos.protocol import TableKind
from pusoydos.rules.deal import Deal
from pusoydos.rules.match import Match
from pusoydos.rules.options import Rules
from pusoydos.tables.settings import Settings
from pusoydos.tables.table import Phase, Seat, Table


class _Deal(Struct):
    dealt: tuple[int, ...]
    leader: int | None
    moves: list[int]


class Result(Struct):
    scores: tuple[int, ...]
    places: tuple[int, ...]


class _Table(Struct):
    kind: TableKind
    settings: Settings
    seats: tuple[Seat | None, ...]
    since: float
    changed_at: float
    step: int
    phase: Phase
    owner: int
    for_chips: bool
    match_id: str | None
    winners: tuple[int, ...]
    totals: tuple[int, ...]
    deal: _Deal | None


_encode = msgspec.json.Encoder().encode
_cards_of_turn = attrgetter("move.mask")


def _stored_deal(table: Table) -> _Deal | None:
    if (deal := table.deal) is None:
        return None
    return _Deal(table.dealt, deal.leader, list(map(_cards_of_turn, deal.history)))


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
        deal = Deal.from_hands(rules, map(cards, stored.dealt), stored.leader)
    for move in stored.moves[len(deal.history) :]:
        deal = deal.play(cards(move))
    return deal


def dump_table(table: Table) -> str:
    stored = _Table(
        table.kind,
        table.settings,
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
    )
    return _encode(stored).decode()


def load_table(code: str, version: int, text: str, known: Table | None = None) -> Table:
    """With an earlier version as `known`, only the moves since then are replayed."""
    stored = msgspec.json.decode(text, type=_Table)
    rules = stored.settings.rules
    return Table(
        code,
        stored.kind,
        stored.settings,
        stored.seats,
        Match(rules, stored.winners, stored.totals),
        since=stored.since,
        changed_at=stored.changed_at,
        version=version,
        step=stored.step,
        phase=stored.phase,
        owner=stored.owner,
        for_chips=stored.for_chips,
        match_id=stored.match_id,
        deal=_replay(rules, stored.deal, known) if stored.deal else None,
        dealt=stored.deal.dealt if stored.deal else (),
    )


def dump_deal(table: Table) -> str:
    return _encode(_stored_deal(table)).decode()


def load_deal(rules: Rules, text: str) -> Deal:
    return _replay(rules, msgspec.json.decode(text, type=_Deal))


def dump_result(deal: Deal) -> str:
    assert deal.scores
    assert deal.places
    return _encode(Result(deal.scores, deal.places)).decode()


def load_result(text: str) -> Result:
    return msgspec.json.decode(text, type=Result)


def dump_rules(rules: Rules) -> str:
    return _encode(rules.options).decode()


def load_rules(text: str) -> Rules:
    return msgspec.json.decode(text, type=Rules)
