"""Where the unseen cards can be, going by what the rules have shown everyone.

A player's choices prove nothing, since anyone may pass. These things do:

- Nobody holds a card below the one that had to open.
- An exchanged card stays where it went, and the loser was dealt nothing above the one they gave.
- Whoever is dealt the spare card has the deck's lowest: it is the spare, or the lowest of the rest.
- Under the last-card rule, a single is its player's highest, and a pass means nothing higher.
- Twos that are charged for are shown at the end.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pusoydos.rules.cards import DECK
from pusoydos.rules.legality import guards_last_card
from pusoydos.rules.position import Position
from pusoydos.rules.ranking import TWOS, bits
from pusoydos.rules.view import View

_LOWEST_CARD = 1
_MOST_REDEALS = 10_000
"""A true view needs a few dozen tries at the worst."""


class Holding(NamedTuple):
    """One seat's cards, as bit sets."""

    sure: int
    """Cards that it is known to hold."""
    possible: int
    """Where the rest of its cards come from. Of two seats' sets, one includes the other."""


def opening_card(view: View) -> int:
    """The bit of the lowest card that anyone may hold, as far as this seat knows."""
    if view.leader is not None or view.is_exchanging:
        return _LOWEST_CARD
    if history := view.trick_history:
        opening = history[0].move.mask
    else:
        opening = view.hand_mask if view.seat == view.turn else _LOWEST_CARD
    return opening & -opening


def holdings(view: View) -> list[Holding]:
    """What each seat holds or may hold, by seat."""
    unseen, seats = view.unseen_mask, range(len(view.counts))
    free = unseen & -opening_card(view)
    sure, below = [0 for _ in seats], [free for _ in seats]
    for seat, cards in shown_cards(view):
        sure[seat] |= cards & unseen
        free &= ~cards
    for seat, card in ceilings(view):
        below[seat] &= card - 1
    if view.position.twos_shown:
        free &= ~TWOS
    return [
        Holding(view.hand_mask, 0)
        if seat == view.seat
        else Holding(sure[seat], below[seat] & free * (count > sure[seat].bit_count()))
        for seat, count in enumerate(view.counts)
    ]


def shown_cards(view: View) -> Iterator[tuple[int, int]]:
    """Seats, each with cards that it holds unless it has played them."""
    mask, returned = view.rules.ranking.mask, 0
    if view.exchange:
        loser, winner, given, back = view.exchange
        returned = mask([back] if back else [])
        yield winner, mask([given]) & ~returned
        yield loser, returned
    # Otherwise the lowest card opens, which says as much.
    if view.rules.deals_spare_card and (view.leader is not None or view.is_exchanging):
        dealt = list(_before_tricks(view).counts)
        if view.exchange and view.is_exchanging:
            dealt[loser], dealt[winner] = dealt[loser] + 1, dealt[winner] - 1
        seat = dealt.index(max(dealt))
        if sum(dealt) == len(DECK) and seat != view.seat and view.counts[seat]:
            yield seat, _LOWEST_CARD & ~returned & ~view.hand_mask
    yield from enumerate(view.position.twos_shown)


def ceilings(view: View) -> Iterator[tuple[int, int]]:
    """Seats, each with a card above all that it holds but has not shown."""
    if view.exchange:
        yield view.exchange.loser, view.rules.ranking.mask([view.exchange.given])
    if view.rules.last_card and min(view.counts) <= 1:
        position = _before_tricks(view)
        for seat, move, _ in view.trick_history:
            if len(move.cards) <= 1 and guards_last_card(position):
                yield seat, (move if move.cards else position.to_beat or move).mask
            position = position.after(move)


def _before_tricks(view: View) -> Position:
    if view.position.start:
        return view.position.start
    history, counts = view.trick_history, list(view.counts)
    for seat, move, _ in history:
        counts[seat] += len(move.cards)
    opener = history[0].seat if history else view.turn
    start = Position(view.rules, tuple(counts), opener, view.leader, exchange=view.exchange)
    return start._replace(history=view.history[: len(view.history) - len(history)])


def redeal(view: View, rng: Random) -> list[int]:
    """Every seat's hand as a bit set, drawn evenly from all that fit the view."""
    held = holdings(view)
    # The seat with the least choice draws first, so no other takes the cards that it needs.
    order = sorted(range(len(held)), key=lambda seat: held[seat].possible)
    opener = held[view.turn] if view.position.must_open else None
    allowed = -(opener.sure & -opener.sure) if opener and not opener.possible else -1
    for _ in range(_MOST_REDEALS):
        hands, left = [holding.sure for holding in held], allowed
        for seat in order:
            needed = view.counts[seat] - hands[seat].bit_count()
            drawn = sum(1 << card for card in rng.sample(bits(held[seat].possible & left), needed))
            hands[seat] |= drawn
            left &= ~drawn
        dealt = sum(hands)
        if not opener or hands[view.turn] & dealt & -dealt:
            return hands
    raise ValueError("no deal fits this view")
