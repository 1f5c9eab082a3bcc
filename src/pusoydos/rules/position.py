"""What everyone at the table can see, and how a move changes it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pusoydos.rules import scoring
from pusoydos.rules.cards import Card
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.options import Rules
from pusoydos.rules.ranking import TWOS


class Turn(NamedTuple):
    """One move of a deal's history."""

    seat: int
    move: Move
    leads: bool
    """Whether it began a trick."""


class Exchange(NamedTuple):
    """The two cards that change hands, in everyone's sight, before a deal is opened."""

    loser: int
    winner: int
    given: Card
    """The loser's highest card."""
    returned: Card | None = None
    """The card that the winner gave back; None while they choose."""


class Position(NamedTuple):
    rules: Rules
    counts: tuple[int, ...]
    turn: int
    leader: int | None = None
    removed: tuple[Card, ...] = ()
    to_beat: Play | None = None
    to_beat_by: int | None = None
    passed: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    history: tuple[Turn, ...] = ()
    is_over: bool = False
    exchange: Exchange | None = None
    twos_shown: tuple[int, ...] = ()
    """By seat, the twos that it is left with: shown at the end, if `twos_left` charges for them."""
    start: Position | None = None
    """Where `history` begins, if a described position had seats already out or passed."""

    @property
    def is_exchanging(self) -> bool:
        return self.exchange is not None and self.exchange.returned is None

    @property
    def trick_history(self) -> tuple[Turn, ...]:
        return self.history[1:] if self.exchange else self.history

    @property
    def must_open(self) -> bool:
        """Whether the next play must include the lowest card dealt."""
        return self.leader is None and len(self.history) == (self.exchange is not None)

    def after_tribute(self, loser: int, winner: int, given: Card) -> Position:
        """The position, as dealt, once the loser has given up their highest card."""
        counts = _moved(self.counts, loser, winner)
        return self._replace(counts=counts, turn=winner, exchange=Exchange(loser, winner, given))

    def after_giving_back(self, move: Move, opener: int) -> Position:
        """The position after the exchange. Who opens depends on the hands, so it is told."""
        assert self.exchange
        return self._replace(
            counts=_moved(self.counts, self.exchange.winner, self.exchange.loser),
            turn=opener,
            history=(Turn(self.turn, move, leads=False),),
            exchange=self.exchange._replace(returned=move.cards[0]),
        )

    def showing(self, hands: Iterable[int]) -> Position:
        """The finished position, with as much of these hands as its score depends on."""
        if not self.rules.twos_left:
            return self
        return self._replace(twos_shown=tuple([hand & TWOS for hand in hands]))

    def after(self, move: Move) -> Position:
        """The position after the seat on turn makes a move in a trick, known to be legal."""
        rules, counts, seat, leader, removed, to_beat, by, passed, out, history = self[:10]
        history = (*history, Turn(seat, move, to_beat is None))
        if isinstance(move, Play):
            to_beat, by = move, seat
            counts = (*counts[:seat], counts[seat] - len(move.cards), *counts[seat + 1 :])
            if not rules.pass_locks:
                passed = ()
            if not counts[seat]:
                out = (*out, seat)
        else:
            passed = (*passed, seat)

        turn = seat
        over = len(out) == (rules.players - 1 if rules.play_on else 1)
        if not over:
            for turn in _CLOCKWISE[rules.players][seat]:
                if counts[turn] and turn != by and turn not in passed:
                    break
            else:
                assert by is not None
                turn = next(s for s in (by, *_CLOCKWISE[rules.players][by]) if counts[s])
                to_beat, by, passed = None, None, ()
        now = rules, counts, turn, leader, removed, to_beat, by, passed, out, history, over
        return Position(*now, self.exchange, (), self.start)


def _moved(counts: tuple[int, ...], giver: int, taker: int) -> tuple[int, ...]:
    return tuple(count - (seat == giver) + (seat == taker) for seat, count in enumerate(counts))


def others(players: int, seat: int) -> list[int]:
    """The other seats, clockwise from this one."""
    return _CLOCKWISE[players][seat]


def next_count(counts: Sequence[int], seat: int) -> int:
    """How many cards the next seat that holds any has, locked out or not."""
    return next((counts[other] for other in _CLOCKWISE[len(counts)][seat] if counts[other]), 0)


# For each number of players and each seat, the other seats in turn order.
_CLOCKWISE = {
    players: [[(seat + step) % players for step in range(1, players)] for seat in range(players)]
    for players in (2, 3, 4)
}


class OpenInformation:
    """The part of a `Deal` that every `View` of it shares."""

    __slots__ = ("_position",)
    _position: Position

    @property
    def position(self) -> Position:
        """All of it as one value, for a search to move on from. Private to the package."""
        return self._position

    @property
    def rules(self) -> Rules:
        return self._position.rules

    @property
    def counts(self) -> tuple[int, ...]:
        """Cards held, by seat."""
        return self._position.counts

    @property
    def turn(self) -> int:
        """The seat on turn; once the deal is over, the seat that moved last."""
        return self._position.turn

    @property
    def leader(self) -> int | None:
        """The seat that was given a free opening lead, or None if the lowest card opens."""
        return self._position.leader

    @property
    def to_beat(self) -> Play | None:
        """The play to answer, or None on a lead."""
        return self._position.to_beat

    @property
    def to_beat_by(self) -> int | None:
        """The seat that made the play to answer."""
        return self._position.to_beat_by

    @property
    def passed(self) -> tuple[int, ...]:
        """Seats whose pass still stands: for the trick under `pass_locks`, else for this play."""
        return self._position.passed

    @property
    def out(self) -> tuple[int, ...]:
        """Seats that have emptied their hands, in the order that they did."""
        return self._position.out

    @property
    def history(self) -> tuple[Turn, ...]:
        """Every move so far. In a deal with an exchange, the first is the card given back."""
        return self._position.history

    @property
    def trick_history(self) -> tuple[Turn, ...]:
        """The moves made in tricks: `history` without the card given back."""
        return self._position.trick_history

    @property
    def exchange(self) -> Exchange | None:
        return self._position.exchange

    @property
    def tribute(self) -> tuple[int, int] | None:
        """The loser and the winner who exchange cards in this deal, if any do."""
        return self.exchange[:2] if self.exchange else None

    @property
    def is_exchanging(self) -> bool:
        """Whether the seat on turn is to give a card back, and not to play."""
        return self._position.is_exchanging

    @property
    def removed(self) -> tuple[Card, ...]:
        """Cards that everyone saw go before the first move, in a constructed endgame."""
        return self._position.removed

    @property
    def played(self) -> tuple[Card, ...]:
        """Every card that everyone has seen go, low to high."""
        return self.rules.ranking.cards(self._played_mask())

    @property
    def is_over(self) -> bool:
        return self._position.is_over

    @property
    def winner(self) -> int | None:
        """The first seat out, as soon as there is one."""
        return self.out[0] if self.out else None

    @property
    def places(self) -> tuple[int, ...] | None:
        """Each seat's place, from 1, once the deal is over. Equal counts share a place."""
        return scoring.places(self.counts, self.out) if self.is_over else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Stakes won or lost by seat, once the deal is over."""
        if (debts := self.debts) is not None:
            return scoring.scores_by_debts(debts)
        return scoring.scores_by_places(places) if (places := self.places) else None

    @property
    def debts(self) -> tuple[scoring.Debt | None, ...] | None:
        """By seat, what it pays the winner and why. None until the end, and under `places`."""
        if not self.is_over or self.rules.scoring == "places":
            return None
        last_play, twos = self.history[-1].move.mask, self._position.twos_shown
        return tuple(
            scoring.debt(self.rules, count, last_play, twos[seat] if twos else 0) if count else None
            for seat, count in enumerate(self.counts)
        )

    def _played_mask(self) -> int:
        gone = sum([turn.move.mask for turn in self._position.trick_history])
        return self.rules.ranking.mask(self.removed) + gone
