"""All that one seat may know."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pusoydos.rules import legality
from pusoydos.rules.cards import DECK, Card, Cards, parse_cards, spell
from pusoydos.rules.construction import construct
from pusoydos.rules.hand import Hand
from pusoydos.rules.moves import Move, MoveLike, Play
from pusoydos.rules.options import Rules
from pusoydos.rules.position import Exchange, OpenInformation, Position, Turn

_WHOLE_DECK = (1 << len(DECK)) - 1


class View(OpenInformation):
    """A deal as one seat sees it, from `Deal.view`. It holds no hidden card, even privately."""

    __slots__ = ("_hand", "_seat")

    def __init__(self, position: Position, seat: int | None, hand: Hand) -> None:
        self._position = position
        self._seat = seat
        self._hand = hand

    @classmethod
    def from_position(
        cls,
        rules: Rules,
        hand: Cards,
        counts: Iterable[int],
        to_beat: MoveLike | None = None,
        to_beat_by: int | None = None,
        passed: Iterable[int] = (),
        played: Cards | None = (),
        *,
        opens: bool | None = None,
    ) -> View:
        """Seat 0's view, on turn. Cards that are neither held nor named are unseen.

        `opens` says whether a deal's first play must include the hand's lowest card.
        An impossible position raises `ValueError`.
        """
        position, own = construct(rules, hand, counts, to_beat, to_beat_by, passed, played, opens)
        return cls(position, 0, Hand(rules, own))

    @classmethod
    def from_history(
        cls,
        rules: Rules,
        history: Sequence[tuple[int, Move]],
        *,
        seat: int | None,
        hand: Cards,
        counts: Sequence[int],
        turn: int,
        leader: int | None,
        exchange: Exchange | None = None,
        shown: Sequence[Cards] = (),
    ) -> View:
        """The view after these seats' moves in tricks, which are trusted. Private to the package.

        `hand`, `counts` and `turn` are as they stand now, after the moves. `shown` is every
        seat's cards, once the deal is over.
        """
        dealt = list(counts)
        for mover, move in history:
            dealt[mover] += len(move.cards)
        position = Position(rules, tuple(dealt), history[0][0] if history else turn, leader)
        if exchange:
            gift = rules.classify(exchange.returned) if exchange.returned else None
            given_back = (Turn(exchange.winner, gift, leads=False),) if gift else ()
            position = position._replace(exchange=exchange, history=given_back)
        for _, move in history:
            position = position.after(move)
        position = position.showing(rules.ranking.mask(parse_cards(cards)) for cards in shown)
        return cls(position, seat, Hand(rules, rules.ranking.mask(parse_cards(hand))))

    @property
    def seat(self) -> int | None:
        """Whose view this is; None for an onlooker's."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, low to high."""
        return self._hand.cards

    @property
    def plays(self) -> tuple[Play, ...]:
        """Every play in this hand, legal now or not."""
        return self._hand.plays

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in other hands or left out of the deal, low to high."""
        return self.rules.ranking.cards(self.unseen_mask)

    @property
    def hand_mask(self) -> int:
        """`hand` as a bit set. Private to the package."""
        return self._hand.mask

    @property
    def unseen_mask(self) -> int:
        """`unseen` as a bit set. Private to the package."""
        return _WHOLE_DECK & ~self._played_mask() & ~self._hand.mask

    @property
    def must_include(self) -> Card | None:
        """The card that this seat must open with. Other seats are not told which it is."""
        if self._seat != self._position.turn:
            return None
        return self.hand[0] if legality.required_card(self._position, self._hand.mask) else None

    @property
    def must_play(self) -> Card | None:
        """The only single that the last-card rule leaves this seat, which then cannot pass."""
        if self._seat != self._position.turn:
            return None
        return self.hand[-1] if legality.forced_single(self._position, self._hand.mask) else None

    def legal_moves(self) -> list[Move]:
        """This seat's moves, as `Deal.legal_moves` lists them; none when it is not on turn."""
        if self._seat != self._position.turn:
            return []
        return legality.legal_moves(self._position, self._hand)

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many cards a play may have on this turn, fewest first. Private to the package."""
        return legality.sizes(self._position, self._hand)

    def refusals(self) -> list[tuple[Play, legality.Refusal]]:
        """This hand's illegal plays of those `sizes`; none off turn. Private to the package."""
        if self._seat != self._position.turn:
            return []
        return legality.refusals(self._position, self._hand)

    def check(self, move: MoveLike) -> Move:
        """Read a move for this seat's turn, raising as `Deal.play` would."""
        if self._seat != self._position.turn:
            raise ValueError(f"seat {self.turn} is on turn, not seat {self._seat}")
        return legality.check(self._position, self._hand, move)

    def after(self, move: Move) -> View:
        """The view after a trusted move in a trick. Private to the package."""
        hand = self._hand.without(move) if self._seat == self._position.turn else self._hand
        return View(self._position.after(move), self._seat, hand)

    def _key(self) -> tuple[Position, int | None, int]:
        return self._position, self._seat, self._hand.mask

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return (
            f"<View of seat {self._seat}: {spell(self.hand) or 'no cards'}; counts {self.counts}; "
            f"turn {self.turn}; to beat {self.to_beat or 'nothing'}>"
        )
