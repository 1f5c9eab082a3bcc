"""One number for all that the kernel works out in a deal, to compare two compilations of it."""

from pusoydos.sim.device.entries import entry
from pusoydos.sim.features.clues import Clues, make_move
from pusoydos.sim.features.encoding import encode_decision
from pusoydos.sim.kernel.bits import DECK
from pusoydos.sim.kernel.chance import Rng, below, seed_stream
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import NOBODY, begin_exchange, score, shuffle
from pusoydos.sim.kernel.structs import Bytes
from pusoydos.sim.master.playouts import Playouts


@primitive
def _mixed(digest: int, value: int) -> int:
    digest = (digest ^ value) * 0x5851F42D4C957F2D
    return digest ^ digest >> 29 & DECK >> 17


@primitive
def _drained(digest: int, row: Bytes) -> int:
    for column in range(len(row)):
        digest, row[column] = _mixed(digest, row[column]), 0
    return digest


@entry
def fingerprint(rules: RuleSet, clues: Clues, room: Playouts, rng: Rng, seed: int) -> int:
    """Play a random deal, from empty clues, and digest its legal moves, features and scores."""
    state, moves, signals, digest = room.state, room.moves[:], room.signals, 0
    seed_stream(rng, seed, 0)
    shuffle(rules, state, rng, 0 if seed % 2 and rules.winner_leads else NOBODY)
    if seed % 2 and rules.exchange:
        begin_exchange(state, 1, 0)
    while not state.over:
        count = legal_moves(rules, state, moves)
        position, rows = signals.position[:], signals.rows[:count]
        encode_decision(rules, state, clues, moves[:count], position, rows, signals.outlook)
        digest = _drained(digest, position)
        for index in range(count):
            digest = _drained(_mixed(digest, moves[index]), rows[index])
        make_move(rules, state, clues, moves[below(rng, count)])
    for seat in range(rules.players):
        digest = _mixed(digest, score(rules, state, seat))
    return digest & DECK
