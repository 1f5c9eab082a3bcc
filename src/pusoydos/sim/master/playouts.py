"""Playing a deal out with the network in every seat."""

from typing import Annotated

from pusoydos.sim.features.clues import Clues, make_move
from pusoydos.sim.kernel.chance import Rng, seed_stream
from pusoydos.sim.kernel.hidden import redeal
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.listing import MAX_MOVES
from pusoydos.sim.kernel.plays import cards_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State, score
from pusoydos.sim.kernel.structs import Ints
from pusoydos.sim.master.network import Network, Signals, score_moves
from pusoydos.sim.master.reading import Reading

_POSITION_WORK = 6
"""Reading a position takes about as long as scoring this many moves."""


class Playouts:
    start: State
    """The position, with a guess at the hidden hands."""
    state: State
    clues: Clues
    reading: Reading
    rng: Rng
    work: int
    """How many moves the network has scored, with `_POSITION_WORK` more for each position."""
    moves: Annotated[Ints, MAX_MOVES]
    scores: Annotated[Ints, MAX_MOVES]
    signals: Signals


@primitive
def _favourite(rules: RuleSet, network: Network, playouts: Playouts) -> int:
    state, best = playouts.state, 0
    count = legal_moves(rules, state, playouts.moves[:])
    moves, scores = playouts.moves[:count], playouts.scores[:count]
    longest = moves[count - 1] or moves[max(count - 2, 0)]  # Any pass is last.
    if cards_of(longest) == state.hands[state.turn] and not state.giving:
        return int(longest)
    if count > 1:
        score_moves(rules, state, playouts.clues, network, moves, scores, playouts.signals)
        playouts.work += _POSITION_WORK + count
        for index in range(1, count):
            if scores[index] > scores[best]:
                best = index
    return int(moves[best])


@primitive
def play_out(rules: RuleSet, clues: Clues, network: Network, playouts: Playouts, move: int) -> int:
    """The stakes that the mover takes by this move in `playouts.start`."""
    playouts.state, playouts.clues = playouts.start, clues
    state, seat = playouts.state, playouts.start.turn
    make_move(rules, state, playouts.clues, move)
    playouts.work += _POSITION_WORK
    while not state.over and state.hands[seat]:
        make_move(rules, state, playouts.clues, _favourite(rules, network, playouts))
    return score(rules, state, seat)


@primitive
def deal_evenly(rules: RuleSet, playouts: Playouts, seed: int, sample: int) -> None:
    """Deal the unseen cards of `playouts.start` at random, in a way that these two numbers fix."""
    seed_stream(playouts.rng, seed, sample)
    redeal(rules, playouts.start, playouts.start.turn, playouts.rng)


@primitive
def sample_stakes(
    rules: RuleSet,
    state: State,
    clues: Clues,
    network: Network,
    playouts: Playouts,
    moves: Ints,
    seed: int,
    first_sample: int,
    stakes: Ints,
) -> None:
    """Fill in the mover's stakes by move and sample."""
    playouts.start = state
    for sample in range(stakes.shape[1]):
        deal_evenly(rules, playouts, seed, first_sample + sample)
        for index in range(len(moves)):
            stakes[index, sample] = play_out(rules, clues, network, playouts, moves[index])
