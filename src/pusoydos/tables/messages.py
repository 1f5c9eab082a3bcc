"""The `state` message, built up from views so that no hidden card can be in it."""

from collections.abc import Sequence

import msgspec

from pusoydos.rules.cards import Card
from pusoydos.rules.position import OpenInformation, Turn
from pusoydos.rules.view import View
from pusoydos.tables import notation, timers
from pusoydos.tables.notation import card_list
from pusoydos.tables.table import House, Phase, Seat, Table

_encode = msgspec.json.Encoder().encode


def plays_edition(table: Table) -> int | None:
    """A value that changes whenever the seats must be sent their plays again."""
    if table.deal is None:
        return None
    # Moves raise the step and lengthen the history alike; a new deal or a take-back does not.
    return table.step - len(table.deal.history)


class _Play(msgspec.Struct, gc=False):
    """What everyone is sent that a move can change."""

    step: int
    seconds_left: float | None
    counts: tuple[int, ...]
    turn: int | None = None
    to_beat: Sequence[str] = ()
    tricks: msgspec.Raw = msgspec.Raw(b"[]")
    leader: int | None = None
    passed: tuple[int, ...] = ()
    out: tuple[int, ...] = ()


class StateWriter:
    """Writes one table's states. Parts that a move leaves alone are encoded once and reused."""

    __slots__ = (
        "_deal",
        "_frame",
        "_frame_of",
        "_hands",
        "_last_turn",
        "_off_turn",
        "_shared",
        "_tricks",
        "_turn",
    )

    def __init__(self) -> None:
        self._frame_of: tuple[object, ...] = ()
        self._frame = b""
        self._last_turn: Turn | None = None
        self._tricks = b"[]"
        self._off_turn: dict[int, tuple[tuple[Card, ...], bytes]] = {}
        """By seat: a hand, and the part of the message that shows it while others move."""

    def update(self, table: Table, now: float, house: House) -> None:
        """Prepare the part that everyone is sent."""
        self._deal = deal = table.deal
        frame_of = table.phase, table.seats, table.settings, table.match, table.match_id
        if frame_of != self._frame_of:
            self._frame_of, self._frame = frame_of, _encode(_frame(table))[1:]
        timer = timers.countdown(table, house)
        seconds = timer and round(max(timer[0] - now, 0) * 10) / 10
        if deal is None:
            play = _Play(table.step, seconds, (0,) * len(table.seats))
        else:
            play, self._hands = self._open_play(table.step, seconds, deal), deal.hands
        self._turn = play.turn
        self._shared = b",%b,%b" % (_encode(play)[1:-1], self._frame)

    def state(self, seat: int | None, with_plays: bool = False) -> bytes:
        """The whole message for a seat, or for an onlooker."""
        deal = self._deal
        if deal is None or seat is None:
            return _own_part(seat, None, False) + self._shared
        if with_plays or seat == self._turn:
            return _own_part(seat, deal.view(seat), with_plays) + self._shared
        kept = self._off_turn.get(seat)
        if kept is None or kept[0] is not self._hands[seat]:
            view = deal.view(seat)
            kept = self._off_turn[seat] = view.hand, _own_part(seat, view, False)
        return kept[1] + self._shared

    def _open_play(self, step: int, seconds: float | None, view: OpenInformation) -> _Play:
        history = view.history
        if len(history) > 1 and history[-2] is self._last_turn:
            added = _encode(notation.entry(view.rules.ranking, history[-1]))
            joint = b"],[" if history[-1].leads else b","
            self._tricks = b"%b%b%b]]" % (self._tricks[:-2], joint, added)
        elif not history or history[-1] is not self._last_turn:
            self._tricks = _encode(notation.tricks(view))
        self._last_turn = history[-1] if history else None
        to_beat = view.to_beat
        return _Play(
            step,
            seconds,
            view.counts,
            None if view.is_over else view.turn,
            card_list(to_beat.cards) if to_beat else (),
            msgspec.Raw(self._tricks),
            view.leader,
            view.passed,
            view.out,
        )


def onlooker_state(table: Table, now: float, house: House) -> bytes:
    writer = StateWriter()
    writer.update(table, now, house)
    return writer.state(None)


def _own_part(seat: int | None, view: View | None, with_plays: bool) -> bytes:
    """The start of a message: what its receiver alone is sent."""
    own: dict[str, object] = {
        "type": "state",
        "seat": seat,
        "hand": (),
        "legal": (),
        "must_include": None,
    }
    if view is not None:
        own["hand"] = card_list(view.hand)
        if seat == view.turn:
            own["legal"] = [card_list(move.cards) for move in view.legal_moves()]
            own["must_include"] = (card := view.must_include) and str(card)
        if with_plays:
            ranking = view.rules.ranking
            own["plays"] = [notation.describe(ranking, play.mask) for play in view.plays]
    return _encode(own)[:-1]


def _frame(table: Table) -> dict[str, object]:
    settings = table.settings
    finished = table.deal if table.deal and table.deal.is_over else None
    waiting = table.phase is Phase.WAITING
    return {
        "phase": table.phase,
        "scores": finished and finished.scores,
        "places": finished and finished.places,
        "hands": finished and [card_list(hand) for hand in finished.hands],
        "wins": table.match.wins,
        "totals": table.match.totals,
        "match": table.match_id,
        "deal": table.deal_number,
        "table": {
            "code": table.code,
            "kind": table.kind,
            "preset": settings.rules.name,
            "rules": settings.rules.options,
            "stake": settings.stake,
            "for_chips": table.next_match_for_chips if waiting else table.for_chips,
            "turn_seconds": settings.turn_seconds,
            "bots": settings.bots,
            "host": table.host,
        },
        "seats": [seat and _seat(seat) for seat in table.seats],
    }


def _seat(seat: Seat) -> dict[str, object]:
    return {
        "name": seat.name,
        "bot": seat.bot,
        "connected": seat.guest is None or bool(seat.servers),
        "covered": seat.covered,
        "missed": seat.missed,
        "ready": seat.guest is None or seat.ready,
        "left": seat.left,
        "on_house": seat.on_house,
    }
