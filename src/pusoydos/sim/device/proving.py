"""A puzzle on the device: the twin of `Puzzle.attempt` in `coach/puzzles.py`, a move at a time."""

from pusoydos.sim.device.deal import Deal
from pusoydos.sim.device.entries import entry
from pusoydos.sim.device.hand import sort_plays
from pusoydos.sim.kernel.answers import NEVER
from pusoydos.sim.kernel.bits import DECK, pick, popcount
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import least, limits_of_trick, list_allowed
from pusoydos.sim.kernel.plays import PASS, SHAPES, cards_of, size_of
from pusoydos.sim.kernel.refusals import play_of
from pusoydos.sim.search.minimax import PROOF, Minimax, begin, bound

_POSITIONS = 1 << 40
"""No limit, since every puzzle was proved when it was found."""


@entry
def begin_proof(deal: Deal, minimax: Minimax) -> None:
    """For the seat on turn. It serves for the rest of the deal, however that goes."""
    begin(minimax, deal.state, PROOF)
    minimax.positions_left = _POSITIONS


@primitive
def _holds(deal: Deal, minimax: Minimax, move: int) -> bool:
    return bound(deal.rules, minimax, deal.state, move, 1) >= 1


@entry
def keeps_the_win(deal: Deal, minimax: Minimax, cards: int) -> bool:
    """Whether the solver is sure to go out next, after the legal move of these cards."""
    return _holds(deal, minimax, play_of(deal.rules, cards, deal.listed))


@entry
def reply_to_solver(deal: Deal, minimax: Minimax, is_sure: int) -> int:
    """The cards that the seat on turn plays, which are put in its hand if it could hold them."""
    rules, state, listed, count = deal.rules, deal.state, deal.listed[:], 0
    limits, held = limits_of_trick(rules, state), popcount(state.hands[state.turn])
    cards = minimax.cards[state.turn] & ~state.gone
    for shape in range(min(SHAPES, held)):
        if least(limits, shape) != NEVER:
            count = list_allowed(rules, limits, shape, cards, listed, count)
    move = PASS
    if state.turn == minimax.seat:
        for play in listed[:count]:
            if (size_of(play), cards_of(play)) > (size_of(move), cards_of(move)):
                move = play
        return cards_of(move)
    sort_plays(listed[:count])
    while count and move == PASS:
        count -= 1
        if is_sure or not _holds(deal, minimax, listed[count]):
            move = listed[count]
    # The rest of a hidden hand need only be the right size.
    others = pick((1 << held - size_of(move)) - 1, cards & ~move)
    state.hands[state.turn] = cards_of(move) | others
    return cards_of(move)


@entry
def cards_unseen(deal: Deal, seat: int) -> int:
    return DECK & ~deal.state.gone & ~deal.state.hands[seat]
