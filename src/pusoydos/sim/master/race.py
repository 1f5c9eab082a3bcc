"""Finding the best of the policy's favourites, by playing them all out on the same guessed hands.

A move's lead over another is measured in standard deviations of their difference on one guess, so
the same numbers serve every scoring. The policy's opinion counts as so many guesses of its own.
"""

from math import sqrt
from typing import Annotated

from pusoydos.sim.features.clues import Clues
from pusoydos.sim.kernel.bits import lowest, popcount
from pusoydos.sim.kernel.hidden import redeal
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import all_held
from pusoydos.sim.kernel.structs import Ints
from pusoydos.sim.master.network import SCORE_UNIT, Network
from pusoydos.sim.master.playouts import Playouts, play_out
from pusoydos.sim.master.reading import reshuffle

MAX_RUNNERS = 8
WORK_AN_EFFORT = 1500
"""The most that a race may do, in the units of `Playouts.work`. This takes about a millisecond."""
_LEAD_A_SCORE = 0.012 / SCORE_UNIT
"""The lead that the policy expects of a move, for each point by which it outscores another."""
_HEAD_START = 0.25
"""The favourite's, in standard errors, so that noise seldom puts an odd move in its place."""
_PRICE = 1.5e-3
"""At an effort of 1, what a unit of work must be expected to gain."""
_LAP = 4
_TRIALS_AN_EFFORT = 2


class Race:
    stakes: Annotated[Ints, MAX_RUNNERS]
    totals: Annotated[Ints, MAX_RUNNERS]
    squares: Annotated[Ints, MAX_RUNNERS, MAX_RUNNERS]
    """For each two moves, the sum of the squares of the differences in their stakes."""
    guesses: int
    trust: int
    """How many guesses the policy's opinion is worth."""


@primitive
def _lead(race: Race, scores: Ints, one: int, other: int) -> float:
    """In standard errors."""
    lead = (scores[one] - scores[other]) * _LEAD_A_SCORE * race.trust
    if race.squares[one, other]:
        # With a stake added, one stray result cannot part two moves that nearly always agree.
        deviation = sqrt(race.squares[one, other] / race.guesses + 1)
        lead += (race.totals[one] - race.totals[other]) / deviation
    head_start = _HEAD_START * ((one == 0) - (other == 0))
    return float(lead) / sqrt(race.trust + race.guesses) + head_start


@primitive
def _leader(race: Race, scores: Ints, running: int) -> int:
    leader = lowest(running)
    for runner in range(leader + 1, len(scores)):
        if running >> runner & 1 and _lead(race, scores, runner, leader) > 0:
            leader = runner
    return leader


@primitive
def _still_running(race: Race, scores: Ints, running: int, price: float) -> int:
    """A move drops out when one more playout of it would teach less than it costs."""
    leader = _leader(race, scores, running)
    for runner in range(len(scores)):
        if running >> runner & 1 and runner != leader:
            # Its fourth power is about exp(lead ** 2 / 2), and is the same on every machine.
            doubt = 1 + _lead(race, scores, leader, runner) ** 2 / 8
            if doubt**4 * (race.trust + race.guesses) * price > 1:
                running ^= 1 << runner
    return running


@primitive
def winner_of_race(
    rules: RuleSet,
    clues: Clues,
    network: Network,
    playouts: Playouts,
    race: Race,
    moves: Ints,
    scores: Ints,
    effort: int,
) -> int:
    """The index of the best of these moves in `playouts.start`. They come by score, best first."""
    count, held = min(len(moves), MAX_RUNNERS), popcount(all_held(playouts.start))
    # Late in a deal the playouts are shorter and surer, and the policy's errors are no smaller.
    race.guesses, race.trust, cost = 0, held * held // 35 + 3, held * held // 10 + 20
    for one in range(count):
        race.totals[one] = 0
        for other in range(count):
            race.squares[one, other] = 0
    scores, running, played, before = scores[:count], (1 << count) - 1, 0, playouts.work
    while playouts.work < effort * WORK_AN_EFFORT:
        if race.guesses % _LAP == 0:
            price = _PRICE / effort * (cost + playouts.work - before) / (1 + played)
            running = _still_running(race, scores, running, price)
        if popcount(running) == 1:
            break
        reshuffle(rules, playouts.start, playouts.reading, playouts.rng)
        race.guesses, played = race.guesses + 1, played + popcount(running)
        for one in range(count):
            if running >> one & 1:
                race.stakes[one] = play_out(rules, clues, network, playouts, moves[one])
                race.totals[one] += race.stakes[one]
        for one in range(count):
            for other in range(count):
                difference = race.stakes[one] - race.stakes[other]
                race.squares[one, other] += difference * difference
    return _leader(race, scores, running)


@primitive
def is_better(
    rules: RuleSet,
    clues: Clues,
    network: Network,
    playouts: Playouts,
    move: int,
    other: int,
    effort: int,
) -> bool:
    """Whether a move leads another in `playouts.start` by more than a standard error, with the
    unseen cards dealt at random: as it would seem to someone who reads nothing into the moves."""
    lead = squares = 0
    for _ in range(_TRIALS_AN_EFFORT * effort):
        redeal(rules, playouts.start, playouts.start.turn, playouts.rng)
        difference = play_out(rules, clues, network, playouts, move)
        difference -= play_out(rules, clues, network, playouts, other)
        lead, squares = lead + difference, squares + difference * difference
        if lead * lead > 5 * squares:
            break
    return lead > 0 and lead * lead > squares
