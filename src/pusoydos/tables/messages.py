"""The `state` message, built up from views so that no hidden card can be in it."""

import msgspec

from pusoydos.rules.position import Turn
from pusoydos.rules.view import View
from pusoydos.tables import notation, timers
from pusoydos.tables.notation import card_list
from pusoydos.tables.table import House, Phase, Seat, Table

_encode = msgspec.json.Encoder().encode


def plays_edition(table: Table, seat: int | None) -> tuple[int, int] | None:
    """A value that changes whenever a seat must be sent its plays again."""
    if table.deal is None or seat is None:
        return None
    # Moves raise the step and lengthen the history alike; a new deal or a take-back does not.
    return table.step - len(table.deal.history), seat


class StateWriter:
    """Writes one table's states. Parts that a move leaves alone are encoded once and reused."""

    __slots__ = ("_frame", "_frame_of", "_last_turn", "_shared", "_table", "_tricks")

    def __init__(self) -> None:
        self._frame_of: tuple[object, ...] = ()
        self._frame = b""
        self._last_turn: Turn | None = None
        self._tricks = b"[]"

    def update(self, table: Table, now: float, house: House) -> None:
        """Prepare the part that everyone is sent."""
        self._table = table
        frame_of = table.phase, table.seats, table.settings, table.match, table.match_id
        if frame_of != self._frame_of:
            self._frame_of, self._frame = frame_of, _encode(_frame(table))[1:]
        timer = timers.countdown(table, house)
        shared = {
            "step": table.step,
            "seconds_left": timer and round(max(timer[0] - now, 0), 1),
            **(self._open_play(table.deal.view(None)) if table.deal else _no_play(table)),
        }
        self._shared = b",%b,%b" % (_encode(shared)[1:-1], self._frame)

    def state(self, seat: int | None, with_plays: bool = False) -> bytes:
        """The whole message for a seat, or for an onlooker."""
        deal = self._table.deal
        own: dict[str, object] = {
            "type": "state",
            "seat": seat,
            "hand": (),
            "legal": (),
            "must_include": None,
        }
        if deal is not None and seat is not None:
            view = deal.view(seat)
            own["hand"] = card_list(view.hand)
            if seat == view.turn:
                own["legal"] = [card_list(move.cards) for move in view.legal_moves()]
                own["must_include"] = (card := view.must_include) and str(card)
            if with_plays:
                ranking = view.rules.ranking
                own["plays"] = [notation.describe(ranking, play.mask) for play in view.plays]
        return _encode(own)[:-1] + self._shared

    def _open_play(self, view: View) -> dict[str, object]:
        history = view.history
        if len(history) > 1 and history[-2] is self._last_turn:
            added = _encode(notation.entry(view.rules.ranking, history[-1]))
            joint = b"],[" if history[-1].leads else b","
            self._tricks = b"%b%b%b]]" % (self._tricks[:-2], joint, added)
        elif not history or history[-1] is not self._last_turn:
            self._tricks = _encode(notation.tricks(view))
        self._last_turn = history[-1] if history else None
        to_beat = view.to_beat
        return {
            "counts": view.counts,
            "turn": None if view.is_over else view.turn,
            "to_beat": card_list(to_beat.cards) if to_beat else (),
            "tricks": msgspec.Raw(self._tricks),
            "leader": view.leader,
            "passed": view.passed,
            "out": view.out,
        }


def onlooker_state(table: Table, now: float, house: House) -> bytes:
    writer = StateWriter()
    writer.update(table, now, house)
    return writer.state(None)


def _no_play(table: Table) -> dict[str, object]:
    return {
        "counts": [0] * len(table.seats),
        "turn": None,
        "to_beat": (),
        "tricks": (),
        "leader": None,
        "passed": (),
        "out": (),
    }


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
    }
