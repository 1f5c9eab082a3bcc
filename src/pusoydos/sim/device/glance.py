"""The twin of `split_at_a_glance` in `rules/splitting.py`, which is how `medium` sorts its hand."""

from typing import Annotated

from pusoydos.rules.splitting import MAX_FIVES
from pusoydos.sim.device.hand import Plays, add
from pusoydos.sim.kernel.bits import TWOS, lowest, popcount, ranks_of, ranks_with, whole_rank
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import FIVE, PASS, cards_of, is_bomb, shape_of
from pusoydos.sim.kernel.ruleset import MOST_CARDS, RuleSet
from pusoydos.sim.kernel.structs import Ints


class Glance:
    fives: Plays
    """Those that are tried, after a pass, which stands for none."""
    last_bomb: int
    """The strongest that counts as one."""
    count: int
    groups: Annotated[Ints, MOST_CARDS]


@primitive
def _choose_fives(rules: RuleSet, hand: int, held: Plays, glance: Glance) -> None:
    fives, found, seen, bombs = glance.fives, 0, 0, 0
    fives.count = glance.last_bomb = 0
    add(fives, PASS)
    for play in held.plays[: held.count]:
        found += shape_of(play) == FIVE and not cards_of(play) & ~hand
    for play in held.plays[: held.count]:
        if shape_of(play) == FIVE and not cards_of(play) & ~hand:
            if seen % (found // MAX_FIVES + 1) == 0:
                add(fives, play)
            seen += 1
    for play in held.plays[: held.count]:
        if is_bomb(rules, play) and not cards_of(play) & ~hand and bombs < MAX_FIVES:
            add(fives, play)
            glance.last_bomb, bombs = play, bombs + 1


@primitive
def _cost(rules: RuleSet, hand: int, glance: Glance, first: int, second: int) -> int:
    rest = hand & ~first & ~second
    to_go = popcount(ranks_of(rest & ~TWOS))
    for five in (first, second):
        to_go += (five != PASS) - 2 * (is_bomb(rules, five) and five <= glance.last_bomb)
    if not rules.triples:
        to_go += popcount(ranks_with(rest & ~TWOS, 3))
    return (to_go << 52) - rest


@primitive
def _keep(glance: Glance, group: int) -> None:
    if group:
        glance.groups[glance.count] = group
        glance.count += 1


@primitive
def split_at_a_glance(rules: RuleSet, hand: int, held: Plays, glance: Glance) -> None:
    """Group these cards, which may be only some of those that make the plays."""
    _choose_fives(rules, hand, held, glance)
    fives = glance.fives.plays[: glance.fives.count]
    first, second, least = PASS, PASS, _cost(rules, hand, glance, PASS, PASS)
    for one in range(len(fives)):
        for other in range(one):
            cost = _cost(rules, hand, glance, fives[one], fives[other])
            if cost < least and not cards_of(fives[one] & fives[other]):
                first, second, least = fives[one], fives[other], cost
    glance.count, rest = 0, hand & ~first & ~second
    _keep(glance, cards_of(first))
    _keep(glance, cards_of(second))
    while rest:
        group = rest & whole_rank(lowest(rest))
        odd_one = group & -group if popcount(group) == 3 and not rules.triples else 0
        _keep(glance, odd_one)
        _keep(glance, group ^ odd_one)
        rest ^= group
