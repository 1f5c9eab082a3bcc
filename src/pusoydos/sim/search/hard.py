"""Choosing a move by dealing out the unseen cards and playing each candidate on."""

import numpy as np

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.rules.view import View
from pusoydos.sim.kernel.bits import DECK, popcount
from pusoydos.sim.kernel.chance import RNG, Rng, random_bits, seed_stream
from pusoydos.sim.kernel.hidden import redeal, state_of_view
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.listing import move_buffer
from pusoydos.sim.kernel.plays import PASS
from pusoydos.sim.kernel.ruleset import RuleSet, ruleset
from pusoydos.sim.kernel.splits import MAX_FIVES, Splits, fewest_plays, list_splits, new_splits
from pusoydos.sim.kernel.state import State, apply, new_states, score
from pusoydos.sim.kernel.structs import Ints, Structs, layout
from pusoydos.sim.search.planner import play_to_plan
from pusoydos.sim.search.plans import PLANS, Plans, adopt, best_plan, plan_for

_MAX_CANDIDATES = 32
CANDIDATE_ROOM = _MAX_CANDIDATES + 2
_MAX_GIFTS, _GIFT_EFFORT = 5, 8
"""One card given back differs little from another, so few are tried, on that many times the
redeals. Otherwise luck would give away an ace."""
_STAGES = 4
"""After each stage the worse half of the candidates is dropped, until two are left."""


class Candidate:
    move: int
    merit: int
    """At first a guess; then the stakes that its playouts have taken."""
    strongest: int
    second: int
    third: int
    """The plan for the cards that the move leaves."""


_CANDIDATE = layout(Candidate)


@primitive
def _promote(candidates: Structs, place: int) -> None:
    """Move a candidate up past those of less merit. The array's last slot is spare."""
    candidates[-1] = candidates[place]
    while place and candidates[place - 1].merit < candidates[-1].merit:
        candidates[place] = candidates[place - 1]
        place -= 1
    candidates[place] = candidates[-1]


@primitive
def _shortlist(
    rules: RuleSet, state: State, candidates: Structs, moves: Ints, splits: Splits
) -> int:
    """A pass, and the plays that leave the hand in the fewest plays and the highest cards."""
    hand, count = state.hands[state.turn], 0
    # The first fives of a larger hand are often straights alone.
    list_splits(rules, hand, splits, MAX_FIVES, popcount(hand) > HAND_SIZE)
    for index in range(legal_moves(rules, state, moves)):
        move = candidates[count].move = moves[index]
        steps = 0 if move == PASS else fewest_plays(rules, splits, hand & ~move)
        candidates[count].merit = (hand & ~move) - (steps << 52)
        _promote(candidates, count)
        count = min(count + 1, _MAX_GIFTS if state.giving else _MAX_CANDIDATES)
    for index in range(count):
        candidate = candidates[index]
        plan = best_plan(rules, hand & ~candidate.move, splits)
        candidate.strongest, candidate.second, candidate.third = plan
        candidate.merit = 0
    return count


@primitive
def _try_each(
    rules: RuleSet, states: Structs, plans: Plans, candidates: Structs, count: int
) -> None:
    """Play each candidate on from `states[0]`, so that all of them meet the same hands."""
    seat = states[0].turn
    for index in range(count):
        candidate = candidates[index]
        states[1] = states[0]
        adopt(plans, seat, (candidate.strongest, candidate.second, candidate.third))
        apply(rules, states[1], candidate.move)
        play_to_plan(rules, states[1], plans)
        candidate.merit += score(rules, states[1], seat)


@primitive
def search(
    rules: RuleSet,
    states: Structs,
    plans: Plans,
    candidates: Structs,
    moves: Ints,
    splits: Splits,
    rng: Rng,
    seed: int,
    redeals: int,
) -> int:
    state = states[0]
    count = _shortlist(rules, state, candidates, moves, splits)
    redeals *= _GIFT_EFFORT if state.giving else 1
    for stage in range(_STAGES):
        for sample in range(stage, redeals, _STAGES):
            seed_stream(rng, seed, sample)
            redeal(rules, state, state.turn, rng)
            # Nobody knows who is a beginner, so each rival is one in a quarter of the redeals.
            plans.hasty = random_bits(rng) & random_bits(rng) & ~(1 << state.turn)
            for seat in range(rules.players):
                if seat != state.turn:
                    plan_for(rules, state, seat, plans, splits)
            _try_each(rules, states, plans, candidates, count)
        for index in range(count):
            _promote(candidates, index)
        count = max((count + 1) // 2, min(count, 2))
    best: int = candidates[0].move
    return best


def best_cards(view: View, seed: int, redeals: int) -> int:
    """The cards of the move that does best for the seat on turn; none for a pass."""
    return best_cards_in(ruleset(view.rules), state_of_view(view), seed, redeals)


def best_cards_in(rules: RuleSet, state: State, seed: int, redeals: int) -> int:
    """The same for a kernel state, which is not changed. Of other hands, only sizes are read."""
    states = new_states(2)
    states[0] = state
    candidates = np.zeros(CANDIDATE_ROOM, _CANDIDATE)
    plans, rng = np.zeros(1, PLANS)[0], np.zeros(1, RNG)[0]
    buffers = move_buffer(), new_splits()
    return search(rules, states, plans, candidates, *buffers, rng, seed, redeals) & DECK
