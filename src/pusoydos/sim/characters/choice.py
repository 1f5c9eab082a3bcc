"""A character's move: what the policy or a first impulse suggests, bent by the character's likings.

Chance decides only which turns go without thought, so every mistake is one that a person makes.
"""

from pusoydos.sim.features.clues import Clues
from pusoydos.sim.kernel.bits import TWOS, lowest, popcount
from pusoydos.sim.kernel.chance import below, seed_stream
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.plays import FIVE, PASS, SHAPES, SINGLE, cards_of, shape_of, size_of
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, State
from pusoydos.sim.master.choice import Search
from pusoydos.sim.master.network import SCORE_UNIT, Network, score_moves
from pusoydos.sim.search.certainties import NONE, sure_win

FEW_CARDS = 4
"""A hand this small is near its end: the time to spend twos, or to be blocked."""
MANY_CARDS = 10
"""A larger hand has hardly been played from."""
_POINT = SCORE_UNIT // 10
_URGE_TO_PASS, _URGE_A_CARD = -60, 8


class Manner:
    """Likings are in points. On impulse, a card is a point dearer than the one below it; to the
    policy, a move that is 10 points ahead of another is e times as likely."""

    lapses: int
    """Of 100 turns, how many are played on impulse."""
    forgets: int
    """Whether it thinks as if no card had gone but those on top."""
    counts: int
    """Whether it looks for a sure win first."""
    fives: int
    """For a five-card hand."""
    sets: int
    """For leading two to four cards."""
    hoarding: int
    """Against each 2 that is spent early."""
    haste: int
    """For answering with the highest card from many; a lower one gets its share."""
    blocking: int
    """Once a rival has few cards: for a high card, or for leading more than one."""


@primitive
def _height(move: int) -> int:
    """The mean place of its cards in the deck, from 0 to 51."""
    cards, total = cards_of(move), 0
    while cards:
        total += lowest(cards)
        cards &= cards - 1
    return total // max(size_of(move), 1)


@primitive
def _impulse(move: int) -> int:
    """Be rid of many cards and low ones, whatever that breaks up."""
    return _URGE_TO_PASS if move == PASS else _URGE_A_CARD * (size_of(move) - 1) - _height(move)


@primitive
def _is_threatened(state: State) -> bool:
    threatened = False
    for seat in range(MAX_SEATS):
        threatened |= seat != state.turn and 0 < popcount(state.hands[seat]) <= FEW_CARDS
    return threatened


@primitive
def _liking(manner: Manner, state: State, move: int) -> int:
    if move == PASS or state.giving:
        return 0
    shape, answers = shape_of(move), state.to_beat != PASS
    points = manner.fives * (shape == FIVE) + manner.sets * (SINGLE < shape < FIVE and not answers)
    if popcount(state.hands[state.turn] & ~move) > FEW_CARDS:
        points -= manner.hoarding * popcount(move & TWOS)
    force = manner.haste * (answers and popcount(state.hands[state.turn]) > MANY_CARDS)
    if _is_threatened(state):
        force += manner.blocking if answers or shape == SINGLE else 0
        points += 0 if answers or shape == SINGLE else manner.blocking
    return points + force * _height(move) // 51


@primitive
def _forget(state: State, clues: Clues) -> None:
    state.gone = cards_of(state.to_beat)
    for seat in range(MAX_SEATS):
        state.played[seat] &= state.gone
        state.shown[seat] = state.barred[seat] = 0
        clues.latest_lead[seat] = clues.skipped[seat] = 0
        clues.held_back[seat] = clues.bided[seat] = 0
    for slot in range(MAX_SEATS * SHAPES):
        clues.weakest_passed[slot] = clues.latest[slot] = clues.plays_made[slot] = 0


@primitive
def move_in_character(
    rules: RuleSet,
    state: State,
    clues: Clues,
    network: Network,
    search: Search,
    manner: Manner,
    seed: int,
) -> int:
    """The mover's cards; none for a pass. Of other hands, only sizes are read."""
    count, room = legal_moves(rules, state, search.moves[:]), search.playouts
    moves, scores, hand = search.moves[:count], search.scores[:count], state.hands[state.turn]
    for move in moves:
        if count == 1 or cards_of(move) == hand:
            return cards_of(move)
    best = sure_win(rules, state, moves, search.certainties) if manner.counts else NONE
    if best != NONE:
        return cards_of(moves[best])

    seed_stream(room.rng, seed, hand << 8 | state.moves)
    if below(room.rng, 100) < manner.lapses:
        for index in range(count):
            scores[index] = _POINT * _impulse(moves[index])
    else:
        room.state, room.clues = state, clues
        if manner.forgets:
            _forget(room.state, room.clues)
        score_moves(rules, room.state, room.clues, network, moves, scores, room.signals)
    best = 0
    for index in range(count):
        scores[index] += _POINT * _liking(manner, state, moves[index])
        if scores[index] > scores[best]:
            best = index
    return cards_of(moves[best])
