"""Which moves are legal. The rule is `limits_on`, and whatever picks or lists a move asks it."""

from typing import NamedTuple

from pusoydos.sim.kernel.answers import NEVER, least_answer
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.listing import list_shape
from pusoydos.sim.kernel.plays import (
    PASS,
    SHAPES,
    shape_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State
from pusoydos.sim.kernel.structs import Ints

_WIDTH = NEVER.bit_length()


class Limits(NamedTuple):
    """What a turn asks of a move."""

    strengths: int
    """What `least` reads: a number for each shape, packed, since indexing a tuple branches."""
    required: int
    """The cards that a play must include."""
    may_pass: bool


@inlined
def limits_on(state: State) -> Limits:
    """The limits on the seat on turn, in a deal that is not over."""
    to_beat = state.to_beat
    if to_beat == PASS:
        return Limits(0, state.required, False)
    strengths = 0
    for shape in range(SHAPES):
        strengths |= least_answer(to_beat, shape) << _WIDTH * shape
    return Limits(strengths, 0, True)


@inlined
def least(limits: Limits, shape: int) -> int:
    """The least strength that a play of this shape may have: `NEVER` if the shape is barred."""
    return limits.strengths >> _WIDTH * shape & (1 << _WIDTH) - 1


@inlined
def has_required(limits: Limits, play: int) -> bool:
    return play & limits.required == limits.required


@inlined
def allows(limits: Limits, play: int) -> bool:
    """Whether a play from the mover's hand is legal."""
    return (strength_of(play) >= least(limits, shape_of(play))) & has_required(limits, play)


@primitive
def legal_moves(rules: RuleSet, state: State, out: Ints) -> int:
    """Write the moves of the seat on turn, fewest cards first and any pass last, and count them."""
    if state.over:
        return 0
    limits, count = limits_on(state), 0
    for shape in range(SHAPES):
        if least(limits, shape) != NEVER:
            for index in range(
                count, list_shape(rules, shape, state.hands[state.turn], out, count)
            ):
                out[count] = out[index]
                count += allows(limits, out[index])
    if limits.may_pass:
        out[count] = PASS
    return count + limits.may_pass
