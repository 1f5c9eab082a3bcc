"""The one encoder of positions and moves, shared by training and play.

Seats are counted clockwise from the mover, and suits from the rule set's lowest, so one network can
play by any rules. A row of version 2 is one of version 1 with more columns after it, so the length
of the rows that the encoder is given tells it which to write.
"""

from typing import NamedTuple

from pusoydos.rules.cards import RANKS
from pusoydos.rules.ranking import KIND_SPAN
from pusoydos.sim.features.clues import Clues
from pusoydos.sim.features.house import extend_move, extend_oracle, extend_position
from pusoydos.sim.features.outlook import PLAN_FEATURES, Outlook, survey, write_plan
from pusoydos.sim.features.rows import write, write_clues, write_flags, write_ranks
from pusoydos.sim.features.threats import UNIT, height, hold, threat_from
from pusoydos.sim.kernel.answers import best_strength, can_answer
from pusoydos.sim.kernel.bits import DECK, FIRST_SUIT, highest, popcount, whole_rank
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import (
    FIVE,
    FOUR,
    PAIR,
    PASS,
    SINGLE,
    TRIPLE,
    cards_of,
    make_play,
    shape_of,
    size_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import CARDS, WINNER, RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, State, all_held
from pusoydos.sim.kernel.structs import Bytes, Ints


class Widths(NamedTuple):
    position: int
    move: int
    oracle: int


WIDTHS = {1: Widths(288, 64, 256), 2: Widths(336, 80, 296)}
"""By version. Weights are stamped with theirs; any change to what a feature means needs another."""
FEATURE_VERSION = max(WIDTHS)
POSITION_FEATURES, MOVE_FEATURES, ORACLE_FEATURES = WIDTHS[FEATURE_VERSION]
_FIRST_POSITION, _FIRST_MOVE, _FIRST_ORACLE = WIDTHS[1]
_RANK_COUNT = len(RANKS)
HIDDEN_FEATURES = (MAX_SEATS - 1) * _RANK_COUNT
"""An oracle row begins with this many counts: the other seats' cards of each rank."""

_HIGH_CARDS = 12
_SHAPES = (SINGLE, PAIR, TRIPLE, FIVE)
"""Those that version 1 has columns for."""
_SHAPE_COUNT = len(_SHAPES)


@primitive
def _column(play: int) -> int:
    """Where a play's shape is among `_SHAPES`. Four cards share the column of three."""
    return shape_of(play) - (shape_of(play) >= FOUR)


@primitive
def _write_cards(row: Bytes, at: int, cards: int) -> int:
    """Counts by rank, and the highest cards one by one, since their suits decide tricks."""
    for index in range(_HIGH_CARDS):
        row[at + index] = (cards >> 51 - index & 1) * UNIT
    return write_ranks(row, at + _HIGH_CARDS, cards)


@primitive
def _write_count(row: Bytes, at: int, rules: RuleSet, held: int) -> int:
    row[at] = held * 10
    is_whole = held >= rules.hand_size
    sizes = (held == 1, held == 2, held == 3, held == 4, held >= 5, held >= 10, is_whole)
    return write_flags(row, at + 1, sizes)


@primitive
def _write_play(row: Bytes, at: int, play: int) -> int:
    if play:
        row[at + _column(play)] = UNIT
        row[at + _SHAPE_COUNT] = height(play)
    return at + _SHAPE_COUNT + 1


@primitive
def _write_seat(row: Bytes, at: int, rules: RuleSet, state: State, seat: int) -> int:
    held = popcount(state.hands[seat])
    status = (held > 0, held == 0, state.passed >> seat & 1 == 1, state.to_beat_by == seat)
    return write_flags(row, _write_count(row, at, rules, held), status)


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
    at = _write_play(row, write_flags(row, at, flags), state.to_beat)
    holding, answering = popcount(state.holding), popcount(state.holding & ~state.passed)
    return write(row, at, (holding * 32, answering * 32, popcount(state.gone) * 2))


@primitive
def _write_rival(
    row: Bytes, at: int, rules: RuleSet, state: State, clues: Clues, seat: int, unseen: int
) -> int:
    lead = popcount(state.hands[state.turn]) - popcount(state.hands[seat])
    at = write_flags(row, _write_seat(row, at, rules, state, seat), (lead > 0, lead == 0))
    at = write_ranks(row, at, state.played[seat])
    at = write_ranks(row, at, clues.skipped[seat] & unseen)
    for shape in _SHAPES:
        at = write_clues(row, at, clues, seat, shape)
    at = _write_play(row, at, clues.latest_lead[seat])
    return write(row, at, (min(clues.held_back[seat], 2) * UNIT, min(clues.bided[seat], 2) * UNIT))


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
    at = write(row, write_ranks(row, 0, rest), (left * 10, UNIT + behind * 16))
    kinds = _SHAPE_COUNT + 3
    if move:
        five_kind = min(strength_of(move) // KIND_SPAN, 3) if shape_of(move) == FIVE else 0
        row[at + _column(move) + five_kind] = UNIT
    top = highest(cards_of(move) or hand)
    splits_a_rank = move != PASS and rest & whole_rank(top) != 0
    flags = (move == PASS, left == 0, matches_a_hand, splits_a_rank, move & hand & -hand != 0)
    at = write_flags(row, at + kinds, flags)
    return write(row, at, (height(move), popcount(cards_of(move) >> 48) * UNIT))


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
    threat = threat_from(rules, state, rivals, unseen)
    locked_out = state.passed if rules.pass_locks else 0
    in_trick = threat_from(rules, state, rivals & ~locked_out, unseen) if locked_out else threat
    survey(rules, threat, hand, outlook)

    cost, fewest = write_plan(rules, outlook, hand, position, 0)
    at = _write_count(position, PLAN_FEATURES, rules, popcount(hand))
    at = _write_cards(position, _write_cards(position, at, hand), unseen)
    for suit in range(4):
        position[at + suit] = popcount(unseen & FIRST_SUIT << suit) * 10
    position[at + 4] = int(threat.single * UNIT)
    at = _write_table(position, at + 5, rules, state)
    for step in range(1, rules.players):
        at = _write_rival(position, at, rules, state, clues, (mover + step) % rules.players, unseen)
    is_extended = len(position) > _FIRST_POSITION
    if is_extended:
        extend_position(position, _FIRST_POSITION, rules, state, clues, threat)

    for index in range(len(moves)):
        move, row = moves[index], move_rows[index]
        at = _write_move(row, rules, state, move)
        cost_left, plays_left = write_plan(rules, outlook, hand & ~cards_of(move), row, at)
        gain = (2 * UNIT + (cost - cost_left) // 2, 2 * UNIT + (fewest - plays_left) * 32)
        at = write(row, at + PLAN_FEATURES, gain)
        if move:
            holds = hold(rules, threat, move)
            holds_now = hold(rules, in_trick, move) if locked_out else holds
            top = highest(cards_of(move))
            higher = popcount(hand >> top + 1) * 16
            stands = (holds_now == UNIT) * UNIT
            write(row, at, (holds, holds_now, stands, outlook.standing[top], higher))
        if is_extended:
            extend_move(row, _FIRST_MOVE, rules, state, move)


@primitive
def encode_oracle(rules: RuleSet, state: State, row: Bytes, outlook: Outlook) -> None:
    """Describe every hand, for a critic. No player may be shown this."""
    held = all_held(state)
    at = _write_table(row, MAX_SEATS * _RANK_COUNT, rules, state)
    for step in range(rules.players):
        seat = (state.turn + step) % rules.players
        hand = state.hands[seat]
        write_ranks(row, (step - 1) % MAX_SEATS * _RANK_COUNT, hand)
        threat = threat_from(rules, state, state.holding & ~(1 << seat), held ^ hand)
        survey(rules, threat, hand, outlook)
        write_plan(rules, outlook, hand, row, at)
        at = _write_seat(row, at + PLAN_FEATURES, rules, state, seat)
        for column in range(_SHAPE_COUNT):
            best = best_strength(rules, hand, _SHAPES[column])
            row[at + column] = height(make_play(_SHAPES[column], best, 1)) if best >= 0 else 0
        answers = state.to_beat != PASS and can_answer(rules, hand, state.to_beat)
        wins_shape = answers and best_strength(
            rules, hand, shape_of(state.to_beat)
        ) > best_strength(rules, held ^ hand, shape_of(state.to_beat))
        at = write_flags(row, at + _SHAPE_COUNT, (answers, wins_shape))
    if len(row) > _FIRST_ORACLE:
        extend_oracle(row, _FIRST_ORACLE, rules, state)
