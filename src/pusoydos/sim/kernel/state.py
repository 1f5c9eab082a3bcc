"""A deal in progress: dealing it, moving in it and scoring it."""

import numpy as np

from pusoydos.sim.kernel.bits import DECK, TWOS, lowest, popcount, top_card
from pusoydos.sim.kernel.chance import Rng, draw
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.plays import PASS, SINGLE, cards_of, shape_of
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
    leader: int
    """The seat with a free opening lead; `NOBODY` if the lowest card opens."""
    loser: int
    """The seat that gave up its highest card; `NOBODY` in a deal without an exchange."""
    giving: int
    """Whether the move to be made is the winner's giving back."""
    shown: BySeat
    """The cards that everyone knows each seat to hold, unless they have gone since."""
    barred: BySeat
    """The cards that everyone knows it to lack, unless they are shown: all from some card up."""


STATE = layout(State)


def new_states(count: int) -> Structs:
    return np.zeros(count, STATE)


@primitive
def all_held(state: State) -> int:
    return state.hands[0] | state.hands[1] | state.hands[2] | state.hands[3]


@primitive
def _holder_of_lowest(state: State) -> int:
    held, seat = all_held(state), 0
    while not state.hands[seat] & held & -held:
        seat += 1
    return seat


@primitive
def _choose_opener(state: State) -> None:
    if state.leader == NOBODY:
        state.turn = _holder_of_lowest(state)
        state.opening = state.required = state.hands[state.turn] & -state.hands[state.turn]
    else:
        state.turn, state.opening, state.required = state.leader, 0, 0


@primitive
def begin_deal(rules: RuleSet, state: State, leader: int) -> None:
    """Start with the hands that the state has. If the leader is `NOBODY`, the lowest card opens."""
    for seat in range(MAX_SEATS):
        state.played[seat] = state.out_after[seat] = state.shown[seat] = state.barred[seat] = 0
    state.leader = leader
    _choose_opener(state)
    state.gone = state.to_beat = state.passed = state.moves = state.over = state.giving = 0
    state.to_beat_by = state.loser = NOBODY
    state.holding = (1 << rules.players) - 1
    if rules.deals_spare:
        # The deck's lowest card is the spare, or else it is what drew the spare.
        state.shown[_holder_of_lowest(state)] = 1


@primitive
def shuffle(rules: RuleSet, state: State, rng: Rng, leader: int) -> None:
    """Start a deal of random hands."""
    deck = DECK
    for seat in range(MAX_SEATS):
        state.hands[seat] = draw(rng, deck, rules.hand_size if seat < rules.players else 0)
        deck ^= state.hands[seat]
    if rules.deals_spare:
        state.hands[_holder_of_lowest(state)] |= deck
    begin_deal(rules, state, leader)


@primitive
def _hand_over(state: State, card: int, giver: int, taker: int) -> None:
    state.hands[giver] ^= card
    state.hands[taker] ^= card
    state.shown[giver] &= ~card
    state.shown[taker] |= card


@primitive
def begin_exchange(state: State, loser: int, winner: int) -> None:
    """In a deal just shuffled, hand the loser's highest card to the winner, who is to give back."""
    card = top_card(state.hands[loser])
    _hand_over(state, card, loser, winner)
    state.loser, state.barred[loser] = loser, DECK & -card
    state.turn, state.giving, state.opening, state.required = winner, 1, 0, 0


@primitive
def _give_back(state: State, card: int) -> None:
    _hand_over(state, card, state.turn, state.loser)
    state.giving, state.moves = 0, 1
    _choose_opener(state)


@primitive
def _first_from(seat: int, seats: int) -> int:
    """The first of a set of seats, going clockwise from this one."""
    return seat + lowest((seats | seats << MAX_SEATS) >> seat) & MAX_SEATS - 1


@inlined
def guards_last_card(rules: RuleSet, state: State) -> bool:
    """Whether the last-card rule binds the mover, should its highest card be a legal single."""
    if not rules.last_card or state.required or state.giving or shape_of(state.to_beat) != SINGLE:
        return False
    return popcount(state.hands[_first_from(state.turn + 1, state.holding)]) == 1


@inlined
def apply(rules: RuleSet, state: State, move: int) -> None:
    """Make a move that is known to be legal."""
    if state.giving:
        _give_back(state, cards_of(move))
        return
    if guards_last_card(rules, state) and shape_of(move) == SINGLE:
        # A single was the seat's highest card, and a pass means that it has nothing higher.
        state.barred[state.turn] |= DECK & -cards_of(move or state.to_beat)
    apply_plainly(rules, state, move)


@inlined
def apply_plainly(rules: RuleSet, state: State, move: int) -> None:
    """The same for a move in a trick, where the last-card rule does not bind."""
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
def debt(rules: RuleSet, hand: int) -> int:
    """What a hand left over pays the winner, before any doubling for the last play."""
    return rules.debts[popcount(hand)] << rules.twos_left * popcount(hand & TWOS)


@primitive
def score(rules: RuleSet, state: State, seat: int) -> int:
    """The stakes that a seat takes from a finished deal."""
    stakes = 0
    if rules.scoring == PLACES:
        own = _standing(state, seat)
        for other in range(rules.players):
            stakes += (own < _standing(state, other)) - (own > _standing(state, other))
    elif state.hands[seat]:
        stakes = -debt(rules, state.hands[seat])
    else:
        for other in range(rules.players):
            stakes += debt(rules, state.hands[other])
    return stakes << rules.twos_finish * popcount(state.to_beat & TWOS)
