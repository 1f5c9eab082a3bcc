"""The mover's plays in the order of `rules`, by which the scripted bots settle ties."""

from typing import Annotated

from pusoydos.sim.kernel.answers import NEVER
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import allows, lead_limits, least, limits_on, list_allowed
from pusoydos.sim.kernel.listing import MAX_MOVES
from pusoydos.sim.kernel.plays import SHAPES
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State
from pusoydos.sim.kernel.structs import Ints


class Plays:
    count: int
    plays: Annotated[Ints, MAX_MOVES]


@primitive
def add(found: Plays, play: int) -> None:
    found.plays[found.count] = play
    found.count += 1


@primitive
def sort_plays(plays: Ints) -> None:
    """By size, then weakest first, then lowest cards first."""
    for index in range(1, len(plays)):
        play, place = plays[index], index
        while place and plays[place - 1] > play:
            plays[place] = plays[place - 1]
            place -= 1
        plays[place] = play


@primitive
def list_in_order(rules: RuleSet, state: State, held: Plays, legal: Plays) -> None:
    """All the plays in the mover's hand, and those that are legal now."""
    lead, plays, count = lead_limits(rules, 0), held.plays[:], 0
    for shape in range(SHAPES):
        if least(lead, shape) != NEVER:
            count = list_allowed(rules, lead, shape, state.hands[state.turn], plays, count)
    sort_plays(plays[:count])
    limits, held.count, legal.count = limits_on(rules, state), count, 0
    for play in plays[:count]:
        if allows(limits, play):
            add(legal, play)
