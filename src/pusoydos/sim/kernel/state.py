"""A deal in progress: dealing it, moving in it and scoring it."""

import numpy as np

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.sim.kernel.bits import DECK, lowest, popcount
from pusoydos.sim.kernel.chance import Rng, draw
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.plays import PASS, cards_of
from pusoydos.sim.kernel.ruleset import PLACES, RuleSet
from pusoydos.sim.kernel.structs import BySeat, Structs, layout

NOBODY = -1
MAX_SEATS = 4


class State:
    hands: BySeat
    played: BySeat
    """The cards that each seat has played."""
    out_after: BySeat
    """For a seat that is out, how many seats went out before it."""
    gone: int
    """Every card that everyone has seen go."""
    turn: int
    to_beat: int
    """The play to answer; 0 on a lead."""
    to_beat_by: int
    passed: int
    """A bit for each seat whose pass stands."""
    holding: int
    """A bit for each seat that holds cards."""
    opening: int
    """The lowest card dealt, if it opens the deal; else 0. Only its holder knows it at first."""
    required: int
    """The opening card until it is played; then 0."""
    moves: int
    over: int


STATE = layout(State)


def new_states(count: int) -> Structs:
    return np.zeros(count, STATE)


@primitive
def begin(rules: RuleSet, state: State, leader: int) -> None:
    """Start a deal from `state.hands`. If the leader is `NOBODY`, the lowest card opens."""
    dealt = 0
    for seat in range(MAX_SEATS):
        state.played[seat] = state.out_after[seat] = 0
        dealt |= state.hands[seat]
    state.opening = state.required = dealt & -dealt if leader == NOBODY else 0
    state.turn = leader
    for seat in range(MAX_SEATS):
        if state.hands[seat] & state.opening:
            state.turn = seat
    state.gone = state.to_beat = state.passed = state.moves = state.over = 0
    state.to_beat_by = NOBODY
    state.holding = (1 << rules.players) - 1


@primitive
def shuffle(rules: RuleSet, state: State, rng: Rng, leader: int) -> None:
    """Start a deal of 13 random cards a seat."""
    deck = DECK
    for seat in range(MAX_SEATS):
        state.hands[seat] = draw(rng, deck, HAND_SIZE if seat < rules.players else 0)
        deck ^= state.hands[seat]
    begin(rules, state, leader)


@primitive
def _first_from(seat: int, seats: int) -> int:
    """The first of a set of seats, going clockwise from this one."""
    return seat + lowest((seats | seats << MAX_SEATS) >> seat) & MAX_SEATS - 1


@inlined
def apply(rules: RuleSet, state: State, move: int) -> None:
    """Make a move that is known to be legal."""
    seat, cards = state.turn, cards_of(move)
    state.moves += 1
    state.required = 0
    if move == PASS:
        state.passed |= 1 << seat
    else:
        state.hands[seat] ^= cards
        state.played[seat] |= cards
        state.gone |= cards
        state.to_beat, state.to_beat_by = move, seat
        if not rules.pass_locks:
            state.passed = 0
        if not state.hands[seat]:
            state.out_after[seat] = rules.players - popcount(state.holding)
            state.holding ^= 1 << seat
            if not rules.play_on or popcount(state.holding) == 1:
                state.over = 1
                return
    answering = state.holding & ~state.passed & ~(1 << state.to_beat_by)
    if answering:
        state.turn = _first_from(seat + 1, answering)
    else:
        state.turn = _first_from(state.to_beat_by, state.holding)
        state.to_beat, state.to_beat_by, state.passed = PASS, NOBODY, 0


@primitive
def _standing(state: State, seat: int) -> int:
    """Lower is better: the seats that are out, in order, then the others by cards left."""
    return popcount(state.hands[seat]) or state.out_after[seat] - MAX_SEATS


@primitive
def score(rules: RuleSet, state: State, seat: int) -> int:
    """The stakes that a seat takes from a finished deal."""
    stakes = 0
    if rules.scoring == PLACES:
        own = _standing(state, seat)
        for other in range(rules.players):
            stakes += (own < _standing(state, other)) - (own > _standing(state, other))
    elif state.hands[seat]:
        stakes = -rules.debts[popcount(state.hands[seat])]
    else:
        for other in range(rules.players):
            stakes += rules.debts[popcount(state.hands[other])]
    return stakes
