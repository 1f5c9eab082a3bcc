"""One deal, from the shuffle to the scoring."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral
from random import Random, SystemRandom

from pusoydos.rules import legality
from pusoydos.rules.cards import DECK, Card, Cards, parse_cards, spell
from pusoydos.rules.hand import HAND_SIZE, Hand
from pusoydos.rules.moves import Move, MoveLike
from pusoydos.rules.options import Rules
from pusoydos.rules.position import OpenInformation, Position
from pusoydos.rules.view import View

Seed = int | Random | None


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


class Deal(OpenInformation):
    """An immutable position with its history. Start from `shuffled` or `from_hands`."""

    __slots__ = ("_hands",)

    def __init__(self, position: Position, hands: tuple[Hand, ...]) -> None:
        self._position = position
        self._hands = hands

    @classmethod
    def shuffled(cls, rules: Rules, seed: Seed = None, *, leader: int | None = None) -> Deal:
        """Shuffle and deal 13 cards a seat. A seed gives the same hands under any rules."""
        deck = list(DECK)
        generator(seed).shuffle(deck)
        hands = [deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(rules.players)]
        return cls.from_hands(rules, hands, leader=leader)

    @classmethod
    def from_hands(
        cls, rules: Rules, hands: Iterable[Cards], leader: int | None = None, played: Cards = ()
    ) -> Deal:
        """Start from given hands. `leader` leads anything; `played` are cards already seen."""
        held = [parse_cards(hand) for hand in hands]
        if len(held) != rules.players:
            raise ValueError(f"{rules.players} players need {rules.players} hands, not {len(held)}")
        for seat, hand in enumerate(held):
            if not 1 <= len(hand) <= HAND_SIZE:
                raise ValueError(f"seat {seat} must hold 1 to {HAND_SIZE} cards, not {len(hand)}")
        removed = rules.sort(played)
        parse_cards([card for cards in (*held, removed) for card in cards])  # Refuses repeats.
        _check_seat(rules, "leader", leader)
        masks = [rules.ranking.mask(hand) for hand in held]
        lowest = [mask & -mask for mask in masks]
        leader = None if leader is None else int(leader)
        turn = lowest.index(min(lowest)) if leader is None else leader
        position = Position(rules, tuple(map(len, held)), turn, leader, removed)
        return cls(position, tuple([Hand(rules, mask) for mask in masks]))

    @classmethod
    def from_view(cls, view: View, seed: Seed = None) -> Deal:
        """A deal that this view could be of: the same history, with the unseen cards redealt."""
        rules, rng = view.rules, generator(seed)
        hands: list[list[Card]] = [[] for _ in view.counts]
        for seat, move, _ in view.history:
            hands[seat] += move.cards
        needed = list(view.counts)
        if view.seat is not None:
            hands[view.seat] += view.hand
            needed[view.seat] = 0
        pool = list(view.unseen)

        if view.leader is None:
            # Nobody was dealt a card below the opener's lowest.
            opener = view.history[0].seat if view.history else view.turn
            if not hands[opener]:
                dealt = rules.sort(rng.sample(pool, sum(needed)))
                if view.hand and rules.sort([dealt[0], view.hand[0]])[0] is not dealt[0]:
                    dealt = (pool[0], *dealt[1:])
                hands[opener].append(dealt[0])
                needed[opener] -= 1
            floor = rules.ranking.mask(rules.sort(hands[opener])[:1])
            pool = [card for card in pool if rules.ranking.mask([card]) > floor]

        rng.shuffle(pool)
        for hand, count in zip(hands, needed, strict=True):
            hand += [pool.pop() for _ in range(count)]
        deal = cls.from_hands(rules, hands, view.leader, view.removed)
        for turn in view.history:
            deal = deal.play(turn.move)
        return deal

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat holds now, low to high."""
        return tuple([hand.cards for hand in self._hands])

    @property
    def dealt(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat began with, low to high."""
        masks = [hand.mask for hand in self._hands]
        for seat, move, _ in self.history:
            masks[seat] |= move.mask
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
        return Deal(self._position.after(checked), hands)

    def at(self, moves: int) -> Deal:
        """This deal as it stood after its first `moves` moves."""
        if not 0 <= moves <= len(self.history):
            raise ValueError(f"moves must be 0 to {len(self.history)}, not {moves}")
        deal = Deal.from_hands(self.rules, self.dealt, self.leader, self.removed)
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
        return f"<Deal {hands}; seat {self.turn} {task}>"
