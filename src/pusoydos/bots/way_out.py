"""A sure way out: a run of plays that empties the hand, whatever the other seats hold."""

from collections.abc import Sequence
from functools import cached_property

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
    return WaysOut(view).starting_with(moves)


class WaysOut:
    """The search behind `sure_way_out`, kept for asking about one move after another."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._highest_first = view.rules.last_card and next_count(view.counts, view.turn) == 1
        self._splitters: dict[int, Splitter] = {}

    def starting_with(self, moves: Sequence[Move]) -> Split | None:
        if self._view.is_exchanging:
            return None
        plays = [move for move in moves if isinstance(move, Play)]
        if whole_hand := [play for play in plays if play.mask == self._view.hand_mask]:
            return tuple(whole_hand)
        openers = [play for play in plays if not self._rivals.could_answer(play)]
        if not openers:
            return None
        openers.sort(key=lambda play: -len(play.cards))
        runs = (
            self._run(opener, last)
            for endings in self._endings
            for opener in openers
            for last in endings
            if last is None or not last.mask & opener.mask
        )
        return next(filter(None, runs), None)

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals(self._view)

    @cached_property
    def _safe(self) -> list[Play]:
        could_answer = self._rivals.could_answer
        return [play for play in self._view.plays if not could_answer(play, in_a_later_trick=True)]

    @cached_property
    def _endings(self) -> list[list[Play | None]]:
        """The plays that could come last, grouped by pay, the best first. None is any safe one."""
        endings: dict[int, list[Play | None]] = {0: [None]}
        for last in reversed(self._view.plays):
            endings.setdefault(finishing_doubles(self._view.rules, last.mask), []).append(last)
        return [endings[doubles] for doubles in sorted(endings, reverse=True)]

    def _run(self, opener: Play, last: Play | None) -> Split | None:
        kept = last.mask if last else 0
        # Under the last-card rule, no single can go while a higher card waits for the end.
        lowest_single = kept.bit_length() if self._highest_first else 0
        if lowest_single not in self._splitters:
            allowed = (p for p in self._safe if len(p.cards) > 1 or p.mask >> lowest_single)
            self._splitters[lowest_single] = Splitter(allowed)
        between = self._splitters[lowest_single].fewest(self._view.hand_mask ^ opener.mask ^ kept)
        if between is None:
            return None
        if self._highest_first:
            between = tuple(sorted(between, key=lambda p: (len(p.cards) == 1, -p.mask)))
        return opener, *between, *([last] if last else [])
