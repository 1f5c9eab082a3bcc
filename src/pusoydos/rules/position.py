"""What everyone at the table can see, and how a move changes it."""

from __future__ import annotations

from typing import NamedTuple

from pusoydos.rules import scoring
from pusoydos.rules.cards import Card
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.options import Rules


class Turn(NamedTuple):
    """One move of a deal's history."""

    seat: int
    move: Move
    leads: bool
    """Whether it began a trick."""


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

    def after(self, move: Move) -> Position:
        """The position after the seat on turn makes a move that is known to be legal."""
        rules, counts, seat, leader, removed, to_beat, by, passed, out, history, _ = self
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
        return Position(
            rules, counts, turn, leader, removed, to_beat, by, passed, out, history, over
        )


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
        return self._position.history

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
        return scoring.scores(self.rules, self.counts, self.out) if self.is_over else None

    def _played_mask(self) -> int:
        return self.rules.ranking.mask(self.removed) + sum(t.move.mask for t in self.history)
