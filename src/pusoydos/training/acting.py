"""What the networks make of waiting decisions: the moves that they draw, and the critic's view."""

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from pusoydos.sim.batch import Decisions, oracle_rows
from pusoydos.sim.features.threats import UNIT
from pusoydos.sim.kernel.structs import Bytes, Ints
from pusoydos.sim.stepping import LEARNER, UNDERSTUDY, Deals
from pusoydos.training.networks import FLAGGED_OPPONENTS, Networks, Policy, Ragged, log_softmax

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

UNDERSTUDY_TEMPERATURE = 0.4
"""Makes it as strong as `hard`. Its best moves are stronger, and its plain chances far weaker."""


def moves_of(counts: Ints, rows: Ints) -> Ints:
    """Where the moves of some decisions are, among the moves of all."""
    own = counts[rows]
    shifts = (counts.cumsum() - counts)[rows] - (own.cumsum() - own)
    places: Ints = np.arange(own.sum()) + shifts.repeat(own)
    return places


def part(decisions: Decisions, wanted: Flags) -> Decisions:
    if wanted.all():
        return decisions
    counts, rows = decisions.counts, np.flatnonzero(wanted)
    places = moves_of(counts, rows)
    return Decisions(
        deals=decisions.deals[rows],
        seats=decisions.seats[rows],
        positions=decisions.positions.take(rows, axis=0),
        starts=np.concatenate(([0], counts[rows].cumsum())),
        moves=decisions.moves.take(places, axis=0),
        cards=decisions.cards[places],
    )


def copies(deals: Deals, which: Ints) -> Deals:
    return Deals._make(column[which] for column in deals)


def move_scores(policy: Policy, decisions: Decisions) -> tuple[Tensor, Ragged]:
    ragged = Ragged.of(decisions.counts)
    return policy(policy.read(decisions.positions), decisions.moves, ragged), ragged


def draw(
    policy: Policy, decisions: Decisions, rng: np.random.Generator, temperature: float = 1
) -> tuple[Ints, Floats]:
    """A choice for each decision, and the log of each move's chance."""
    scores, ragged = move_scores(policy, decisions)
    log_chances = log_softmax(scores / temperature, ragged).numpy()
    return decisions.best(log_chances + rng.gumbel(size=len(log_chances))), log_chances


def drawn_by_seat(
    networks: Networks, deals: Deals, waiting: Decisions, wanted: Flags, rng: np.random.Generator
) -> Ints:
    """A choice for each wanted decision, from the network that plays its seat; 0 for the rest."""
    choices = np.zeros(len(wanted), np.int64)
    for player, policy, temperature in (
        (LEARNER, networks.policy, 1.0),
        (UNDERSTUDY, networks.understudy, UNDERSTUDY_TEMPERATURE),
    ):
        own = wanted & (deals.players[waiting.deals, waiting.seats] == player)
        if own.any():
            choices[own], _ = draw(policy, part(waiting, own), rng, temperature)
    return choices


def critic_rows(deals: Deals, which: Ints) -> Bytes:
    next_seats = (deals.states["turn"][which] + 1) % deals.rules["players"][which]
    flags = (deals.players[which, next_seats, None] == FLAGGED_OPPONENTS) * np.uint8(UNIT)
    return np.hstack([oracle_rows(deals, which), flags])
