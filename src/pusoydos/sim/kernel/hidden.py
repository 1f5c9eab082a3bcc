"""A seat's view as a kernel state, and guesses at the cards that it cannot see."""

from pusoydos.rules.knowledge import ceilings, shown_cards
from pusoydos.rules.ranking import bits
from pusoydos.rules.view import View
from pusoydos.sim.kernel.bits import DECK, TWOS, lowest, popcount
from pusoydos.sim.kernel.chance import Rng, draw
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, NOBODY, State, all_held, new_states


def state_of_view(view: View) -> State:
    """A state that fits the view. The other hands are only the right size until `redeal`."""
    history, out = view.trick_history, view.out
    played = [0] * MAX_SEATS
    for seat, move, _ in history:
        played[seat] |= move.mask
    gone = sum(played) | view.rules.ranking.mask(view.removed)
    own = view.rules.ranking.mask(view.hand)
    unseen = bits(DECK & ~gone & ~own)
    hands = [
        own if seat == view.seat else sum(1 << unseen.pop() for _ in range(count))
        for seat, count in enumerate(view.counts)
    ]
    opening = 0
    if view.leader is None and not view.is_exchanging:
        opening = history[0].move.mask if history else hands[view.turn]
        opening &= -opening
    shown, barred = [0] * MAX_SEATS, [TWOS if view.position.twos_shown else 0] * MAX_SEATS
    for seat, cards in shown_cards(view):
        shown[seat] |= cards
    if view.seat is not None and view.rules.deals_spare_card:
        shown[view.seat] |= own & 1  # The others can tell who has the lowest card.
    for seat, card in ceilings(view):
        barred[seat] |= DECK & -card
    states = new_states(1)
    # One assignment in the order of State's fields is ten times quicker than one for each.
    states[0] = (
        hands + [0] * (MAX_SEATS - len(hands)),
        played,
        [out.index(seat) if seat in out else 0 for seat in range(MAX_SEATS)],
        gone,
        view.turn,
        encode(view.to_beat),
        NOBODY if view.to_beat_by is None else view.to_beat_by,
        sum(1 << seat for seat in view.passed),
        sum(1 << seat for seat in range(len(hands)) if seat not in out),
        opening,
        0 if history else opening,
        len(view.history),
        view.is_over,
        NOBODY if view.leader is None else view.leader,
        view.exchange.loser if view.exchange else NOBODY,
        view.is_exchanging,
        shown,
        barred,
    )
    state: State = states[0]
    return state


@primitive
def hidden_count(state: State, seat: int) -> int:
    return popcount(state.hands[seat]) - popcount(state.shown[seat] & ~state.gone)


@primitive
def _unplaced(state: State, seat: int) -> int:
    pool = DECK & ~state.gone & ~(0 if seat == NOBODY else state.hands[seat])
    for other in range(MAX_SEATS):
        pool &= ~state.shown[other]
    return pool


@primitive
def unseen_pool(state: State, seat: int) -> int:
    """The cards that make up the others' hidden ones, for a seat that knows the opening card."""
    return _unplaced(state, seat) & -(state.opening or 1)


@primitive
def may_hold(state: State, rival: int) -> int:
    """The cards that a rival could have, for all that the seat on turn knows."""
    hidden = unseen_pool(state, state.turn) & ~state.barred[rival]
    return state.shown[rival] & ~state.gone | (hidden if hidden_count(state, rival) else 0)


@primitive
def next_to_draw(rules: RuleSet, state: State, waiting: int) -> int:
    """Of a set of seats, that with the least choice, so no other takes the cards that it needs."""
    first = lowest(waiting)
    for other in range(first + 1, rules.players):
        if waiting >> other & 1 and state.barred[other] > state.barred[first]:
            first = other
    return first


@primitive
def _deal_out(rules: RuleSet, state: State, seat: int, pool: int, rng: Rng) -> None:
    waiting = (1 << rules.players) - 1 & ~(0 if seat == NOBODY else 1 << seat)
    while waiting:
        first = next_to_draw(rules, state, waiting)
        drawn = draw(rng, pool & ~state.barred[first], hidden_count(state, first))
        state.hands[first] = state.shown[first] & ~state.gone | drawn
        pool ^= drawn
        waiting ^= 1 << first


@primitive
def redeal(rules: RuleSet, state: State, seat: int, rng: Rng) -> None:
    """Deal anew the cards that a seat has not seen; with `NOBODY`, those an onlooker has not."""
    if not state.required or state.turn == seat:
        _deal_out(rules, state, seat, unseen_pool(state, seat), rng)
        return
    pool = _unplaced(state, seat)
    # Another seat is about to open, so only a deal that gives it the lowest card will do.
    if not hidden_count(state, state.turn):
        pool &= -1 << lowest(state.shown[state.turn])
    lowest_held = 0
    while not state.hands[state.turn] & lowest_held:
        _deal_out(rules, state, seat, pool, rng)
        lowest_held = all_held(state) & -all_held(state)
    state.opening = state.required = lowest_held
