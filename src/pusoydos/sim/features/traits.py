"""The traits of a hidden hand, by which the reader judges how well it fits its holder's moves.

They are the bits of two words. Each rank has four bits of each, as in a set of cards:

    bit    first word                                second word
    0      a single that no five-card hand could use   the rank of the highest card
    1      any other single                            that of the lowest such loose single
    2      a pair                                      that of the highest pair
    3      three or four                               that of the lowest pair

Above those, the first word has each ace and two, and the second the kinds of five-card hand that
are held, and then the number of ranks.
"""

from pusoydos.sim.kernel.bits import FIRST_SUIT, highest, popcount, ranks_of, ranks_with
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.ruleset import RuleSet

WORD = 64
TRAITS = 2 * WORD
_ABOVE_RANKS, _FIRST_ACE, _MOST_RANKS = 52, 44, 6


@inlined
def _top(ranks: int) -> int:
    return 1 << highest(ranks) if ranks else 0


@primitive
def traits_of(rules: RuleSet, hand: int) -> tuple[int, int]:
    ranks, paired, tripled = ranks_of(hand), ranks_with(hand, 2), ranks_with(hand, 3)
    in_straight = in_flush = 0
    if popcount(hand) >= 5:
        for run in range(rules.run_count):
            in_straight |= rules.runs[run] * (ranks & rules.runs[run] == rules.runs[run])
        for suit in range(4):
            suited = hand >> suit & FIRST_SUIT
            in_flush |= suited * (popcount(suited) >= 5)
    singles = ranks ^ paired
    loose = singles & ~(in_straight | in_flush)
    first = loose | (singles ^ loose) << 1 | (paired ^ tripled) << 2 | tripled << 3
    second = _top(ranks) | (loose & -loose) << 1 | _top(paired) << 2 | (paired & -paired) << 3
    full_house = tripled != 0 and popcount(paired) >= 2
    fives = (in_straight != 0) | (in_flush != 0) << 1 | full_house << 2
    fives |= (ranks_with(hand, 4) != 0) << 3
    above = fives | 1 << 4 + min(popcount(ranks), _MOST_RANKS)
    return first | hand >> _FIRST_ACE << _ABOVE_RANKS, second | above << _ABOVE_RANKS
