"""Guessing the hidden hands from the moves that their holders have made.

The reader gives each trait of a rival's hand the log of its odds. Guesses are drawn by those
odds with Metropolis's method: swap two cards, and sometimes swap them back if they fit less well.
"""

from typing import Annotated

from pusoydos.sim.features.clues import Clues
from pusoydos.sim.features.tells import TELL_FEATURES, encode_tells
from pusoydos.sim.features.traits import TRAITS, WORD, traits_of
from pusoydos.sim.kernel.bits import highest, lowest, nth_card, popcount
from pusoydos.sim.kernel.chance import Rng, below, random_bits
from pusoydos.sim.kernel.hidden import unseen_pool
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, NOBODY, State
from pusoydos.sim.kernel.structs import BySeat, Bytes, Ints
from pusoydos.sim.master.network import SCORE_UNIT, Network, Signals, read_tells

_SWAPS_A_CARD = 5
_HALVING = int(SCORE_UNIT * 0.6931)


class Reading:
    tells: Annotated[Bytes, TELL_FEATURES]
    odds: Annotated[Ints, MAX_SEATS, TRAITS]
    fits: BySeat
    """The sum of the odds of the hand that each seat is guessed to hold."""


@primitive
def read(
    rules: RuleSet, state: State, clues: Clues, reader: Network, reading: Reading, signals: Signals
) -> None:
    for rival in range(1, rules.players):
        seat = (state.turn + rival) % rules.players
        for column in range(TELL_FEATURES):
            reading.tells[column] = 0
        encode_tells(rules, state, clues, seat, reading.tells[:])
        read_tells(reader, reading.tells[:], signals)
        for trait in range(TRAITS):
            reading.odds[seat, trait] = signals.outputs[trait]


@primitive
def _fit(rules: RuleSet, reading: Reading, seat: int, hand: int) -> int:
    fit, words = 0, traits_of(rules, hand)
    for index in range(len(words)):
        word = words[index]
        while word:
            fit += reading.odds[seat, index * WORD + lowest(word)]
            word &= word - 1
    return fit


@inlined
def _holder(rules: RuleSet, state: State, card: int) -> int:
    holder = NOBODY
    for seat in range(rules.players):
        if state.hands[seat] & card:
            holder = seat
    return holder


@inlined
def _any_of(rng: Rng, cards: int) -> int:
    return nth_card(cards, below(rng, popcount(cards)))


@inlined
def _tolerance(rng: Rng) -> int:
    """Minus the log of a random fraction, to within 0.06, in whole numbers on every machine."""
    bits = random_bits(rng) | 1
    top = highest(bits)
    return (33 - top) * _HALVING - (bits * _HALVING >> top)


@primitive
def reshuffle(rules: RuleSet, state: State, reading: Reading, rng: Rng) -> None:
    """Change one guess at the hands that the seat on turn cannot see into another."""
    pool = unseen_pool(state, state.turn)
    for seat in range(rules.players):
        if seat != state.turn:
            reading.fits[seat] = _fit(rules, reading, seat, state.hands[seat])
    for _ in range(_SWAPS_A_CARD * popcount(pool)):
        given, taken = _any_of(rng, pool), _any_of(rng, pool)
        one, other = _holder(rules, state, given), _holder(rules, state, taken)
        if one < other:  # So that only `other` can be nobody, for a card that was not dealt.
            one, other, given, taken = other, one, taken, given
        is_dealt = other != NOBODY
        if one == other or state.barred[one] & taken or (is_dealt and state.barred[other] & given):
            continue
        fit = other_fit = _fit(rules, reading, one, state.hands[one] ^ given ^ taken)
        loss = reading.fits[one] - fit
        if is_dealt:
            other_fit = _fit(rules, reading, other, state.hands[other] ^ given ^ taken)
            loss += reading.fits[other] - other_fit
        if loss <= _tolerance(rng):
            state.hands[one] ^= given | taken
            reading.fits[one] = fit
            if is_dealt:
                state.hands[other] ^= given | taken
                reading.fits[other] = other_fit
