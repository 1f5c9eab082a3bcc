"""Every level of bot, each as an entry of its name. Of other hands, only sizes are read.

An entry gives the cards that the seat on turn plays, and none for a pass.
"""

from typing import Annotated

from pusoydos.sim.device.entries import entry, publish
from pusoydos.sim.device.hand import Plays, list_in_order
from pusoydos.sim.device.medium import Thumb, by_rules_of_thumb
from pusoydos.sim.device.packed import Packed, network_in
from pusoydos.sim.device.way_out import WayOut, sure_way_out
from pusoydos.sim.features.clues import Clues
from pusoydos.sim.kernel.chance import Rng, below, seed_stream
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.plays import cards_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.splits import Splits
from pusoydos.sim.kernel.state import State
from pusoydos.sim.kernel.structs import Structs
from pusoydos.sim.master.choice import Search, best_move
from pusoydos.sim.search.hard import CANDIDATE_ROOM, Candidate, search
from pusoydos.sim.search.plans import Plans
from pusoydos.sim.stepping import easy_move

REDEALS = 64
"""`hard`'s effort, as on a server."""
EFFORT = 14
"""`master`'s: what a slow phone does in half a second (benchmarks/device_master.py)."""
READER_MOST = 15
"""The reader's weights have five bits here, which saves 56 KB of download."""

publish(EFFORT=EFFORT)


class Mind:
    """All the memory that a bot needs. Only the networks last from one move to the next."""

    policy: Packed
    reader: Packed
    seed: int
    effort: int
    rng: Rng
    held: Plays
    legal: Plays
    way: WayOut
    thumb: Thumb
    states: Annotated[list[State], 2]
    candidates: Annotated[list[Candidate], CANDIDATE_ROOM]
    plans: Plans
    splits: Splits
    search: Search


@primitive
def _count_moves(rules: RuleSet, state: State, mind: Mind) -> int:
    return legal_moves(rules, state, mind.legal.plays[:])


@primitive
def _way_out(rules: RuleSet, state: State, mind: Mind) -> int:
    list_in_order(rules, state, mind.held, mind.legal)
    return sure_way_out(rules, state, mind.held, mind.legal, mind.way)


@entry
def random(rules: RuleSet, state: State, _clues: Clues, mind: Mind) -> int:
    seed_stream(mind.rng, mind.seed, state.moves)
    return cards_of(mind.legal.plays[below(mind.rng, _count_moves(rules, state, mind))])


@entry
def easy(rules: RuleSet, state: State, _clues: Clues, mind: Mind) -> int:
    return cards_of(easy_move(mind.legal.plays[:], _count_moves(rules, state, mind)))


@entry
def medium(rules: RuleSet, state: State, _clues: Clues, mind: Mind) -> int:
    if _count_moves(rules, state, mind) == 1:
        return cards_of(mind.legal.plays[0])
    run = _way_out(rules, state, mind)
    return cards_of(run or by_rules_of_thumb(rules, state, mind.held, mind.legal, mind.thumb))


@entry
def hard(rules: RuleSet, state: State, _clues: Clues, mind: Mind) -> int:
    if _count_moves(rules, state, mind) == 1:
        return cards_of(mind.legal.plays[0])
    run = _way_out(rules, state, mind)
    if run:
        return cards_of(run)
    mind.states[0] = state
    states: Structs = mind.states[:]  # type: ignore[assignment]
    candidates: Structs = mind.candidates[:]  # type: ignore[assignment]
    moves, splits, rng = mind.legal.plays[:], mind.splits, mind.rng
    move = search(rules, states, mind.plans, candidates, moves, splits, rng, mind.seed, REDEALS)
    return cards_of(move)


@entry
def master(rules: RuleSet, state: State, clues: Clues, mind: Mind) -> int:
    if _count_moves(rules, state, mind) == 1:
        return cards_of(mind.legal.plays[0])
    policy, reader = network_in(mind.policy), network_in(mind.reader)
    return best_move(rules, state, clues, policy, reader, mind.search, mind.seed, mind.effort)
