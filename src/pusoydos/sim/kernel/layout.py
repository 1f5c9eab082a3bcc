"""How a play is put on the table, and what it is called."""

from pusoydos.rules.cards import RANKS
from pusoydos.rules.moves import Kind
from pusoydos.rules.ranking import KIND_SPAN, RANK_BITS
from pusoydos.sim.kernel.bits import highest, top_card, whole_rank
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import (
    BARE_FOUR,
    FIVE,
    FLUSH,
    FOUR,
    PASS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    cards_of,
    shape_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import RuleSet

NAMES = (*Kind, "royal_flush", "bomb")
_FIRST_FIVE, _TWO_PAIR, _BARE_FOUR, _ROYAL_FLUSH, _BOMB = map(
    NAMES.index, (Kind.STRAIGHT, Kind.TWO_PAIR, Kind.BARE_FOUR, "royal_flush", "bomb")
)
_ACE = RANKS.index("A")


@primitive
def _kind_of_five(play: int) -> int:
    return strength_of(play) - strength_of(play) % KIND_SPAN


@primitive
def _is_run(play: int) -> bool:
    return _kind_of_five(play) == STRAIGHT or _kind_of_five(play) == STRAIGHT_FLUSH


@primitive
def top_of(rules: RuleSet, play: int) -> int:
    """The card that decides comparisons: the 5 of A2345, the best of a full house's triple."""
    if shape_of(play) != FIVE or _kind_of_five(play) == FLUSH:
        return top_card(cards_of(play))
    place = strength_of(play) % KIND_SPAN
    rank = rules.run_tops[place >> 2] if _is_run(play) else place
    return top_card(play & RANK_BITS << 4 * rank)


@primitive
def laid_first(rules: RuleSet, play: int) -> int:
    """The cards that go before the others: a triple, a four, or the ace and two that start a run.

    Both parts are laid from low to high.
    """
    if shape_of(play) != FIVE or _kind_of_five(play) == FLUSH:
        return 0
    top = highest(top_of(rules, play))
    return cards_of(play) & (-2 << top if _is_run(play) else whole_rank(top))


@primitive
def name_of(rules: RuleSet, play: int, to_beat: int) -> int:
    """Where in `NAMES` a play's name is, given what it was played on."""
    shape = shape_of(play)
    if to_beat != PASS and shape > shape_of(to_beat):
        return _BOMB
    if shape < FOUR:
        return shape
    if shape == FOUR:
        return _BARE_FOUR if strength_of(play) >= BARE_FOUR else _TWO_PAIR
    ace_high = highest(top_of(rules, play)) >> 2 == _ACE == rules.run_tops[rules.run_count - 1]
    if _kind_of_five(play) == STRAIGHT_FLUSH and ace_high:
        return _ROYAL_FLUSH
    return _FIRST_FIVE + strength_of(play) // KIND_SPAN
