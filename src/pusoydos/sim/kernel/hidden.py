"""A seat's view as a kernel state, and guesses at the cards that it cannot see."""

from pusoydos.rules.ranking import bits
from pusoydos.rules.view import View
from pusoydos.sim.kernel.bits import DECK, popcount
from pusoydos.sim.kernel.chance import Rng, draw
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, NOBODY, State, new_states


def state_of_view(view: View) -> State:
    """A state that fits the view. The other hands are only the right size until `redeal`."""
    history, out = view.history, view.out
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
    if view.leader is None:
        opening = history[0].move.mask if history else hands[view.turn]
        opening &= -opening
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
        sum(1 << seat for seat, hand in enumerate(hands) if hand),
        opening,
        0 if history else opening,
        len(history),
        view.is_over,
    )
    state: State = states[0]
    return state


@primitive
def redeal(rules: RuleSet, state: State, seat: int, rng: Rng) -> None:
    """Deal anew the cards that a seat has not seen; with `NOBODY`, those an onlooker has not."""
    own = 0 if seat == NOBODY else state.hands[seat]
    pool = DECK & ~state.gone & ~own
    unknown_opening = state.required != 0 and state.turn != seat
    if unknown_opening:
        hidden = -popcount(own)
        for other in range(rules.players):
            hidden += popcount(state.hands[other])
        # Another seat is about to open, so it has the lowest card dealt.
        dealt = draw(rng, pool, hidden)
        while not dealt & (own & -own) - 1:
            dealt = draw(rng, pool, hidden)
        pool = dealt
        state.opening = state.required = dealt & -dealt
    if state.opening:
        pool &= -state.opening << 1
    for other in range(rules.players):
        if other != seat:
            given = state.opening if unknown_opening and other == state.turn else 0
            drawn = draw(rng, pool, popcount(state.hands[other]) - popcount(given))
            state.hands[other] = given | drawn
            pool ^= drawn
