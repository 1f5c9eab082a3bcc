"""`master`'s move: a sure win if there is one, or else the move that does best in playouts."""

from typing import Annotated

import numpy as np

from pusoydos.sim.features.clues import Clues
from pusoydos.sim.kernel.bits import popcount
from pusoydos.sim.kernel.hidden import may_hold
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.listing import MAX_MOVES
from pusoydos.sim.kernel.plays import PASS, SINGLE, cards_of, shape_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State
from pusoydos.sim.kernel.structs import Ints, layout
from pusoydos.sim.master.network import Network, score_moves
from pusoydos.sim.master.playouts import Playouts, deal_evenly
from pusoydos.sim.master.race import Race, is_better, winner_of_race
from pusoydos.sim.master.reading import read, reshuffle
from pusoydos.sim.search.certainties import NONE, Certainties, keep_dominating, sure_win

_WARM_UP, _MOST_BLOCKS = 3, 3


class Search:
    """All the memory that a move needs. Nothing in it lasts from one move to the next."""

    moves: Annotated[Ints, MAX_MOVES]
    scores: Annotated[Ints, MAX_MOVES]
    playouts: Playouts
    race: Race
    certainties: Certainties


SEARCH = layout(Search)


def new_search() -> Search:
    search: Search = np.zeros(1, SEARCH)[0]
    return search


@primitive
def _sort(moves: Ints, scores: Ints) -> None:
    """Highest score first."""
    for index in range(1, len(moves)):
        move, score, place = moves[index], scores[index], index
        while place and scores[place - 1] < score:
            moves[place], scores[place] = moves[place - 1], scores[place - 1]
            place -= 1
        moves[place], scores[place] = move, score


@primitive
def _ways_out(rules: RuleSet, state: State, move: int) -> int:
    """How many cards would let a rival who holds just one go out on what this move leaves."""
    on_top, cards = move or state.to_beat, 0
    if state.giving or shape_of(on_top) != SINGLE:
        return 0
    sitting_out = state.passed if rules.pass_locks or move == PASS else 0
    for seat in range(rules.players):
        answers = not sitting_out >> seat & 1 and (move != PASS or seat != state.to_beat_by)
        if seat != state.turn and answers and popcount(state.hands[seat]) == 1:
            cards |= may_hold(state, seat)
    return popcount(cards & -cards_of(on_top))


@primitive
def _as_good_a_block(
    rules: RuleSet,
    clues: Clues,
    network: Network,
    playouts: Playouts,
    moves: Ints,
    chosen: int,
    effort: int,
) -> int:
    """The chosen move; or, unless it is better, one that leaves a last card fewer ways out."""
    state, tried = playouts.start, -1
    for _ in range(_MOST_BLOCKS):
        block = chosen
        for move in moves:
            if tried < _ways_out(rules, state, move) < _ways_out(rules, state, block):
                block = move
        if block == chosen or not is_better(rules, clues, network, playouts, chosen, block, effort):
            return block
        tried = _ways_out(rules, state, block)
    return chosen


@primitive
def best_move(
    rules: RuleSet,
    state: State,
    clues: Clues,
    network: Network,
    reader: Network,
    search: Search,
    seed: int,
    effort: int,
) -> int:
    """The cards that the seat on turn plays; none for a pass. Of other hands, only sizes are read.

    It depends on its arguments alone. With an effort of 0 there are no playouts.
    """
    count, playouts = legal_moves(rules, state, search.moves[:]), search.playouts
    moves, scores = search.moves[:count], search.scores[:count]
    score_moves(rules, state, clues, network, moves, scores, playouts.signals)
    _sort(moves, scores)
    chosen = sure_win(rules, state, moves, search.certainties)
    if chosen != NONE or not effort:
        return cards_of(moves[max(chosen, 0)])

    playouts.start, playouts.work = state, 0
    read(rules, state, clues, reader, playouts.reading, playouts.signals)
    deal_evenly(rules, playouts, seed, state.moves)
    for _ in range(_WARM_UP):
        reshuffle(rules, playouts.start, playouts.reading, playouts.rng)
    move = PASS
    while count:
        moves, scores = moves[:count], scores[:count]
        chosen = winner_of_race(rules, clues, network, playouts, search.race, moves, scores, effort)
        move = _as_good_a_block(rules, clues, network, playouts, moves, moves[chosen], effort)
        count = keep_dominating(rules, state, move, moves, scores, search.certainties)
    return cards_of(move)
