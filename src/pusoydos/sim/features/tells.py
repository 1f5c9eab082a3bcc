"""The reader's input: the moves that one rival has made, and what it faced when it made each.

All of it is public, so it is the same whoever is looking.
"""

from pusoydos.rules.cards import RANKS
from pusoydos.sim.features.clues import REMEMBERED, Clues
from pusoydos.sim.features.rows import write, write_flags, write_ranks
from pusoydos.sim.features.threats import UNIT, height
from pusoydos.sim.kernel.bits import DECK, highest, lowest, popcount, ranks_of
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.plays import FIVE, PAIR, PASS, SINGLE, cards_of, shape_of, size_of
from pusoydos.sim.kernel.ruleset import CARDS, WINNER, RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, State
from pusoydos.sim.kernel.structs import Bytes

_RANK_COUNT = len(RANKS)
(
    _PLAYED_ALONE,
    _PLAYED_IN_GROUP,
    _UNDER_LED_SINGLE,
    _UNDER_LED_GROUP,
    _SKIPPED,
    _SKIPPED_LATELY,
    _PASSED_WITH,
    _GROUP_NOT_PLAYED,
    _KEPT_IN_DANGER,
    _TALLIES,
) = range(0, 10 * _RANK_COUNT, _RANK_COUNT)
"""Where each tally by rank begins. Most count the times that such a card would have been legal."""
_FIVES_PASSED, _LEADS = _TALLIES, _TALLIES + 1
_FIRST_MOVE = _LEADS + 5
_MOVES, _MOVE_WIDTH = 6, 17
"""So many of its latest moves are described one by one."""
TELL_FEATURES = 276
"""Rounded up to an even number, as the network reads its inputs in pairs."""


@inlined
def _tally(row: Bytes, at: int, cards: int) -> None:
    ranks = ranks_of(cards)
    while ranks:
        column = at + lowest(ranks) // 4
        row[column] = min(row[column] + UNIT // 2, 2 * UNIT)
        ranks &= ranks - 1


@inlined
def _between(lower: int, upper: int) -> int:
    """The cards above all of one play's and below all of another's. A pass sets no bound."""
    cards = cards_of(upper)
    return (cards & -cards) - 1 & -1 << highest(cards_of(lower)) + 1


@primitive
def _tally_move(row: Bytes, to_beat: int, move: int, live: int, in_danger: bool) -> None:
    """`live` is the cards that had not gone."""
    shape, cards = shape_of(move or to_beat), cards_of(move)
    if not to_beat:
        row[_LEADS + shape] = min(row[_LEADS + shape] + UNIT // 2, 2 * UNIT)
    if shape == FIVE:
        if move == PASS:
            row[_FIVES_PASSED] = max(row[_FIVES_PASSED], UNIT + 16 - height(to_beat))
        return
    cheaper = live & _between(to_beat, move)
    _tally(row, _PLAYED_ALONE if shape == SINGLE else _PLAYED_IN_GROUP, cards)
    if not to_beat:
        _tally(row, _UNDER_LED_SINGLE if shape == SINGLE else _UNDER_LED_GROUP, cheaper)
    elif shape != SINGLE:
        _tally(row, _GROUP_NOT_PLAYED, cheaper)
    else:
        _tally(row, _SKIPPED if move else _PASSED_WITH, cheaper)
    if shape == SINGLE and in_danger:
        _tally(row, _KEPT_IN_DANGER, live & _between(move or to_beat, PASS))


@inlined
def _held_then(state: State, seat: int, later: int) -> int:
    return popcount(state.hands[seat]) + popcount(state.played[seat] & later)


@primitive
def _answered(clues: Clues, index: int) -> int:
    """The number of the play that a move had to beat; -1 if it led.

    If that play is forgotten, the move passes for a lead, in training as in play.
    """
    if clues.movers[index % REMEMBERED] >= MAX_SEATS:
        return -1
    for earlier in range(index - 1, max(clues.noted - REMEMBERED, 0) - 1, -1):
        if clues.moves[earlier % REMEMBERED]:
            return earlier
    return -1


@primitive
def _write_move(
    row: Bytes, rules: RuleSet, state: State, clues: Clues, index: int, later: int, nth: int
) -> None:
    """A seat's nth move from its last. `later` is the cards of that move and of all since."""
    move, seat = clues.moves[index % REMEMBERED], clues.movers[index % REMEMBERED] % MAX_SEATS
    answered, to_beat, their_cards = _answered(clues, index), PASS, 0
    if answered >= 0:
        to_beat = clues.moves[answered % REMEMBERED]
        their_cards = _held_then(state, clues.movers[answered % REMEMBERED] % MAX_SEATS, later)
    if not move | to_beat:
        return
    fewest, live = rules.hand_size, DECK & ~state.gone | later
    for other in range(rules.players):
        if other != seat:
            fewest = min(fewest, _held_then(state, other, later) or fewest)
    _tally_move(row, to_beat, move, live, fewest <= 2)
    shape, cheaper = shape_of(move or to_beat), _between(to_beat, move)
    if nth < 2 and shape == SINGLE:
        _tally(row, _SKIPPED_LATELY, live & cheaper)
    if nth < _MOVES:
        kind = (move == PASS, to_beat == PASS, shape == SINGLE, shape == PAIR, shape == FIVE)
        at = write_flags(row, _FIRST_MOVE + nth * _MOVE_WIDTH, kind)
        next_cards = _held_then(state, (seat + 1) % rules.players, later)
        at = write_flags(row, at, (fewest == 1, fewest == 2, next_cards == 1))
        above = popcount(live >> highest(cards_of(move or to_beat)) + 1)
        values = (
            height(move),
            height(to_beat),
            size_of(move) * 16,
            _held_then(state, seat, later) * 10,
            fewest * 10,
            their_cards * 10,
            next_cards * 10,
            UNIT * 4 // (2 + above),
            popcount(state.played[seat] & later & cheaper) * 32,
        )
        write(row, at, values)


@primitive
def encode_tells(rules: RuleSet, state: State, clues: Clues, seat: int, row: Bytes) -> None:
    """Describe a seat in a zeroed row. Of the hands, only sizes are read."""
    later = nth = 0
    for index in range(clues.noted - 1, max(clues.noted - REMEMBERED, 0) - 1, -1):
        later |= cards_of(clues.moves[index % REMEMBERED])
        if clues.movers[index % REMEMBERED] % MAX_SEATS == seat:
            _write_move(row, rules, state, clues, index, later, nth)
            nth += 1
    held = popcount(state.hands[seat])
    at = write_ranks(row, _FIRST_MOVE + _MOVES * _MOVE_WIDTH, state.played[seat])
    at = write_ranks(row, at, state.gone)
    at = write_flags(row, at, (held == 1, held == 2, held == 3, held == 4, held == 5, held >= 10))
    at = write(row, at, (held * 10, nth * 10, clues.held_back[seat] * 32, clues.bided[seat] * 32))
    options = (
        rules.players == 2,
        rules.players == 3,
        rules.pass_locks != 0,
        rules.play_on != 0,
        rules.scoring == WINNER,
        rules.scoring == CARDS,
        rules.twos_finish != 0,
        rules.twos_left != 0,
        rules.triples == 0,
        rules.bombs != 0,
        rules.fours != 0,
        rules.last_card != 0,
        state.loser == seat,
        state.played[seat] & state.opening != 0,
    )
    write_flags(row, at, options)
