"""The one encoder of positions and moves, shared by training and play.

A feature is a byte in which `UNIT` stands for 1. Seats are counted clockwise from the mover, and
suits from the rule set's lowest, so one network can play by any rules. Each `_write` function
fills in part of a zeroed row, and returns where the next part begins.
"""

from pusoydos.rules.cards import RANKS
from pusoydos.rules.ranking import KIND_SPAN, RANK_BITS
from pusoydos.sim.features.clues import Clues
from pusoydos.sim.features.outlook import PLAN_FEATURES, Outlook, survey, write_plan
from pusoydos.sim.features.threats import UNIT, height, hold, threat_from
from pusoydos.sim.kernel.answers import best_strength, can_answer
from pusoydos.sim.kernel.bits import DECK, FIRST_SUIT, highest, popcount, rank_counts, whole_rank
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import (
    FIVE,
    PASS,
    SHAPES,
    SINGLE,
    cards_of,
    make_play,
    shape_of,
    size_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import CARDS, WINNER, RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, State
from pusoydos.sim.kernel.structs import Bytes, Ints

FEATURE_VERSION = 1
"""Weights are stamped with this. Any change to what a feature means needs a new one."""
POSITION_FEATURES = 288
MOVE_FEATURES = 64
ORACLE_FEATURES = 256
_RANK_COUNT = len(RANKS)
HIDDEN_FEATURES = (MAX_SEATS - 1) * _RANK_COUNT
"""An oracle row begins with this many counts: the other seats' cards of each rank."""

_HIGH_CARDS = 12


@primitive
def _write(row: Bytes, at: int, values: tuple[int, ...]) -> int:
    for index in range(len(values)):
        row[at + index] = min(max(values[index], 0), 255)
    return at + len(values)


@primitive
def _write_flags(row: Bytes, at: int, flags: tuple[bool, ...]) -> int:
    for index in range(len(flags)):
        row[at + index] = flags[index] * UNIT
    return at + len(flags)


@primitive
def _write_ranks(row: Bytes, at: int, cards: int) -> int:
    counts = rank_counts(cards)
    for rank in range(_RANK_COUNT):
        row[at + rank] = (counts >> 4 * rank & RANK_BITS) * UNIT // 2
    return at + _RANK_COUNT


@primitive
def _write_cards(row: Bytes, at: int, cards: int) -> int:
    """Counts by rank, and the highest cards one by one, since their suits decide tricks."""
    for index in range(_HIGH_CARDS):
        row[at + index] = (cards >> 51 - index & 1) * UNIT
    return _write_ranks(row, at + _HIGH_CARDS, cards)


@primitive
def _write_count(row: Bytes, at: int, held: int) -> int:
    row[at] = held * 10
    sizes = (held == 1, held == 2, held == 3, held == 4, held >= 5, held >= 10, held == 13)
    return _write_flags(row, at + 1, sizes)


@primitive
def _write_play(row: Bytes, at: int, play: int) -> int:
    if play:
        row[at + shape_of(play)] = UNIT
        row[at + SHAPES] = height(play)
    return at + SHAPES + 1


@primitive
def _write_seat(row: Bytes, at: int, state: State, seat: int) -> int:
    held = popcount(state.hands[seat])
    status = (held > 0, held == 0, state.passed >> seat & 1 == 1, state.to_beat_by == seat)
    return _write_flags(row, _write_count(row, at, held), status)


@primitive
def _write_table(row: Bytes, at: int, rules: RuleSet, state: State) -> int:
    """The rules and the trick."""
    two_tops_a_run = rules.run_tops[rules.run_count - 1] == _RANK_COUNT - 1
    flags = (
        rules.players == 2,
        rules.players == 3,
        rules.pass_locks != 0,
        rules.play_on != 0,
        rules.scoring == WINNER,
        rules.scoring == CARDS,
        rules.flushes_by_suit != 0,
        rules.run_count == 8,
        rules.run_count == 11,
        two_tops_a_run,
        state.required != 0,
        state.to_beat == PASS,
    )
    at = _write_play(row, _write_flags(row, at, flags), state.to_beat)
    holding, answering = popcount(state.holding), popcount(state.holding & ~state.passed)
    return _write(row, at, (holding * 32, answering * 32, popcount(state.gone) * 2))


@primitive
def _write_rival(row: Bytes, at: int, state: State, clues: Clues, seat: int, unseen: int) -> int:
    lead = popcount(state.hands[state.turn]) - popcount(state.hands[seat])
    at = _write_flags(row, _write_seat(row, at, state, seat), (lead > 0, lead == 0))
    at = _write_ranks(row, at, state.played[seat])
    at = _write_ranks(row, at, clues.skipped[seat] & unseen)
    for slot in range(seat * SHAPES, (seat + 1) * SHAPES):
        passed = clues.weakest_passed[slot]
        weakness = UNIT + 16 - height(passed) if passed else 0
        at = _write(row, at, (weakness, height(clues.latest[slot]), clues.plays_made[slot] * 32))
    at = _write_play(row, at, clues.latest_lead[seat])
    return _write(row, at, (min(clues.held_back[seat], 2) * UNIT, min(clues.bided[seat], 2) * UNIT))


@primitive
def _write_move(row: Bytes, rules: RuleSet, state: State, move: int) -> int:
    """The move itself, and what it leaves in the hand."""
    hand = state.hands[state.turn]
    rest = hand & ~cards_of(move)
    left = popcount(rest)
    behind, matches_a_hand = 0, False
    for seat in range(rules.players):
        if seat != state.turn and state.hands[seat]:
            behind += popcount(state.hands[seat]) - left > 0
            behind -= popcount(state.hands[seat]) - left < 0
            matches_a_hand |= popcount(state.hands[seat]) == size_of(move)
    at = _write(row, _write_ranks(row, 0, rest), (left * 10, UNIT + behind * 16))
    kinds = SHAPES + 3
    if move:
        five_kind = min(strength_of(move) // KIND_SPAN, 3) if shape_of(move) == FIVE else 0
        row[at + shape_of(move) + five_kind] = UNIT
    top = highest(cards_of(move) or hand)
    splits_a_rank = move != PASS and rest & whole_rank(top) != 0
    flags = (move == PASS, left == 0, matches_a_hand, splits_a_rank, move & hand & -hand != 0)
    at = _write_flags(row, at + kinds, flags)
    return _write(row, at, (height(move), popcount(cards_of(move) >> 48) * UNIT))


@primitive
def encode_decision(
    rules: RuleSet,
    state: State,
    clues: Clues,
    moves: Ints,
    position: Bytes,
    move_rows: Bytes,
    outlook: Outlook,
) -> None:
    """Describe what the mover knows, and each of its moves. Of other hands, only sizes are read."""
    mover = state.turn
    hand = state.hands[mover]
    unseen = DECK & ~state.gone & ~hand
    rivals = state.holding & ~(1 << mover)
    threat = threat_from(state, rivals, unseen)
    in_trick = threat_from(state, rivals & ~state.passed if rules.pass_locks else rivals, unseen)
    survey(rules, threat, hand, outlook)

    cost, fewest = write_plan(outlook, hand, position, 0)
    at = _write_count(position, PLAN_FEATURES, popcount(hand))
    at = _write_cards(position, _write_cards(position, at, hand), unseen)
    for suit in range(4):
        position[at + suit] = popcount(unseen & FIRST_SUIT << suit) * 10
    position[at + 4] = int(threat.single * UNIT)
    at = _write_table(position, at + 5, rules, state)
    for step in range(1, rules.players):
        at = _write_rival(position, at, state, clues, (mover + step) % rules.players, unseen)

    for index in range(len(moves)):
        move, row = moves[index], move_rows[index]
        at = _write_move(row, rules, state, move)
        cost_left, plays_left = write_plan(outlook, hand & ~cards_of(move), row, at)
        gain = (2 * UNIT + (cost - cost_left) // 2, 2 * UNIT + (fewest - plays_left) * 32)
        at = _write(row, at + PLAN_FEATURES, gain)
        if move:
            holds = hold(rules, threat, move)
            holds_now = hold(rules, in_trick, move) if state.passed else holds
            top = highest(cards_of(move))
            higher = popcount(hand >> top + 1) * 16
            stands = (holds_now == UNIT) * UNIT
            _write(row, at, (holds, holds_now, stands, outlook.standing[top], higher))


@primitive
def encode_oracle(rules: RuleSet, state: State, row: Bytes, outlook: Outlook) -> None:
    """Describe every hand, for a critic. No player may be shown this."""
    held = state.hands[0] | state.hands[1] | state.hands[2] | state.hands[3]
    at = _write_table(row, MAX_SEATS * _RANK_COUNT, rules, state)
    for step in range(rules.players):
        seat = (state.turn + step) % rules.players
        hand = state.hands[seat]
        _write_ranks(row, (step - 1) % MAX_SEATS * _RANK_COUNT, hand)
        threat = threat_from(state, state.holding & ~(1 << seat), held ^ hand)
        survey(rules, threat, hand, outlook)
        write_plan(outlook, hand, row, at)
        at = _write_seat(row, at + PLAN_FEATURES, state, seat)
        for shape in range(SINGLE, SHAPES):
            best = best_strength(rules, hand, shape)
            row[at + shape] = height(make_play(shape, best, 1)) if best >= 0 else 0
        answers = state.to_beat != PASS and can_answer(rules, hand, state.to_beat)
        wins_shape = answers and best_strength(
            rules, hand, shape_of(state.to_beat)
        ) > best_strength(rules, held ^ hand, shape_of(state.to_beat))
        at = _write_flags(row, at + SHAPES, (answers, wins_shape))
