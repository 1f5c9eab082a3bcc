"""Reading any cards as a move, and saying why the turn refuses them."""

from pusoydos.rules.legality import Refusal
from pusoydos.sim.kernel.answers import NEVER, answers, has_bomb, yields_to_bomb
from pusoydos.sim.kernel.bits import popcount, top_card
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import (
    allows,
    has_required,
    lead_limits,
    least,
    limits_of_trick,
    limits_on,
)
from pusoydos.sim.kernel.listing import list_shape
from pusoydos.sim.kernel.plays import FIVE, PASS, SHAPES, SINGLE, group_play, shape_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State, guards_last_card
from pusoydos.sim.kernel.structs import Ints

REFUSALS = (None, *Refusal)
(
    ALLOWED,
    DEAL_OVER,
    MUST_GIVE_BACK,
    MUST_LEAD,
    NOT_IN_HAND,
    NOT_A_PLAY,
    MUST_INCLUDE,
    WRONG_SIZE,
    TOO_LOW,
    MUST_PLAY_HIGHEST,
) = range(len(REFUSALS))


@primitive
def has_shape(rules: RuleSet, shape: int) -> bool:
    return SINGLE <= shape < SHAPES and least(lead_limits(rules, 0), shape) != NEVER


@primitive
def play_of(rules: RuleSet, cards: int, spare: Ints) -> int:
    """The play that exactly these cards make, or `PASS`. It may overwrite `spare[0]`."""
    shape = popcount(cards) - 1
    if has_shape(rules, shape) and list_shape(rules, shape, cards, spare, 0):
        return int(spare[0])
    return PASS


@primitive
def refusal(rules: RuleSet, state: State, cards: int, play: int) -> int:
    """Why these cards, which make this play, are refused. No cards are a pass."""
    if state.over:
        return DEAL_OVER
    if state.giving and popcount(cards) != 1:
        return MUST_GIVE_BACK
    if cards & ~state.hands[state.turn]:
        return NOT_IN_HAND
    if cards and play == PASS:
        return NOT_A_PLAY
    return _refusal_of_move(rules, state, play)


@primitive
def _refusal_of_move(rules: RuleSet, state: State, move: int) -> int:
    limits, to_beat = limits_on(rules, state), state.to_beat
    if limits.may_pass if move == PASS else allows(limits, move):
        return ALLOWED
    if move == PASS:
        return MUST_PLAY_HIGHEST if to_beat else MUST_LEAD
    if not has_required(limits, move):
        return MUST_INCLUDE
    if to_beat and not answers(rules, move, to_beat):
        return TOO_LOW if shape_of(move) == shape_of(to_beat) else WRONG_SIZE
    return MUST_PLAY_HIGHEST


@primitive
def forced_single(rules: RuleSet, state: State) -> int:
    """The only single that the last-card rule leaves the seat on turn; or 0."""
    card = top_card(state.hands[state.turn])
    binds = guards_last_card(rules, state) and allows(limits_on(rules, state), group_play(card))
    return card if binds else 0


@primitive
def asks_for(rules: RuleSet, state: State, shape: int) -> bool:
    """Whether the turn asks for plays of a shape. It asks for a bomb only of a hand with one."""
    if state.giving:
        return shape == SINGLE
    if shape == FIVE and state.to_beat and yields_to_bomb(rules, state.to_beat):
        return has_bomb(rules, state.hands[state.turn])
    return least(limits_of_trick(rules, state), shape) != NEVER
