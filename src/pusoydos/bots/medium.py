"""A club player's rules of thumb, with no search and no card counting."""

from collections.abc import Sequence

from pusoydos.bots.turn import choices
from pusoydos.rules.cards import RANKS
from pusoydos.rules.moves import PASS, Move, Play
from pusoydos.rules.ranking import RANK_BITS, SUIT_BITS, bits
from pusoydos.rules.view import View

TWOS = RANK_BITS << 4 * RANKS.index("2")
NEARLY_OUT = 2
"""A rival with this many cards or fewer is blocked, even at the cost of a combination."""
ENDGAME = 3
"""Twos are kept until the plan has this many plays or fewer, or a rival this many cards."""
MAX_FIVES = 48
"""Five-card hands tried for a split. One long suit holds hundreds that differ only in filler."""


class MediumBot:
    """Splits its hand into few plays, keeps its twos and combinations, and blocks."""

    def __init__(self, seed: int | None = None) -> None:
        """Every level takes a seed; this one leaves nothing to chance."""

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        plays = [move for move in moves if isinstance(move, Play)]
        if len(plays[-1].cards) == len(view.hand):
            return plays[-1]
        plan = _split(view)
        planned = [play for play in plays if play.mask in plan]
        fewest = min(held for seat, held in enumerate(view.counts) if held and seat != view.seat)
        if view.to_beat is None:
            return _lead(planned or plays, fewest)
        return _answer(plays, planned, len(plan), fewest)


def _lead(plays: Sequence[Play], fewest: int) -> Play:
    # A rival with one card can go out only on a single: lead any other size, or else lead high.
    safe = [play for play in plays if len(play.cards) > 1 or fewest > 1]
    if not safe:
        return plays[-1]
    return min(safe, key=lambda play: (-len(play.cards), play.mask & -play.mask))


def _answer(plays: Sequence[Play], planned: Sequence[Play], steps: int, fewest: int) -> Move:
    if fewest == len(plays[0].cards) == 1:
        return plays[-1]
    if fewest <= NEARLY_OUT:
        return (planned or plays)[0]
    may_spend_twos = min(steps, fewest) <= ENDGAME
    for play in plays:
        # Twos win tricks alone, so a pair of them is no combination worth keeping whole.
        if play.mask & ~TWOS == 0:
            if may_spend_twos:
                return play
        elif play in planned:
            return play
    return PASS


def _split(view: View) -> set[int]:
    """The hand as few plays: up to two five-card hands, and the rest grouped by rank."""
    hand = view.rules.ranking.mask(view.hand)
    fives = [play.mask for play in view.plays if len(play.cards) == 5]
    fives = fives[:: len(fives) // MAX_FIVES + 1]
    options = [(0, 0), *[(five, 0) for five in fives]]
    options += [(a, b) for index, a in enumerate(fives) for b in fives[:index] if not a & b]

    def cost(option: tuple[int, int]) -> tuple[int, int]:
        first, second = option
        rest = hand ^ first ^ second
        return bool(first) + bool(second) + _ranks(rest & ~TWOS).bit_count(), -rest

    first, second = min(options, key=cost)
    rest = hand ^ first ^ second
    return {first, second, *[rest & RANK_BITS << rank for rank in bits(_ranks(rest))]} - {0}


def _ranks(cards: int) -> int:
    """One bit for each rank among the cards, at the place of that rank's lowest suit."""
    return (cards | cards >> 1 | cards >> 2 | cards >> 3) & SUIT_BITS
