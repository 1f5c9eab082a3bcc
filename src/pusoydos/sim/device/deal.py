"""A deal on the device: dealing it, moving in it, and all that a screen is told about its plays."""

from typing import Annotated

from pusoydos.sim.device.entries import entry, publish
from pusoydos.sim.device.hand import sort_plays
from pusoydos.sim.features.clues import Clues, make_move
from pusoydos.sim.kernel.bits import lowest, popcount, top_card
from pusoydos.sim.kernel.chance import Rng
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.layout import NAMES, laid_first, name_of, top_of
from pusoydos.sim.kernel.listing import MAX_MOVES, list_shape
from pusoydos.sim.kernel.plays import PASS, SHAPES, cards_of
from pusoydos.sim.kernel.refusals import (
    ALLOWED,
    REFUSALS,
    asks_for,
    forced_single,
    has_shape,
    play_of,
    refusal,
)
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import NOBODY, State, all_held, begin_deal, begin_exchange, shuffle
from pusoydos.sim.kernel.structs import Ints

publish(PLAY_NAMES=NAMES, REFUSALS=REFUSALS, NOBODY=NOBODY)


class Shown:
    """A play as a screen shows it."""

    cards: int
    laid_first: int
    name: int
    top: int


class Deal:
    rules: RuleSet
    state: State
    clues: Clues
    rng: Rng
    shown: Shown
    """The play last made, or last asked about."""
    listed: Annotated[Ints, MAX_MOVES]


@entry
def shuffle_hands(deal: Deal) -> None:
    shuffle(deal.rules, deal.state, deal.rng, NOBODY)


@entry
def hands_are_as_dealt(deal: Deal) -> bool:
    """Whether a shuffle could have given the hands that the state has."""
    rules, held = deal.rules, all_held(deal.state)
    for seat in range(rules.players):
        hand = deal.state.hands[seat]
        # With the spare card dealt, the deck's lowest is in the hand that took it.
        if popcount(hand) != rules.hand_size + (rules.deals_spare and lowest(hand) == 0):
            return False
    return popcount(held) == rules.players * rules.hand_size + rules.deals_spare


@entry
def begin_hands(deal: Deal, leader: int, loser: int, winner: int) -> int:
    """Start from the state's hands, with the clues cleared. Gives any card that the loser gave."""
    begin_deal(deal.rules, deal.state, leader)
    if loser == NOBODY:
        return 0
    given = top_card(deal.state.hands[loser])
    begin_exchange(deal.state, loser, winner)
    return given


@primitive
def _show(deal: Deal, play: int, to_beat: int) -> None:
    rules, shown = deal.rules, deal.shown
    shown.cards, shown.top = cards_of(play), top_of(rules, play)
    shown.laid_first, shown.name = laid_first(rules, play), name_of(rules, play, to_beat)


@entry
def play_cards(deal: Deal, cards: int) -> int:
    """Make the move of the seat on turn, or say where in `REFUSALS` its fault is."""
    move = play_of(deal.rules, cards, deal.listed)
    refused = refusal(deal.rules, deal.state, cards, move)
    if refused == ALLOWED:
        if move != PASS:
            _show(deal, move, deal.state.to_beat)
        make_move(deal.rules, deal.state, deal.clues, move)
    return refused


@entry
def list_plays(deal: Deal, seat: int) -> int:
    """List every play in a hand, by size and then weakest first, and count them."""
    listed, count = deal.listed, 0
    for shape in range(SHAPES):
        if has_shape(deal.rules, shape):
            count = list_shape(deal.rules, shape, deal.state.hands[seat], listed, count)
    sort_plays(listed[:count])
    return count


@entry
def show_listed(deal: Deal, index: int) -> int:
    """Show one of the plays just listed. Gives its refusal, were the seat on turn to try it."""
    play = deal.listed[index]
    _show(deal, play, PASS)
    return refusal(deal.rules, deal.state, cards_of(play), play)


@entry
def may_pass(deal: Deal) -> bool:
    return refusal(deal.rules, deal.state, 0, PASS) == ALLOWED


@entry
def asks_for_size(deal: Deal, size: int) -> bool:
    return asks_for(deal.rules, deal.state, size - 1)


@entry
def card_forced(deal: Deal) -> int:
    return forced_single(deal.rules, deal.state)


@entry
def cards_to_beat(deal: Deal) -> int:
    return cards_of(deal.state.to_beat)
