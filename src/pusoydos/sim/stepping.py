"""The compiled loops behind `Batch`."""

from typing import NamedTuple

import numpy as np

from pusoydos.sim.features.clues import make_move
from pusoydos.sim.features.encoding import encode_decision, encode_oracle
from pusoydos.sim.features.outlook import Outlook
from pusoydos.sim.kernel.chance import below
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.plays import PASS, shape_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.splits import Splits
from pusoydos.sim.kernel.state import NOBODY, State, begin_exchange, score, shuffle
from pusoydos.sim.kernel.structs import Bytes, Ints, Structs
from pusoydos.sim.search.planner import planned_move
from pusoydos.sim.search.plans import Plans, plan_for

LEARNER, EASY, PLANNER, UNDERSTUDY = range(4)
"""Who plays a seat: the caller, the `easy` bot's rule, the policy of `hard`'s playouts, or the
caller again, as a stand-in for `hard`."""


class Deals(NamedTuple):
    """One entry for each deal."""

    rules: Structs
    states: Structs
    clues: Structs
    players: Ints
    """By deal and seat: `LEARNER`, `EASY`, `PLANNER` or `UNDERSTUDY`."""


@primitive
def shuffle_all(deals: Deals, rngs: Structs) -> None:
    """One deal in four is the first of a match. The others follow a random winner and loser."""
    for deal in range(len(rngs)):
        rules, state, rng = deals.rules[deal], deals.states[deal], rngs[deal]
        winner, follows = below(rng, rules.players), deal % 4 != 0
        shuffle(rules, state, rng, winner if follows and rules.winner_leads else NOBODY)
        if follows and rules.exchange:
            loser = (winner + 1 + below(rng, rules.players - 1)) % rules.players
            begin_exchange(state, loser, winner)


@primitive
def easy_move(moves: Ints, count: int) -> int:
    best = moves[0]
    for index in range(1, count):
        move = moves[index]
        larger = shape_of(move) > shape_of(best)
        if move != PASS and (larger or (shape_of(move) == shape_of(best) and move < best)):
            best = move
    return int(best)


@primitive
def _planner_move(rules: RuleSet, state: State, plans: Plans, splits: Splits) -> int:
    plan_for(rules, state, state.turn, plans, splits)
    return planned_move(rules, state, plans)


@primitive
def _make(deals: Deals, deal: int, move: int) -> None:
    make_move(deals.rules[deal], deals.states[deal], deals.clues[deal], move)


@primitive
def make_moves(deals: Deals, waiting: Ints, moves: Ints) -> None:
    for index in range(len(waiting)):
        _make(deals, waiting[index], moves[index])


@primitive
def advance(
    deals: Deals, waiting: Ints, counts: Ints, plans: Plans, splits: Splits, scratch: Ints
) -> None:
    """Play each deal on until the caller has a choice, and count its moves: 0 if it is over."""
    for index in range(len(waiting)):
        deal = waiting[index]
        rules, state = deals.rules[deal], deals.states[deal]
        counts[index] = 0
        while not state.over:
            count = legal_moves(rules, state, scratch)
            player = deals.players[deal, state.turn]
            if count == 1 or player == EASY:
                _make(deals, deal, easy_move(scratch, count))
            elif player == PLANNER:
                _make(deals, deal, _planner_move(rules, state, plans, splits))
            else:
                counts[index] = count
                break


@primitive
def describe(
    deals: Deals,
    waiting: Ints,
    starts: Ints,
    moves: Ints,
    positions: Bytes,
    move_rows: Bytes,
    outlook: Outlook,
    scratch: Ints,
) -> None:
    """List and encode the moves of each waiting deal."""
    for index in range(len(waiting)):
        deal, first, end = waiting[index], starts[index], starts[index + 1]
        rules, state, clues = deals.rules[deal], deals.states[deal], deals.clues[deal]
        for offset in range(legal_moves(rules, state, scratch)):
            moves[first + offset] = scratch[offset]
        own_moves, rows = moves[first:end], move_rows[first:end]
        encode_decision(rules, state, clues, own_moves, positions[index], rows, outlook)


@primitive
def reveal(deals: Deals, waiting: Ints, rows: Bytes, outlook: Outlook) -> None:
    for index in range(len(waiting)):
        deal = waiting[index]
        encode_oracle(deals.rules[deal], deals.states[deal], rows[index], outlook)


@primitive
def score_all(deals: Deals, scores: Ints) -> None:
    for deal in range(len(scores)):
        if deals.states[deal].over:
            for seat in range(deals.rules[deal].players):
                scores[deal, seat] = score(deals.rules[deal], deals.states[deal], seat)


@primitive
def pick_best(scores: np.ndarray, starts: Ints, choices: Ints) -> None:
    for index in range(len(choices)):
        best = starts[index]
        for move in range(best + 1, starts[index + 1]):
            if scores[move] > scores[best]:
                best = move
        choices[index] = best - starts[index]
