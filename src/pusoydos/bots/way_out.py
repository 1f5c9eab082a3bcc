"""A sure way out: a run of plays that empties the hand, whatever the other seats hold."""

from collections.abc import Sequence
from functools import cache

from pusoydos.rules.moves import Move, Play
from pusoydos.rules.position import next_count
from pusoydos.rules.scoring import finishing_doubles
from pusoydos.rules.splitting import Split, Splitter
from pusoydos.rules.unseen import Rivals
from pusoydos.rules.view import View


def sure_way_out(view: View, moves: Sequence[Move]) -> Split | None:
    """A run for the seat on turn in which nobody can answer any play but the last, or None.

    It begins with one of these legal moves, be that a lead or an answer: the longest that will do.
    Where finishing on twos pays, it ends on as many as it can.
    """
    if view.is_exchanging:
        return None
    hand, rules = view.hand_mask, view.rules
    plays = [move for move in moves if isinstance(move, Play)]
    if whole_hand := [play for play in plays if play.mask == hand]:
        return tuple(whole_hand)
    rivals = Rivals(view)
    openers = [play for play in plays if not rivals.could_answer(play)]
    if not openers:
        return None
    openers.sort(key=lambda play: -len(play.cards))
    safe = [play for play in view.plays if not rivals.could_answer(play, in_a_later_trick=True)]
    highest_first = rules.last_card and next_count(view.counts, view.turn) == 1

    @cache
    def splitter(lowest_single: int) -> Splitter:
        return Splitter(p for p in safe if len(p.cards) > 1 or p.mask >> lowest_single)

    def run(opener: Play, last: Play | None) -> Split | None:
        kept = last.mask if last else 0
        if opener.mask & kept:
            return None
        # Under the last-card rule, no single can go while a higher card waits for the end.
        between = splitter(kept.bit_length() * highest_first).fewest(hand ^ opener.mask ^ kept)
        if between is None:
            return None
        if highest_first:
            between = tuple(sorted(between, key=lambda p: (len(p.cards) == 1, -p.mask)))
        return opener, *between, *([last] if last else [])

    endings: dict[int, list[Play | None]] = {0: [None]}
    for last in reversed(view.plays):
        endings.setdefault(finishing_doubles(rules, last.mask), []).append(last)
    runs = (
        run(opener, last)
        for doubles in sorted(endings, reverse=True)
        for opener in openers
        for last in endings[doubles]
    )
    return next(filter(None, runs), None)
