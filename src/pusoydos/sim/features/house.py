"""What version 2 of the features adds to the end of each row: the options after release 0.1."""

from pusoydos.rules.hand import HAND_SIZE
from pusoydos.sim.features.clues import Clues
from pusoydos.sim.features.rows import write, write_clues, write_flags
from pusoydos.sim.features.threats import UNIT, Threat, height, risk_of_bomb
from pusoydos.sim.kernel.answers import best_strength, has_bomb, yields_to_bomb
from pusoydos.sim.kernel.bits import DECK, TWOS, highest, popcount
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import (
    BARE_FOUR,
    FIVE,
    FOUR,
    PASS,
    SINGLE,
    cards_of,
    is_bomb,
    make_play,
    shape_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import BOMBS_ON_ANY, BOMBS_ON_TWOS, RuleSet
from pusoydos.sim.kernel.state import NOBODY, State, all_held, debt, guards_last_card
from pusoydos.sim.kernel.structs import Bytes


@primitive
def _write_options(row: Bytes, at: int, rules: RuleSet, state: State) -> int:
    """The options, and what they make of this turn."""
    flags = (
        rules.hand_size > HAND_SIZE,
        rules.deals_spare != 0,
        rules.twos_finish != 0,
        rules.twos_left != 0,
        rules.triples == 0,
        rules.exchange != 0,
        rules.bombs == BOMBS_ON_TWOS,
        rules.bombs == BOMBS_ON_ANY,
        rules.fours != 0,
        rules.last_card != 0,
        state.giving != 0,
        state.giving != 0 and state.leader == NOBODY,
        guards_last_card(rules, state),
        shape_of(state.to_beat) == FOUR,
        is_bomb(rules, state.to_beat),
        state.to_beat != PASS and yields_to_bomb(rules, state.to_beat),
    )
    return write_flags(row, at, flags)


@primitive
def _write_holding(row: Bytes, at: int, rules: RuleSet, cards: int) -> int:
    """What these cards would cost if left, and what the options let them do."""
    twos = popcount(cards & TWOS) * UNIT // 2
    four = best_strength(rules, cards, FOUR) if rules.fours else -1
    values = (
        debt(rules, cards) * 2,
        twos * rules.twos_left,
        twos * rules.twos_finish,
        has_bomb(rules, cards) * UNIT,
        height(make_play(FOUR, four, 1)) if four >= 0 else 0,
    )
    return write(row, at, values)


@primitive
def _shown(state: State, seat: int) -> int:
    """The cards that all know a seat to hold. An opening card tells nothing: it goes at once."""
    return state.shown[seat] & ~state.gone & ~state.opening


@primitive
def extend_position(
    row: Bytes, at: int, rules: RuleSet, state: State, clues: Clues, threat: Threat
) -> None:
    mover, hand = state.turn, state.hands[state.turn]
    unseen = DECK & ~state.gone & ~hand
    at = _write_holding(row, _write_options(row, at, rules, state), rules, hand)
    exposed = highest(_shown(state, mover)) + 1, popcount(state.barred[mover]) * 2
    at = write(row, at, (risk_of_bomb(threat), *exposed))
    for step in range(1, rules.players):
        seat = (mover + step) % rules.players
        shown, barred = _shown(state, seat), state.barred[seat]
        known = (
            highest(shown) + 1,
            popcount(shown) * UNIT,
            popcount(barred) * 2,
            popcount(barred & unseen & ~shown) * 8,
            rules.debts[popcount(state.hands[seat])] * 2,
        )
        at = write_clues(row, write(row, at, known), clues, seat, FOUR)


@primitive
def extend_move(row: Bytes, at: int, rules: RuleSet, state: State, move: int) -> None:
    hand, cards = state.hands[state.turn], cards_of(move)
    rest, theirs = hand ^ cards, 0
    for seat in range(rules.players):
        theirs |= _shown(state, seat) & ~hand
    bombs, is_four = is_bomb(rules, move), shape_of(move) == FOUR
    flags = (
        is_four,
        is_four and strength_of(move) >= BARE_FOUR,
        bombs,
        bombs and state.to_beat != PASS and shape_of(state.to_beat) != FIVE,
        not bombs and has_bomb(rules, hand) and not has_bomb(rules, rest),
        move != PASS and yields_to_bomb(rules, move),
        state.giving != 0,
        move != PASS and shape_of(move) == SINGLE and theirs > cards,
        cards & _shown(state, state.turn) != 0,
    )
    at = _write_holding(row, write_flags(row, at, flags), rules, rest)
    doublings = 0 if rest else rules.twos_finish * popcount(cards & TWOS)
    write(row, at, ((debt(rules, hand) - debt(rules, rest)) * 4, doublings * UNIT))


@primitive
def extend_oracle(row: Bytes, at: int, rules: RuleSet, state: State) -> None:
    at, held = _write_options(row, at, rules, state), all_held(state)
    for step in range(rules.players):
        hand = state.hands[(state.turn + step) % rules.players]
        at = write_flags(row, _write_holding(row, at, rules, hand), (hand & held & -held != 0,))
