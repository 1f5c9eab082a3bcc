"""The twin of `bots/way_out.py`: the first play of a run that nobody can answer until its last."""

from typing import Annotated

from pusoydos.sim.device.hand import Plays, add
from pusoydos.sim.kernel.answers import best_strength, least_answer
from pusoydos.sim.kernel.bits import TWOS, highest, popcount
from pusoydos.sim.kernel.hidden import may_hold
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import PASS, SHAPES, SINGLE, cards_of, shape_of
from pusoydos.sim.kernel.ruleset import MOST_CARDS, RuleSet
from pusoydos.sim.kernel.state import State
from pusoydos.sim.kernel.structs import Ints

_SLOTS = 4093


class WayOut:
    openers: Plays
    """The legal plays that nobody can answer in this trick, the longest first."""
    safe: Plays
    """Those that nobody can answer in any trick."""
    left: Annotated[Ints, MOST_CARDS + 1]
    tried: Annotated[Ints, MOST_CARDS + 1]
    """At each step of a split: the cards that remain, and how many safe plays have been tried."""
    hopeless: Annotated[Ints, _SLOTS]
    """Some sets of cards that cannot be split, each with its lowest single above bit 52."""


@primitive
def _could_answer(rules: RuleSet, state: State, sitting_out: int, play: int) -> bool:
    for seat in range(rules.players):
        if seat != state.turn and not sitting_out >> seat & 1:
            cards = may_hold(state, seat)
            for shape in range(min(SHAPES, popcount(state.hands[seat]))):
                if best_strength(rules, cards, shape) >= least_answer(rules, play, shape):
                    return True
    return False


@primitive
def _splits_safely(way: WayOut, cards: int, lowest_single: int) -> bool:
    depth, way.left[0], way.tried[0] = 0, cards, 0
    while depth >= 0 and way.left[depth]:
        left, index = way.left[depth], way.tried[depth]
        key = lowest_single << 52 | left
        if index == way.safe.count or (not index and way.hopeless[key % _SLOTS] == key):
            way.hopeless[key % _SLOTS] = key
            depth -= 1
            continue
        play, way.tried[depth] = way.safe.plays[index], index + 1
        is_allowed = shape_of(play) != SINGLE or cards_of(play) >> lowest_single != 0
        if play & left & -left and not cards_of(play) & ~left and is_allowed:
            depth += 1
            way.left[depth], way.tried[depth] = left & ~play, 0
    return depth >= 0


@primitive
def _next_holds_one(rules: RuleSet, state: State) -> bool:
    seat = (state.turn + 1) % rules.players
    while not state.hands[seat]:
        seat = (seat + 1) % rules.players
    return popcount(state.hands[seat]) == 1


@primitive
def _ends(rules: RuleSet, state: State, held: Plays, way: WayOut, rest: int, doubles: int) -> bool:
    """Whether these cards make safe plays and then a last one, which doubles the pay so often."""
    highest_first = rules.last_card and _next_holds_one(rules, state)
    for last in held.plays[: held.count]:
        kept = cards_of(last)
        if not kept & ~rest and rules.twos_finish * popcount(kept & TWOS) == doubles:
            # Under the last-card rule, no single can go while a higher card waits for the end.
            lowest_single = highest(kept) + 1 if highest_first else 0
            if _splits_safely(way, rest ^ kept, lowest_single):
                return True
    return not doubles and _splits_safely(way, rest, 0)


@primitive
def sure_way_out(rules: RuleSet, state: State, held: Plays, legal: Plays, way: WayOut) -> int:
    """The run's first play, or `PASS` if there is no run."""
    hand = state.hands[state.turn]
    if state.giving or not legal.count:
        return PASS
    if cards_of(legal.plays[legal.count - 1]) == hand:
        return int(legal.plays[legal.count - 1])
    way.openers.count = way.safe.count = 0
    locked_out = state.passed if rules.pass_locks else 0
    for shape in range(SHAPES - 1, -1, -1):
        for play in legal.plays[: legal.count]:
            if shape_of(play) == shape and not _could_answer(rules, state, locked_out, play):
                add(way.openers, play)
    for play in held.plays[: held.count]:
        if not _could_answer(rules, state, 0, play):
            add(way.safe, play)
    for slot in range(_SLOTS):
        way.hopeless[slot] = 0
    for doubles in range(rules.twos_finish * popcount(hand & TWOS), -1, -1):
        for opener in way.openers.plays[: way.openers.count]:
            if _ends(rules, state, held, way, hand & ~opener, doubles):
                return int(opener)
    return PASS
