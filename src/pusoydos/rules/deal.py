"""One deal, from the shuffle to the scoring."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral
from random import Random, SystemRandom

from pusoydos.rules import legality
from pusoydos.rules.cards import DECK, Card, Cards, parse_cards, spell
from pusoydos.rules.hand import Hand, most_dealt
from pusoydos.rules.knowledge import redeal
from pusoydos.rules.moves import Move, MoveLike
from pusoydos.rules.options import Rules
from pusoydos.rules.position import OpenInformation, Position
from pusoydos.rules.view import View

Seed = int | Random | None
Tribute = tuple[int, int] | None
"""The seats of the last deal's loser and winner."""


def generator(seed: Seed) -> Random:
    """The generator that a seed stands for. No seed means the system's secure one."""
    if seed is None:
        return SystemRandom()
    if isinstance(seed, Random):
        return seed
    return Random(int(seed) if isinstance(seed, Integral) else seed)  # NumPy's integers too.


def _check_seat(rules: Rules, name: str, seat: int | None) -> None:
    if seat is not None and (isinstance(seat, (bool, float)) or seat not in range(rules.players)):
        raise ValueError(f"{name} must be 0 to {rules.players - 1}, not {seat!r:.40}")


def _checked_tribute(rules: Rules, tribute: tuple[int, int]) -> tuple[int, int]:
    if not rules.exchange:
        raise ValueError("a tribute needs the exchange option")
    seats = tuple(tribute) if isinstance(tribute, Iterable) else ()
    if len(seats) != 2 or None in seats or seats[0] == seats[1]:
        raise ValueError(f"tribute must be two seats, loser and winner, not {tribute!r:.40}")
    for seat in seats:
        _check_seat(rules, "a seat of tribute", seat)
    return int(seats[0]), int(seats[1])


def _holder_of_lowest(hands: Iterable[int]) -> int:
    lowest = [hand & -hand for hand in hands]
    return lowest.index(min(lowest))


class Deal(OpenInformation):
    """An immutable position with its history. Start from `shuffled` or `from_hands`."""

    __slots__ = ("_hands",)

    def __init__(self, position: Position, hands: tuple[Hand, ...]) -> None:
        self._position = position
        self._hands = hands

    @classmethod
    def shuffled(
        cls, rules: Rules, seed: Seed = None, *, leader: int | None = None, tribute: Tribute = None
    ) -> Deal:
        """Shuffle and deal. A seed gives the same hands under any rules with that `hand_size`."""
        deck, size = list(DECK), rules.hand_size
        generator(seed).shuffle(deck)
        hands = [deck[seat * size : (seat + 1) * size] for seat in range(rules.players)]
        if rules.deals_spare_card:
            hands[_holder_of_lowest(map(rules.ranking.mask, hands))].append(deck[-1])
        return cls.from_hands(rules, hands, leader=leader, tribute=tribute)

    @classmethod
    def from_hands(
        cls,
        rules: Rules,
        hands: Iterable[Cards],
        leader: int | None = None,
        played: Cards = (),
        tribute: Tribute = None,
    ) -> Deal:
        """Start from hands as dealt. `leader` leads anything; `played` are cards already seen.

        With a `tribute`, its loser's highest card goes to its winner, who moves by giving one back.
        """
        held, most = [parse_cards(hand) for hand in hands], most_dealt(rules)
        if len(held) != rules.players:
            raise ValueError(f"{rules.players} players need {rules.players} hands, not {len(held)}")
        for seat, hand in enumerate(held):
            if not 1 <= len(hand) <= most:
                raise ValueError(f"seat {seat} must hold 1 to {most} cards, not {len(hand)}")
        removed = rules.sort(played)
        parse_cards([card for cards in (*held, removed) for card in cards])  # Refuses repeats.
        _check_seat(rules, "leader", leader)
        masks = [rules.ranking.mask(hand) for hand in held]
        leader = None if leader is None else int(leader)
        turn = _holder_of_lowest(masks) if leader is None else leader
        position = Position(rules, tuple(map(len, held)), turn, leader, removed)
        if tribute is not None:
            loser, winner = _checked_tribute(rules, tribute)
            highest = masks[loser].bit_length() - 1
            masks[loser] ^= 1 << highest
            masks[winner] ^= 1 << highest
            position = position.after_tribute(loser, winner, rules.deck[highest])
        return cls(position, tuple([Hand(rules, mask) for mask in masks]))

    @classmethod
    def from_view(cls, view: View, seed: Seed = None) -> Deal:
        """A deal that this view could be of: the same history, with the unseen cards redealt."""
        hands = redeal(view, generator(seed))
        return cls(view.position, tuple([Hand(view.rules, mask) for mask in hands]))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat holds now, low to high."""
        return tuple([hand.cards for hand in self._hands])

    @property
    def dealt(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat was dealt, before any exchange, low to high."""
        masks = [hand.mask for hand in self._hands]
        for seat, move, _ in self.trick_history:
            masks[seat] |= move.mask
        if self.exchange:
            loser, winner, *cards = self.exchange
            for card in filter(None, cards):
                masks[loser] ^= self.rules.ranking.mask([card])
                masks[winner] ^= self.rules.ranking.mask([card])
        return tuple(map(self.rules.ranking.cards, masks))

    def legal_moves(self) -> list[Move]:
        """The moves of the seat on turn: by size, then weakest first, and a pass last."""
        return legality.legal_moves(self._position, self._hands[self._position.turn])

    def play(self, move: MoveLike) -> Deal:
        """The deal after a move. Raises `ValueError` if unreadable, `IllegalMove` if refused."""
        hands, seat = self._hands, self._position.turn
        checked = legality.check(self._position, hands[seat], move)
        if checked.mask:
            hands = (*hands[:seat], hands[seat].without(checked), *hands[seat + 1 :])
        if self._position.is_exchanging:
            return self._given_back(checked, hands)
        position = self._position.after(checked)
        return Deal(
            position.showing(h.mask for h in hands) if position.is_over else position, hands
        )

    def _given_back(self, move: Move, hands: tuple[Hand, ...]) -> Deal:
        assert self.exchange
        loser = self.exchange.loser
        hands = (
            *hands[:loser],
            Hand(self.rules, hands[loser].mask | move.mask),
            *hands[loser + 1 :],
        )
        opener = _holder_of_lowest(h.mask for h in hands) if self.leader is None else self.leader
        return Deal(self._position.after_giving_back(move, opener), hands)

    def at(self, moves: int) -> Deal:
        """This deal as it stood after its first `moves` moves."""
        if not 0 <= moves <= len(self.history):
            raise ValueError(f"moves must be 0 to {len(self.history)}, not {moves}")
        rules = self.rules
        if start := self._position.start:
            hands = tuple([Hand(rules, rules.ranking.mask(cards)) for cards in self.dealt])
            deal = Deal(start._replace(start=start), hands)
        else:
            deal = Deal.from_hands(rules, self.dealt, self.leader, self.removed, self.tribute)
        for turn in self.history[:moves]:
            deal = deal.play(turn.move)
        return deal

    def view(self, seat: int | None) -> View:
        """All that a seat may know, or with None, all that an onlooker may."""
        if seat is None:
            return View(self._position, None, Hand(self.rules, 0))
        if type(seat) is not int or not 0 <= seat < len(self._hands):
            _check_seat(self._position.rules, "seat", seat)
        return View(self._position, seat, self._hands[seat])

    def _key(self) -> tuple[Position, tuple[int, ...]]:
        return self._position, tuple([hand.mask for hand in self._hands])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        hands = " | ".join(spell(hand) or "out" for hand in self.hands)
        if self.is_over:
            return f"<Deal {hands}; scores {self.scores}>"
        task = f"to beat {self.to_beat}" if self.to_beat else "to lead"
        return f"<Deal {hands}; seat {self.turn} {'to give back' if self.is_exchanging else task}>"
