"""What each seat's moves so far suggest about its hand, and about how it plays."""

from typing import Annotated

import numpy as np

from pusoydos.rules.view import View
from pusoydos.sim.kernel.answers import answers
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import PASS, SHAPES, SINGLE, cards_of, encode, shape_of
from pusoydos.sim.kernel.ruleset import RuleSet, ruleset
from pusoydos.sim.kernel.state import MAX_SEATS, State, apply
from pusoydos.sim.kernel.structs import BySeat, Bytes, Ints, Structs, layout

BySeatAndShape = Annotated[list[int], MAX_SEATS * SHAPES]
"""Indexed by `seat * SHAPES + shape`."""
REMEMBERED = 64
"""How many of the latest moves are kept whole."""


class Clues:
    weakest_passed: BySeatAndShape
    """The weakest play that the seat has passed on; 0 for none."""
    latest: BySeatAndShape
    plays_made: BySeatAndShape
    latest_lead: BySeat
    skipped: BySeat
    """The cards that would have been cheaper singles than those that the seat chose."""
    held_back: BySeat
    """How many of the seat's plays used a card that it had skipped."""
    bided: BySeat
    """How many of its plays beat one that it had passed on, or outsized its last lead."""
    noted: int
    moves: Annotated[list[int], REMEMBERED]
    """The nth move that was noted is at `n % REMEMBERED`."""
    movers: Annotated[Bytes, REMEMBERED]
    """The seat that made each, plus `MAX_SEATS` if it led."""


CLUES = layout(Clues)


def new_clues(count: int) -> Structs:
    return np.zeros(count, CLUES)


@primitive
def note(rules: RuleSet, clues: Clues, seat: int, to_beat: int, move: int) -> None:
    """Take in one move of a trick."""
    place, clues.noted = clues.noted % REMEMBERED, clues.noted + 1
    clues.moves[place], clues.movers[place] = move, seat + MAX_SEATS * (to_beat == PASS)
    slot = seat * SHAPES + shape_of(move or to_beat)
    passed = clues.weakest_passed[slot]
    if move == PASS:
        clues.weakest_passed[slot] = min(passed or to_beat, to_beat)
        return
    lead = clues.latest_lead[seat]
    clues.held_back[seat] += clues.skipped[seat] & move != 0
    clues.bided[seat] += (passed != 0 and answers(rules, move, passed)) or (
        lead != 0 and shape_of(move) > shape_of(lead)
    )
    clues.latest[slot] = move
    clues.plays_made[slot] += 1
    if shape_of(move) == SINGLE:
        clues.skipped[seat] |= cards_of(move) - (cards_of(to_beat) or 1)
    if not to_beat:
        clues.latest_lead[seat] = move


@primitive
def make_move(rules: RuleSet, state: State, clues: Clues, move: int) -> None:
    """Make a legal move, and take it in."""
    if not state.giving:
        note(rules, clues, state.turn, state.to_beat, move)
    apply(rules, state, move)


@primitive
def _note_all(rules: RuleSet, clues: Clues, history: Ints) -> None:
    to_beat = PASS
    for index in range(len(history)):
        seat, move, leads = history[index, 0], history[index, 1], history[index, 2]
        note(rules, clues, seat, PASS if leads else to_beat, move)
        to_beat = move or to_beat


def clues_of_view(view: View) -> Clues:
    clues: Clues = new_clues(1)[0]
    history = [(seat, encode(move), leads) for seat, move, leads in view.trick_history]
    _note_all(ruleset(view.rules), clues, np.array(history, np.int64).reshape(-1, 3))
    return clues
