"""Each sensible move's expected stakes: the network plays the deal out over redealt hands."""

import hashlib
from math import log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pusoydos.bots.master.judgement import move_chances, playouts
from pusoydos.coach.situation import Situation
from pusoydos.rules.moves import Move
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.spread import inflation

Stakes = NDArray[np.float64]

SAMPLES_AT_THE_START = 48
"""A batch of redeals when every card is still held. Later batches are larger, as they cost less."""
MOST_SAMPLES = 160
SHORTLIST, ENDGAME_SHORTLIST, ENDGAME_CARDS = 4, 10, 16
RACES = 3
# The policy's opinion before any playout, in units: how much worse a move is for each factor of e
# in its chance, at most, and how far that may be off.
PRIOR_SLOPE, PRIOR_FLOOR, PRIOR_SPREAD = 0.02, -0.2, 0.07


class Gap(NamedTuple):
    """How much better one move did than another on the same redeals."""

    mean: float
    error: float
    """The standard error."""


class Ranked(NamedTuple):
    best: Move
    stakes: dict[Move, float]
    """By move, the best's first."""


def unit(rules: Rules) -> float:
    """The size of a typical win, which every threshold is a share of."""
    plain = (rules.players - 1) * (4 if rules.scoring == "cards" else 1)
    return plain * float(inflation(ruleset(rules)))


def gap(better: Stakes, worse: Stakes) -> Gap:
    differences = better - worse
    return Gap(float(differences.mean()), float(differences.std(ddof=1)) / sqrt(len(differences)))


class Sampler:
    """Hands out batches of redeals, never the same one twice."""

    def __init__(self, at: Situation, effort: int, seed: int) -> None:
        view = at.view
        self._at = at
        self._seed = _seed_of(view, seed)
        self._used = 0
        self.batch = effort * min(SAMPLES_AT_THE_START * 52 // sum(view.counts), MOST_SAMPLES)
        # What going out next is worth, where that depends on no cards, left or played last.
        rules = view.rules
        fixed = not (rules.scoring == "cards" or rules.twos_finish or rules.twos_left)
        self._prize = rules.players - 1 - 2 * len(view.out) if fixed else None

    def is_exact(self, move: Move) -> bool:
        return self._prize is not None and move in self._at.sure_moves

    def draw(self, moves: list[Move], batches: int = 1) -> dict[Move, Stakes]:
        count = self.batch * batches
        self._used += count
        return self.play_out(moves, self._used - count, count)

    def play_out(self, moves: list[Move], first: int, count: int) -> dict[Move, Stakes]:
        """Each move's stakes in these redeals, which are the same whenever they are asked for."""
        unsure = [move for move in moves if not self.is_exact(move)]
        rows = playouts(self._at.view, unsure, count, self._seed, first_sample=first)
        drawn = dict(zip(unsure, rows.astype(np.float64), strict=True))
        return {m: drawn[m] if m in drawn else np.full(count, self._prize, float) for m in moves}


def _seed_of(view: View, seed: int) -> int:
    # From the view alone, so that neither a hidden card nor an earlier call can change advice.
    history = [(turn.seat, turn.move.mask) for turn in view.history]
    known = seed, view.hand_mask, view.counts, view.turn, history
    return int.from_bytes(hashlib.blake2b(repr(known).encode(), digest_size=7).digest())


def by_liking(at: Situation) -> list[Move]:
    """The legal moves, the policy's favourite first."""
    chances = move_chances(at.view)
    return sorted(at.moves, key=lambda move: -chances[move])


def rank_moves(at: Situation, sampler: Sampler) -> Ranked:
    """Race the policy's favourites, dropping each as it falls behind. A sure win needs no race."""
    view, size = at.view, unit(at.view.rules)
    chances = move_chances(view)
    liked = sorted(at.moves, key=lambda move: -chances[move])
    shortlist = liked[: ENDGAME_SHORTLIST if sum(view.counts) <= ENDGAME_CARDS else SHORTLIST]
    favourite = at.sure_moves[0] if at.sure_moves else liked[0]
    results = sampler.draw(list(dict.fromkeys([favourite, *shortlist])))

    def belief(move: Move) -> Gap:
        """The move's lead over the favourite, with the policy's opinion weighed in."""
        if move == favourite:
            return Gap(0, 0)
        seen = gap(results[move], results[favourite][: len(results[move])])
        odds = log(max(chances[move], 1e-30) / chances[favourite])
        prior = max(PRIOR_SLOPE * odds, PRIOR_FLOOR) * size
        trust = 1 / (1 + (seen.error / (PRIOR_SPREAD * size)) ** 2)
        return Gap(prior + trust * (seen.mean - prior), seen.error * sqrt(trust))

    def is_rival(move: Move) -> bool:
        lead = belief(move)
        return lead.error > 0 and lead.mean + lead.error > 0

    best = favourite
    if not at.sure_moves:
        rivals = shortlist
        for _ in range(RACES - 1):
            if not (rivals := [move for move in rivals if is_rival(move)]):
                break
            for move, more in sampler.draw([favourite, *rivals]).items():
                results[move] = np.concatenate([results[move], more])
        best = max(results, key=lambda move: belief(move).mean)

    base = float(results[favourite].mean())
    if at.sure_moves:
        stakes = {move: float(results[move].mean()) for move in results}
    else:
        stakes = {move: base + belief(move).mean for move in results}
    order = sorted(stakes, key=lambda move: (move != best, -stakes[move]))
    return Ranked(best, {move: stakes[move] for move in order})
