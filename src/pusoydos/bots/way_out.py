"""A sure way out: a run of plays that empties the hand, whatever the other seats hold."""

from collections.abc import Iterable
from functools import cache

from pusoydos.rules.moves import Move, Play
from pusoydos.rules.view import View
from pusoydos.sim.kernel.plays import FIVE, PAIR, SINGLE, TRIPLE, best_strength
from pusoydos.sim.kernel.ruleset import ruleset

_SHAPES = {1: SINGLE, 2: PAIR, 3: TRIPLE, 5: FIVE}
Run = tuple[Play, ...]


def sure_way_out(view: View, first: Move | None = None) -> Run | None:
    """A run for the seat on turn in which nobody can answer any play but the last, or None.

    It begins with a legal play, be that a lead or an answer: with `first`, if that is given.
    """
    hand = view.rules.ranking.mask(view.hand)
    openers = [m for m in view.legal_moves() if isinstance(m, Play) and first in (None, m)]
    if openers and openers[-1].mask == hand:
        return (openers[-1],)
    # Under `pass_locks` an answer need only be safe from the seats still in the trick.
    openers = _unanswerable(view, openers, view.passed if view.rules.pass_locks else ())
    if not openers:
        return None
    safe = _unanswerable(view, view.plays, ())
    by_lowest_card: dict[int, list[Play]] = {}
    for play in reversed(view.plays):
        by_lowest_card.setdefault(play.mask & -play.mask, []).append(play)
    safe_masks = {play.mask for play in safe}

    @cache
    def finish(cards: int, may_risk_one: bool) -> Run | None:
        """Plays of exactly these cards. If one of them can be answered, it comes last."""
        if not cards:
            return ()
        for play in by_lowest_card[cards & -cards]:
            is_safe = play.mask in safe_masks
            if not play.mask & ~cards and (is_safe or may_risk_one):
                rest = finish(cards ^ play.mask, may_risk_one and is_safe)
                if rest is not None:
                    return (play, *rest) if is_safe else (*rest, play)
        return None

    for opener in sorted(openers, key=lambda play: -len(play.cards)):
        if (rest := finish(hand ^ opener.mask, True)) is not None:
            return (opener, *rest)
    return None


def _unanswerable(view: View, plays: Iterable[Play], sitting_out: tuple[int, ...]) -> list[Play]:
    """The plays that no unseen cards beat, or that no rival has enough cards to answer."""
    rules, unseen = ruleset(view.rules), view.rules.ranking.mask(view.unseen)
    ignored = (view.seat, *sitting_out)
    most = max((n for seat, n in enumerate(view.counts) if seat not in ignored), default=0)
    ceilings = {
        size: best_strength(rules, unseen, shape) if size <= most else -1
        for size, shape in _SHAPES.items()
    }
    return [play for play in plays if play.strength >= ceilings[len(play.cards)]]
