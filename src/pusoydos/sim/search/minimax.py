"""Exact search: what one seat can make sure of, when all the others play against it.

A pass proves nothing about a hand, since anyone may pass. So unless the hands are open, each rival
may play any card that it could hold, and is limited only by its count.
"""

from typing import Annotated

from pusoydos.sim.kernel.answers import NEVER, best_strength
from pusoydos.sim.kernel.bits import DECK, TWOS, pick, popcount
from pusoydos.sim.kernel.hidden import may_hold
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import least, limits_of_trick, limits_on, list_allowed
from pusoydos.sim.kernel.listing import MAX_MOVES
from pusoydos.sim.kernel.plays import FOUR, PASS, SHAPES, cards_of, size_of
from pusoydos.sim.kernel.ruleset import MOST_CARDS, RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, State, apply_plainly, score
from pusoydos.sim.kernel.structs import BySeat, Ints

RUN, PROOF, OPEN_HANDS, ROUGH_PROOF = range(4)
"""The kinds of search. A run must go out with no rival playing a card, and a proof before any rival
does: they are worth 1, and 1 more for each doubling. With open hands, the worth is the stakes.
A rough proof lets rivals play a card again, and fails where one leads or plays five cards."""
UNKNOWN = -(1 << 30)
"""The answer of a search that ran out of positions."""
_ENDLESS = 1 << 29
_MAX_DEPTH, _MOVE_ROOM, _SLOT_BITS = 160, 3 * MAX_MOVES, 13
_MIXER = 0x5851F42D4C957F2D


class _Node:
    state: State
    key: int
    """What tells it from the other positions in which the same cards have gone."""
    first: int
    end: int
    """Its untried moves lie between these two in `Minimax.moves`."""
    best: int


class _Bounds:
    search: int
    gone: int
    key: int
    low: int
    high: int


class Minimax:
    kind: int
    seat: int
    cards: BySeat
    """The cards that each seat could play."""
    search: int
    """Counts the searches, so that `known` need never be cleared."""
    positions_left: int
    path: Annotated[list[_Node], _MAX_DEPTH]
    moves: Annotated[Ints, _MOVE_ROOM]
    known: Annotated[list[_Bounds], 1 << _SLOT_BITS]


@primitive
def begin(minimax: Minimax, state: State, kind: int) -> None:
    """Start to search for the seat on turn."""
    minimax.kind, minimax.seat = kind, state.turn
    minimax.search += 1
    for seat in range(MAX_SEATS):
        is_open = kind == OPEN_HANDS or seat == state.turn
        minimax.cards[seat] = state.hands[seat] if is_open else may_hold(state, seat)


@primitive
def _key(state: State) -> int:
    key = (state.to_beat >> 52) << 4 | state.passed
    for seat in range(MAX_SEATS):
        key = key << 5 | popcount(state.hands[seat])
    return (key << 2 | state.turn) << 3 | state.to_beat_by + 1


@primitive
def _slot(node: _Node) -> int:
    return (node.state.gone + node.key * _MIXER) * _MIXER >> 64 - _SLOT_BITS & (1 << _SLOT_BITS) - 1


@primitive
def _is_of(bounds: _Bounds, minimax: Minimax, node: _Node) -> bool:
    same = bounds.gone == node.state.gone and bounds.key == node.key
    return same and bounds.search == minimax.search


@primitive
def _remember(minimax: Minimax, node: _Node, goal: int) -> None:
    bounds = minimax.known[_slot(node)]
    if not _is_of(bounds, minimax, node):
        bounds.search, bounds.gone, bounds.key = minimax.search, node.state.gone, node.key
        bounds.low, bounds.high = -_ENDLESS, _ENDLESS
    if node.best >= goal:
        bounds.low = node.best
    else:
        bounds.high = node.best


@primitive
def _list_moves(rules: RuleSet, minimax: Minimax, node: _Node) -> bool:
    """The pass first and the longest plays last. False if a rival's play spoils the search."""
    state, moves = node.state, minimax.moves[:]
    cards = minimax.cards[state.turn] & ~state.gone
    is_open = minimax.kind == OPEN_HANDS or state.turn == minimax.seat
    is_rough = minimax.kind == ROUGH_PROOF
    if is_rough and not is_open and state.to_beat == PASS:
        return False
    limits = limits_on(rules, state) if is_open else limits_of_trick(rules, state)
    moves[node.first] = PASS
    node.end = node.first + limits.may_pass
    for shape in range(min(SHAPES, popcount(state.hands[state.turn]))):
        if least(limits, shape) == NEVER:
            continue
        too_many = shape > FOUR and (is_rough or popcount(cards) > MOST_CARDS)
        if is_open or not (minimax.kind == RUN or too_many):
            node.end = list_allowed(rules, limits, shape, cards, moves, node.end)
        elif best_strength(rules, cards, shape) >= least(limits, shape):
            return False
    return True


@primitive
def _enter(rules: RuleSet, minimax: Minimax, node: _Node, move: int, goal: int) -> bool:
    """Make a move in the node. Returns whether its worth is plain, and is now in `node.best`."""
    state, mover = node.state, node.state.turn
    if move & ~state.hands[mover] & DECK:
        # A hidden hand is only the right size.
        others = popcount(state.hands[mover]) - size_of(move)
        state.hands[mover] = cards_of(move) | pick((1 << others) - 1, DECK & ~move)
    apply_plainly(rules, state, move)
    if minimax.kind == ROUGH_PROOF and mover != minimax.seat:
        state.gone ^= cards_of(move)
    if minimax.kind != OPEN_HANDS and not state.hands[mover]:
        node.best = (mover == minimax.seat) * (1 + rules.twos_finish * popcount(move & TWOS))
        return True
    if state.over or not state.hands[minimax.seat]:
        node.best = score(rules, state, minimax.seat)
        return True
    node.key = _key(state)
    bounds = minimax.known[_slot(node)]
    if _is_of(bounds, minimax, node) and not bounds.low < goal <= bounds.high:
        node.best = bounds.low if bounds.low >= goal else bounds.high
        return True
    minimax.positions_left -= 1
    if not _list_moves(rules, minimax, node) or node.end == node.first:
        node.best = 0
        return True
    node.best = -_ENDLESS if state.turn == minimax.seat else _ENDLESS
    return False


@primitive
def bound(rules: RuleSet, minimax: Minimax, state: State, move: int, goal: int) -> int:
    """A bound on a move's worth: a lower one if it reaches the goal, and otherwise an upper one."""
    depth, node = 0, minimax.path[0]
    node.state, node.first = state, 0
    while minimax.positions_left > 0:
        is_settled = _enter(rules, minimax, node, move, goal)
        while is_settled:
            if not depth:
                return node.best
            worth, depth = node.best, depth - 1
            node = minimax.path[depth]
            is_own = node.state.turn == minimax.seat
            node.best = max(node.best, worth) if is_own else min(node.best, worth)
            is_settled = node.end == node.first or (node.best >= goal) == is_own
            if is_settled:
                _remember(minimax, node, goal)
        if depth + 1 == _MAX_DEPTH or node.end + MAX_MOVES > _MOVE_ROOM:
            break
        node.end -= 1
        move, depth = minimax.moves[node.end], depth + 1
        child = minimax.path[depth]
        child.state, child.first = node.state, node.end
        node = child
    return UNKNOWN


@primitive
def worth_of(rules: RuleSet, minimax: Minimax, state: State, move: int) -> int:
    """A move's exact worth, closed in on from both sides."""
    low, high, worth = -_ENDLESS, _ENDLESS, 0
    while low < high and worth != UNKNOWN:
        goal = worth + (worth == low)
        worth = bound(rules, minimax, state, move, goal)
        low, high = (worth, high) if worth >= goal else (low, worth)
    return worth
