"""A club player's rules of thumb, with no search. It counts cards only to finish."""

from collections.abc import Sequence

from pusoydos.bots.turn import choices
from pusoydos.bots.way_out import sure_way_out
from pusoydos.rules.moves import PASS, Move, Play
from pusoydos.rules.ranking import TWOS
from pusoydos.rules.splitting import split_at_a_glance
from pusoydos.rules.view import View

NEARLY_OUT = 2
"""A rival with this many cards or fewer is blocked, even at the cost of a combination."""
ENDGAME = 3
"""Twos are kept until the plan has this many plays or fewer, or a rival this many cards."""


class MediumBot:
    """Splits its hand into few plays, keeps its twos and combinations, and blocks."""

    def __init__(self, seed: int | None = None) -> None:
        """Every level takes a seed; this one leaves nothing to chance."""

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        if run := sure_way_out(view, moves):
            return run[0]
        return by_rules_of_thumb(view, moves)


def by_rules_of_thumb(view: View, moves: Sequence[Move]) -> Move:
    """One of the view's legal moves, chosen with no thought for which cards have gone."""
    plays = [move for move in moves if isinstance(move, Play)]
    if not plays:
        return PASS
    if len(plays[-1].cards) == len(view.hand):
        return plays[-1]
    plan = split_at_a_glance(view.hand_mask, view.plays)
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
