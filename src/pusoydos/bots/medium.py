"""A club player's rules of thumb, with no search. It counts cards only to finish."""

from collections.abc import Sequence

from pusoydos.bots.giving import card_to_give
from pusoydos.bots.turn import choices
from pusoydos.bots.way_out import sure_way_out
from pusoydos.rules.moves import PASS, Kind, Move, Play
from pusoydos.rules.ranking import TWOS
from pusoydos.rules.splitting import split_at_a_glance
from pusoydos.rules.view import View

NEARLY_OUT = 2
"""A rival with this many cards or fewer is blocked, even at the cost of a combination."""
ENDGAME = 3
"""Twos and bombs are kept until the plan has this many plays, or a rival this many cards."""
COSTLY_TWOS = 5
"""Where twos left in the hand cost double, they go first once a rival has this many cards."""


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
    if view.is_exchanging:
        return card_to_give(view)
    plays = [move for move in moves if isinstance(move, Play)]
    if not plays:
        return PASS
    if len(plays[-1].cards) == len(view.hand):
        return plays[-1]
    plan = split_at_a_glance(view.rules, view.hand_mask, view.plays)
    planned = [play for play in plays if play.mask in plan or _joins_two_pairs(play, plan)]
    fewest = min(held for seat, held in enumerate(view.counts) if held and seat != view.seat)
    if view.rules.twos_left and fewest <= COSTLY_TWOS and (shed := _shed_twos(plays, planned)):
        return shed
    is_endgame = min(len(plan), fewest) <= ENDGAME
    bombs = [play for play in planned if play.is_bomb]
    if view.to_beat is None:
        others = [play for play in planned if not play.is_bomb]
        return _lead((planned if is_endgame else others or planned) or plays, fewest)
    if view.to_beat.yields_to_bomb and view.to_beat.mask & TWOS and bombs:
        return bombs[0]
    answers = [play for play in plays if not play.is_bomb]
    planned = [play for play in planned if not play.is_bomb]
    answer = _answer(answers, planned, is_endgame, fewest) if answers else PASS
    if answer is PASS and is_endgame:
        last_resort = [play for play in plays if play.is_bomb and fewest <= NEARLY_OUT]
        return next(iter(bombs or last_resort), PASS)
    return answer


def _joins_two_pairs(play: Play, plan: set[int]) -> bool:
    return play.kind is Kind.TWO_PAIR and sum(g for g in plan if not g & ~play.mask) == play.mask


def _shed_twos(plays: Sequence[Play], planned: Sequence[Play]) -> Play | None:
    """The play that gets rid of the most twos, and breaks up nothing else."""
    whole = [p for p in plays if p.mask & TWOS and (p in planned or not p.mask & ~TWOS)]
    return max(whole, key=lambda play: (play.mask & TWOS).bit_count(), default=None)


def _lead(plays: Sequence[Play], fewest: int) -> Play:
    # A rival with one card can go out only on a single: lead any other size, or else lead high.
    safe = [play for play in plays if len(play.cards) > 1 or fewest > 1]
    if not safe:
        return plays[-1]
    return min(safe, key=lambda play: (-len(play.cards), play.mask & -play.mask))


def _answer(plays: Sequence[Play], planned: Sequence[Play], is_endgame: bool, fewest: int) -> Move:
    if fewest == len(plays[0].cards) == 1:
        return plays[-1]
    if fewest <= NEARLY_OUT:
        return (planned or plays)[0]
    for play in plays:
        # Twos win tricks alone, so a pair of them is no combination worth keeping whole.
        if play.mask & ~TWOS == 0:
            if is_endgame:
                return play
        elif play in planned:
            return play
    return PASS
