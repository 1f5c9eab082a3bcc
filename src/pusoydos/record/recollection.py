"""A deal as far as it is remembered. Each move is checked against all that is known by then."""

from collections.abc import Iterator, Sequence
from itertools import product

from pusoydos.rules import legality
from pusoydos.rules.cards import DECK, Card, spell
from pusoydos.rules.deal import Deal
from pusoydos.rules.hand import Hand
from pusoydos.rules.knowledge import holdings
from pusoydos.rules.moves import Move
from pusoydos.rules.position import Position
from pusoydos.rules.ranking import TWOS, bits
from pusoydos.rules.view import View


class Recollection:
    """A seat holds its known cards, and unknown ones up to its count. Cards are bit sets."""

    def __init__(self, position: Position, hands: Sequence[int]) -> None:
        self.position = position
        self.hands = list(hands)
        """The cards that each seat is known to hold."""
        self._ranking = position.rules.ranking
        self._free = (1 << len(DECK)) - 1 - sum(hands) - self._ranking.mask(position.removed)
        """The cards that the record has not placed."""
        self._written = sum(hands)
        self.is_whole = not any(map(self.unknown, range(len(hands))))

    def unknown(self, seat: int) -> int:
        return self.position.counts[seat] - self.hands[seat].bit_count()

    def pool(self, seat: int) -> int:
        """The cards that a seat may hold."""
        return self.hands[seat] | (self._free if self.unknown(seat) else 0)

    def holder_of_lowest(self) -> int | None:
        """Who opens, unless that depends on an unknown card."""
        known = sum(self.hands)
        cards = known if self.is_whole else known | self._free
        return next((s for s, hand in enumerate(self.hands) if hand & cards & -cards), None)

    def open_with(self, seat: int) -> None:
        self.position = self.position._replace(turn=seat)

    def _with(self, seat: int, cards: int) -> int:
        """The seat's known hand, with those of these cards that it can have among its unknown."""
        shown = cards & self._free
        return self.hands[seat] | (shown if shown.bit_count() <= self.unknown(seat) else 0)

    def check(self, position: Position, cards: int) -> Move:
        """The move of these cards, there. Raises `IllegalMove` if what is known rules it out."""
        seat = position.turn
        if 0 < self.unknown(seat) < (shown := (cards & self._free).bit_count()):
            raise legality.IllegalMove(
                legality.Refusal.NOT_IN_HAND,
                f"that shows {shown} unknown cards, and the hand has {self.unknown(seat)} left; "
                f"give its size, as in 'Hand {seat + 1}: 9 cards'",
            )
        if self.unknown(seat) and (elsewhere := cards & ~self.pool(seat)):
            card = elsewhere & -elsewhere
            places = (f"is in P{s + 1}'s hand" for s, hand in enumerate(self.hands) if hand & card)
            cause = f"{spell(self._ranking.cards(card))} {next(places, 'was played before')}"
            raise legality.IllegalMove(legality.Refusal.NOT_IN_HAND, cause)
        held = Hand(position.rules, self._with(seat, cards))
        move = legality.check(position, held, self._ranking.cards(cards))
        if position.must_open and not position.is_exchanging:
            self._check_lowest(position.turn, cards)
        return move

    def _check_lowest(self, opener: int, cards: int) -> None:
        lowest = cards & -cards
        known = sum(self.hands) & lowest - 1
        others = sum(self.position.counts) - (sum(self.hands) | cards).bit_count()
        if known or (self._free & ~cards & -lowest).bit_count() < others:
            below = known or self._free
            card = spell(self._ranking.cards(below & -below))
            raise legality.IllegalMove(
                legality.Refusal.MUST_INCLUDE,
                f"the opening play must include {card}; "
                f"for a free lead, write 'Leader: P{opener + 1}' above the moves",
            )

    def make(self, move: Move) -> None:
        """Make a checked move for the seat on turn."""
        position = self.position
        if position.is_exchanging:
            assert position.exchange
            self._hand_over(move.mask, position.turn, position.exchange.loser)
            self.position = position.after_giving_back(move, position.leader or 0)
            return
        self.hands[position.turn] &= ~move.mask
        self._free &= ~move.mask
        self.position = position.after(move)

    def pay_tribute(self, loser: int, winner: int, given: Card) -> None:
        card = self._ranking.mask([given])
        highest = 1 << self._with(loser, card).bit_length() >> 1
        if highest > card or (highest != card and not self.unknown(loser)):
            cause = f"must give their highest card, {spell(self._ranking.cards(highest))}"
            raise ValueError(f"P{loser + 1} {cause}, not '{given}'")
        if highest != card:
            raise ValueError(f"P{loser + 1} cannot give {given}, which is elsewhere")
        self._hand_over(card, loser, winner)
        self.position = self.position.after_tribute(loser, winner, given)

    def _hand_over(self, card: int, giver: int, taker: int) -> None:
        self.hands[giver] &= ~card
        self.hands[taker] |= card
        self._free &= ~card

    def deals(self) -> Iterator[Deal]:
        """Deals that fit, with stand-ins for the unknown cards: one for each result it may have."""
        position, seats = self.position, range(len(self.hands))
        twos = bits(self._free & TWOS) if position.is_over and position.rules.twos_left else []
        holders = [seat for seat in seats if self.unknown(seat)]
        results = set()
        for owners in product([None, *holders], repeat=len(twos)):
            hands = list(self.hands)
            for two, owner in zip(twos, owners, strict=True):
                if owner is not None:
                    hands[owner] |= 1 << two
            free = self._free & ~sum(1 << two for two in twos)
            if self.is_whole or self._fill(hands, free):
                shown = position.showing(hands) if position.is_over else position
                deal = Deal(shown, tuple([Hand(position.rules, hand) for hand in hands]))
                if deal.scores not in results and (self.is_whole or _replays(deal)):
                    results.add(deal.scores)
                    yield deal

    def _fill(self, hands: list[int], free: int) -> bool:
        """Complete the hands with cards that the rules allow there, if there are enough."""
        position = self.position
        held = holdings(View(position, None, Hand(position.rules, 0)))
        for seat, (sure, _) in enumerate(held):
            hands[seat] |= sure & free
            free &= ~sure
        # The lowest cards suit every ceiling, and whoever is about to open needs the lowest of all.
        opener = position.turn if position.must_open and not position.is_exchanging else None
        if opener is not None and hands[opener].bit_count() < position.counts[opener]:
            hands[opener] |= free & -free
            free &= free - 1
        for seat in sorted(range(len(hands)), key=lambda seat: held[seat].possible):
            needed = position.counts[seat] - hands[seat].bit_count()
            drawn = sum(1 << card for card in bits(held[seat].possible & free)[: max(needed, 0)])
            hands[seat] |= drawn
            free &= ~drawn
        return tuple(hand.bit_count() for hand in hands) == position.counts

    def unwritten(self, deal: Deal) -> frozenset[Card]:
        """The deal's cards that no Hand line gave."""
        if self.is_whole:
            return frozenset()
        dealt = self._ranking.mask([card for hand in deal.dealt for card in hand])
        return frozenset(self._ranking.cards(dealt & ~self._written))


def _replays(deal: Deal) -> bool:
    """Whether every move was legal for the whole hands, as a later move may show it was not."""
    try:
        return deal.at(len(deal.history)) == deal
    except legality.IllegalMove:
        return False
