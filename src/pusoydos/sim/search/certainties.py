"""What exact search can say of a seat's moves: that one must win, or that another is better."""

from typing import Annotated

from pusoydos.sim.kernel.bits import TWOS, popcount
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import size_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State
from pusoydos.sim.kernel.structs import Ints
from pusoydos.sim.search.layouts import FEW_LAYOUTS, count_layouts, lay_out
from pusoydos.sim.search.minimax import (
    OPEN_HANDS,
    PROOF,
    ROUGH_PROOF,
    RUN,
    UNKNOWN,
    Minimax,
    begin,
    bound,
    worth_of,
)

NONE = -1
_POSITIONS_A_MOVE = (1000, 15_000)
"""Every move has a short search before any has a long one."""
_POSITIONS_A_PROOF, _POSITIONS_A_ROUGH_PROOF, _POSITIONS_AN_ENDGAME = 60_000, 12_000, 200_000


class Certainties:
    minimax: Minimax
    layout: State
    worths: Annotated[Ints, FEW_LAYOUTS]


@primitive
def _longest_run(rules: RuleSet, state: State, moves: Ints, minimax: Minimax) -> int:
    begin(minimax, state, RUN)
    minimax.positions_left = _POSITIONS_A_PROOF
    for goal in range(1 + rules.twos_finish * popcount(state.hands[state.turn] & TWOS), 0, -1):
        best = NONE
        for index in range(len(moves)):
            is_longer = best == NONE or size_of(moves[index]) > size_of(moves[best])
            if is_longer and bound(rules, minimax, state, moves[index], goal) >= goal:
                best = index
        if best != NONE:
            return best
    return NONE


@primitive
def _first_proved(rules: RuleSet, state: State, moves: Ints, minimax: Minimax, left: int) -> int:
    for most in _POSITIONS_A_MOVE:
        for index in range(len(moves)):
            minimax.positions_left = allowed = min(left, most)
            if bound(rules, minimax, state, moves[index], 1) >= 1:
                return index
            left -= allowed - minimax.positions_left
    return NONE


@primitive
def sure_win(rules: RuleSet, state: State, moves: Ints, certainties: Certainties) -> int:
    """The index of a move that goes out next whatever the others hold and do, or `NONE`.

    A run that nobody can answer comes first, and ends on as many twos as it can where they pay.
    """
    if state.giving:
        return NONE
    minimax = certainties.minimax
    found = _longest_run(rules, state, moves, minimax)
    for kind, positions in ((PROOF, _POSITIONS_A_PROOF), (ROUGH_PROOF, _POSITIONS_A_ROUGH_PROOF)):
        if found == NONE:
            begin(minimax, state, kind)
            found = _first_proved(rules, state, moves, minimax, positions)
    return found


@primitive
def _open_hands(rules: RuleSet, certainties: Certainties, number: int) -> None:
    lay_out(rules, certainties.layout, number)
    begin(certainties.minimax, certainties.layout, OPEN_HANDS)


@primitive
def _dominates(rules: RuleSet, certainties: Certainties, layouts: int, move: int) -> bool:
    """Whether the move is sure of the `worths` in every layout, and of more in some."""
    minimax, is_better = certainties.minimax, False
    for number in range(layouts):
        _open_hands(rules, certainties, number)
        worth = certainties.worths[number]
        if not is_better and bound(rules, minimax, certainties.layout, move, worth + 1) > worth:
            is_better = True
        elif bound(rules, minimax, certainties.layout, move, worth) < worth:
            return False
    return is_better


@primitive
def keep_dominating(
    rules: RuleSet, state: State, move: int, moves: Ints, scores: Ints, certainties: Certainties
) -> int:
    """Bring the moves that dominate this one to the front, with their scores, and count them.

    With open hands, they make sure of its stakes in every layout and of more in some. It finds
    none unless the layouts are few.
    """
    layouts, count = count_layouts(rules, state), 0
    if state.giving or layouts > FEW_LAYOUTS or len(moves) == 1:
        return 0
    certainties.layout, certainties.minimax.positions_left = state, _POSITIONS_AN_ENDGAME
    for number in range(layouts):
        _open_hands(rules, certainties, number)
        certainties.worths[number] = worth_of(rules, certainties.minimax, certainties.layout, move)
        if certainties.worths[number] == UNKNOWN:
            return 0
    for index in range(len(moves)):
        if moves[index] != move and _dominates(rules, certainties, layouts, moves[index]):
            moves[count], scores[count] = moves[index], scores[index]
            count += 1
    return count
