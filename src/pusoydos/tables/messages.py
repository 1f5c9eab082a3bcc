"""The `state` message, built up from views so that no hidden card can be in it."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from msgspec import UNSET, Raw
from msgspec.structs import asdict, replace

from pusoydos.protocol.from_server import Reacted, encode
from pusoydos.protocol.state import Choice, SeatInfo, State, TableInfo, Visitor
from pusoydos.protocol.values import Described, Entry
from pusoydos.rules.moves import PASS, Play
from pusoydos.rules.position import OpenInformation, Turn
from pusoydos.rules.view import View
from pusoydos.tables import notation, onlookers, staking, timers
from pusoydos.tables.notation import card_list
from pusoydos.tables.table import House, Onlooker, Phase, Table

MAX_VISITORS = 20
"""How many onlookers a state names, besides the queue."""
_FRAME_OF = attrgetter(
    *("phase", "seats", "settings", "match", "match_id", "onlookers", "paused", "freed"),
    *("deal_for_chips", "owner", "changed_by"),
)
"""The fields of a table whose change can change its `_frame`."""


def plays_edition(table: Table) -> int | None:
    """A value that changes whenever the seats must be sent their plays again."""
    if table.deal is None:
        return None
    # A move in a trick raises both alike. A new deal, a card given back or a take-back does not.
    return table.step - len(table.deal.trick_history)


def plays(view: View) -> list[Described]:
    return [notation.describe(view.rules.ranking, play.mask) for play in view.plays]


def choice(view: View) -> Choice:
    """The legal moves, and all that a screen needs to say why any other selection is not one."""
    if not (moves := view.legal_moves()):
        return Choice(legal=(), must_include=None)
    ranking, card, forced = view.rules.ranking, view.must_include, view.must_play
    refusals: dict[str, list[str]] = {}
    # Most turns have nothing to explain: either no play is legal, or on a lead, all are.
    if moves[0] is not PASS and (view.to_beat or len(moves) < len(view.plays)):
        for play, code in view.refusals():
            refusals.setdefault(code, []).append(notation.describe(ranking, play.mask)[0])
    return Choice(
        legal=[notation.cards_of(ranking, move.mask) for move in moves],
        must_include=None if card is None else str(card),
        must_play=UNSET if forced is None else str(forced),
        sizes=view.sizes,
        refusals=refusals or UNSET,
    )


def card_fields(deal: OpenInformation, tricks: Sequence[Any] | Raw) -> dict[str, Any]:
    """The fields of a state that tell everyone how the deal stands."""
    to_beat = deal.to_beat
    return {
        "counts": deal.counts,
        "turn": None if deal.is_over else deal.turn,
        "to_beat": notation.cards_of(deal.rules.ranking, to_beat.mask) if to_beat else (),
        "tricks": tricks,
        "exchange": notation.exchange(deal) or UNSET,
        "leader": deal.leader,
        "passed": deal.passed,
        "out": deal.out,
    }


class StateWriter:
    """Encodes one table's states.

    A field that a move leaves alone is built once. The largest are also encoded once, and stand
    in the `State` as `Raw`.
    """

    __slots__ = (
        "_encoded_frame",
        "_frame_of",
        "_last_turn",
        "_open",
        "_personal",
        "_to_beat",
        "_trick",
        "_tricks",
        "frame",
        "seconds",
        "table",
    )

    def __init__(self) -> None:
        self._frame_of: tuple[object, ...] = ()
        self._last_turn: Turn | None = None
        self._to_beat: Play | None = None
        """What the last turn left to be answered."""
        self._tricks: list[Raw] = []
        self._trick: list[Entry] = []
        """The last trick, which may yet grow."""

    def update(self, table: Table, now: float, house: House) -> None:
        self.table = table
        self._open: State | None = None
        frame_of = _FRAME_OF(table)
        if frame_of != self._frame_of:
            self.frame, self._frame_of = _frame(table), frame_of
            self._encoded_frame: State | None = None
            self._personal = _personal_fields(table)
        timer = timers.countdown(table, house)
        self.seconds = timer and round(max(timer[0] - now, 0) * 10) / 10

    def state(self, seat: int | None, with_plays: bool = False, guest: str = "") -> bytes:
        """The whole message for a seat, or for a guest who has none."""
        self._open = self._open or self._for_everyone()
        own = self.own_fields(seat, with_plays, guest)
        return encode(replace(self._open, seat=seat, hand=self.hand(seat), **own))

    def hand(self, seat: int | None) -> list[str]:
        deal = self.table.deal
        return [] if deal is None or seat is None else card_list(deal.view(seat).hand)

    def own_fields(self, seat: int | None, with_plays: bool, guest: str) -> dict[str, Any]:
        """What this receiver alone is told, besides their seat and hand."""
        table, deal = self.table, self.table.deal
        own: dict[str, Any] = {}
        if seat is None:
            return self._personal.get(guest, own)
        if deal is None:
            return own
        on_turn = not deal.is_over and seat == deal.turn
        if on_turn and not (table.paused or table.is_played_through(table.seat(seat))):
            told = asdict(choice(deal.view(seat))).items()
            own = {name: value for name, value in told if value is not UNSET and value is not None}
        return own | {"plays": plays(deal.view(seat))} if with_plays else own

    def _for_everyone(self) -> State:
        frame, deal = self.frame, self.table.deal
        if self._encoded_frame is None:
            self._encoded_frame = replace(
                frame, table=_encoded(frame.table), seats=_encoded(frame.seats)
            )
        cards = card_fields(deal, _encoded(self._tricks_of(deal))) if deal else {}
        return replace(
            self._encoded_frame, step=self.table.step, seconds_left=self.seconds, **cards
        )

    def _tricks_of(self, deal: OpenInformation) -> list[Raw]:
        history = deal.trick_history
        if len(history) > 1 and history[-2] is self._last_turn:
            if history[-1].leads:
                self._trick = []
            else:
                self._tricks.pop()
            self._trick.append(notation.entry(deal.rules.ranking, history[-1], self._to_beat))
            self._tricks.append(_encoded(self._trick))
        elif not history or history[-1] is not self._last_turn:
            tricks = notation.tricks(deal)
            self._tricks, self._trick = list(map(_encoded, tricks)), tricks[-1] if tricks else []
        self._last_turn, self._to_beat = history[-1] if history else None, deal.to_beat
        return self._tricks


def onlooker_state(table: Table, guest: str, now: float, house: House) -> bytes:
    writer = StateWriter()
    writer.update(table, now, house)
    return writer.state(None, guest=guest)


def reaction_message(table: Table, guest: str, reaction: str) -> bytes | None:
    """None if the table does not know the guest, or its host has sent them away."""
    if (seat := table.seat_of(guest)) is not None:
        return encode(Reacted(seat, reaction))
    onlooker = None if guest in table.freed else onlookers.find(table, guest)
    return encode(Reacted(None, reaction, onlooker.label)) if onlooker else None


def _personal_fields(table: Table) -> dict[str, dict[str, Any]]:
    """By guest, what a state tells that onlooker alone."""
    fields: dict[str, dict[str, Any]] = {guest: {"freed": True} for guest in table.freed}
    for position, onlooker in enumerate(table.queue, 1):
        fields.setdefault(onlooker.guest, {})["position"] = position
    for onlooker in table.onlookers:
        if onlooker.unseated:
            fields.setdefault(onlooker.guest, {})["unseated"] = onlooker.unseated
    return fields


def _visitors(table: Table) -> list[Visitor]:
    """Those whom the host could admit come first."""
    visitors = (
        Visitor(name=onlooker.label, freed=onlooker.guest in table.freed)
        for onlooker in table.onlookers
        if not onlooker.queued
    )
    return sorted(visitors, key=lambda visitor: not visitor.freed)[:MAX_VISITORS]


def _encoded(part: object) -> Raw:
    return Raw(encode(part))


def _frame(table: Table) -> State:
    """An onlooker's state with no cards in play: all that only the end of a deal changes."""
    settings = table.settings
    finished = table.deal if table.deal and table.deal.is_over else None
    waiting, next_for_chips = table.phase is Phase.WAITING, staking.next_for_chips(table)
    coming, host = onlookers.lineup(table), table.host
    owner = table.seat_of(table.owner) if table.owner and host is not None else None
    return State(
        phase=table.phase.value,
        scores=finished.scores if finished else None,
        places=finished.places if finished else None,
        hands=[card_list(hand) for hand in finished.hands] if finished else None,
        debts=(finished and notation.debts(finished)) or UNSET,
        winner=UNSET if table.winner is None else table.winner,
        tiebreak=(table.match.tiebreak and table.winner is None) or UNSET,
        wins=table.match.wins,
        totals=table.match.totals,
        match=table.match_id,
        deal=table.deal_number,
        table=TableInfo(
            code=table.code,
            kind=table.kind,
            preset=settings.rules.name,
            rules=settings.rules.written_options,
            stake=settings.stake,
            for_chips=next_for_chips if waiting else table.deal_for_chips,
            turn_seconds=settings.turn_seconds,
            bots=settings.bots,
            host=host,
            stand_in=table.has_stand_in,
            owner=UNSET if owner is None or owner == host else owner,
            changed_by=table.seat_of(table.changed_by) if table.changed_by else None,
            loser_leaves=settings.loser_leaves,
            next_for_chips=next_for_chips,
            group=table.group or UNSET,
            date=table.day.date if table.day else UNSET,
        ),
        seats=[_seat(table, number, coming.get(number)) for number in range(len(table.seats))],
        paused=table.paused,
        waiting=[onlooker.label for onlooker in table.queue],
        offline=[onlooker.label for onlooker in table.queue if not onlooker.servers] or UNSET,
        onlookers=sum(bool(onlooker.servers) for onlooker in table.onlookers),
        visitors=(host is not None and _visitors(table)) or UNSET,
        step=0,
        seconds_left=None,
        counts=(0,) * len(table.seats),
        turn=None,
        to_beat=(),
        tricks=(),
        leader=None,
        passed=(),
        out=(),
        seat=None,
        hand=(),
        legal=(),
        must_include=None,
    )


def _seat(table: Table, number: int, successor: Onlooker | None) -> SeatInfo | None:
    if (seat := table.seats[number]) is None:
        return None
    on_house = table.is_played_through(seat)
    played_for = seat.covered or (on_house and table.phase is Phase.PLAYING)
    return SeatInfo(
        name=seat.label,
        face=seat.shown_face or UNSET,
        bot=seat.bot,
        connected=seat.guest is None or bool(seat.servers),
        covered=played_for and seat.held and table.in_match,
        missed=seat.missed,
        ready=seat.guest is None or seat.ready,
        left=seat.left,
        on_house=on_house,
        absent=seat.held and not seat.awaited and not seat.servers,
        staked=staking.is_staked(table, seat),
        paid=staking.paid_to(table, number),
        chips=table.earned.get(seat.holder, 0),
        replaced_by=successor.label if successor else None,
        just_seated=(table.deal is not None and not table.was_dealt(seat)) or UNSET,
    )
