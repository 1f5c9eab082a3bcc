"""A sure way out: a run of plays that empties the hand, whatever the other seats hold."""

from collections.abc import Sequence

from pusoydos.rules.moves import Move, Play
from pusoydos.rules.splitting import Split, Splitter
from pusoydos.rules.unseen import Rivals
from pusoydos.rules.view import View


def sure_way_out(view: View, moves: Sequence[Move]) -> Split | None:
    """A run for the seat on turn in which nobody can answer any play but the last, or None.

    It begins with one of these legal moves, be that a lead or an answer: the longest that will do.
    """
    hand = view.hand_mask
    plays = [move for move in moves if isinstance(move, Play)]
    if whole_hand := [play for play in plays if play.mask == hand]:
        return tuple(whole_hand)
    rivals = Rivals(view)
    openers = [play for play in plays if not rivals.could_answer(play)]
    if not openers:
        return None
    safe = Splitter(p for p in view.plays if not rivals.could_answer(p, in_a_later_trick=True))
    for opener in sorted(openers, key=lambda play: -len(play.cards)):
        rest = hand ^ opener.mask
        if (run := safe.fewest(rest)) is not None:
            return (opener, *run)
        for last in reversed(view.plays):
            if not last.mask & ~rest and (run := safe.fewest(rest ^ last.mask)) is not None:
                return (opener, *run, last)
    return None
