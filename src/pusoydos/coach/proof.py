"""Exact search: can this seat go out next, whatever the others hold and however they play?

A pass proves nothing about a hand, since anyone may pass. So every line that the rivals could
play in some deal, they can play from one shared pool of the unseen cards, each limited only by
their count; and every line from that pool happens in some deal. That makes it an open game.

After an exchange, or under the last-card rule, the pool allows the rivals a few lines that no deal
does. A proof is then still a proof, but some sure wins go unproved.
"""

from collections.abc import Iterator

from pusoydos.rules.knowledge import holdings
from pusoydos.rules.legality import Demands
from pusoydos.rules.moves import PASS, Move, Play
from pusoydos.rules.position import Position
from pusoydos.rules.unseen import live_cards
from pusoydos.rules.view import View


class TooDeep(Exception):
    """The search used up its positions without an answer."""


class Proof:
    """The search from one view, which serves its seat's later views of that deal too.

    A `rough` one proves less, but copes with large hands. It lets rivals play a card again, so
    that most lines meet, and gives up where one of them leads or plays five cards.
    """

    def __init__(
        self, view: View, most_positions: float = float("inf"), *, rough: bool = False
    ) -> None:
        self._rough = rough
        self._seat = view.seat
        self._ranking = view.rules.ranking
        self._pool = live_cards(view)
        self._holdings = holdings(view)
        self._own = {
            size: [play for play in view.plays[::-1] if len(play.cards) == size]
            for size in self._ranking.sizes
        }
        self._theirs: dict[int, tuple[Play, ...]] = {}
        self._known: dict[tuple[object, ...], bool] = {}
        self._most = most_positions
        self.positions = 0

    def holds(self, view: View, move: Move) -> bool:
        """Whether the seat is sure to go out next after the seat on turn makes this move."""
        return self._after(view.position, view.hand_mask, live_cards(view), move)

    def rival_moves(self, view: View) -> list[Move]:
        """All that the rival on turn might do: the longest and strongest first."""
        return list(self._moves(view.position, live_cards(view)))

    def _after(self, position: Position, hand: int, pool: int, move: Move) -> bool:
        if len(move.cards) == position.counts[position.turn]:
            return position.turn == self._seat
        if not self._rough:
            pool &= ~move.mask
        elif position.turn != self._seat and len(move.cards) == 5:
            return False
        position, hand = position.after(move), hand & ~move.mask
        to_beat = position.to_beat
        trick = to_beat and (len(to_beat.cards), to_beat.strength, position.to_beat_by)
        key = hand, pool, position.counts, position.turn, trick, position.passed
        if (known := self._known.get(key)) is None:
            known = self._known[key] = self._search(position, hand, pool)
        return known

    def _search(self, position: Position, hand: int, pool: int) -> bool:
        self.positions += 1
        if self.positions > self._most:
            raise TooDeep
        own_turn = position.turn == self._seat
        if self._rough and not (own_turn or position.to_beat):
            return False
        moves = self._moves(position, hand if own_turn else pool)
        outcomes = (self._after(position, hand, pool, move) for move in moves)
        return any(outcomes) if own_turn else all(outcomes)

    def _moves(self, position: Position, cards: int) -> Iterator[Move]:
        if position.turn != self._seat:
            sure, possible = self._holdings[position.turn]
            return self._fitting(position, cards & (sure | possible))
        moves = self._fitting(position, cards)
        if not position.rules.last_card:
            return moves
        refusal = Demands(position, cards).refusal
        return (m for m in moves if not refusal(m.mask, m if isinstance(m, Play) else None))

    def _fitting(self, position: Position, cards: int) -> Iterator[Move]:
        """The leads or answers among these cards that the seat on turn has cards enough for."""
        to_beat, held = position.to_beat, position.counts[position.turn]
        for size in self._ranking.sizes_against(to_beat):
            if size <= held:
                for play in self._own[size] if position.turn == self._seat else self._listed(size):
                    if to_beat and not play.beats(to_beat):
                        break  # The rest are weaker still.
                    if not play.mask & ~cards:
                        yield play
        if to_beat:
            yield PASS

    def _listed(self, size: int) -> tuple[Play, ...]:
        # Listed only when wanted: a large pool holds thousands of five-card hands.
        if size not in self._theirs:
            self._theirs[size] = self._ranking.plays(self._pool, (size,))[::-1]
        return self._theirs[size]
