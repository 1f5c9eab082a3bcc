"""A `Rules` as the kernel reads it."""

from functools import lru_cache
from typing import Annotated

import numpy as np

from pusoydos.rules.hand import MOST_DEALT
from pusoydos.rules.options import Rules
from pusoydos.rules.ranking import RUNS
from pusoydos.rules.scoring import card_penalty
from pusoydos.sim.kernel.structs import layout

PLACES, WINNER, CARDS = range(3)
_SCORINGS = {"places": PLACES, "winner": WINNER, "cards": CARDS}
NO_BOMBS, BOMBS_ON_TWOS, BOMBS_ON_ANY = range(3)
_BOMBS = {"none": NO_BOMBS, "twos": BOMBS_ON_TWOS, "any": BOMBS_ON_ANY}
MAX_RUNS = max(map(len, RUNS.values()))
MOST_CARDS = MOST_DEALT + 1
"""The largest hand: 17 cards, the spare one, and the one taken in an exchange."""


class RuleSet:
    """The order of suits is not here: it is in how the cards are numbered."""

    players: int
    pass_locks: int
    winner_leads: int
    play_on: int
    scoring: int
    hand_size: int
    deals_spare: int
    """Whether a 52nd card goes to the holder of the lowest."""
    twos_finish: int
    twos_left: int
    triples: int
    exchange: int
    bombs: int
    fours: int
    last_card: int
    flushes_by_suit: int
    run_count: int
    runs: Annotated[list[int], MAX_RUNS]
    """Each straight's ranks, as bit 0 of each, weakest run first."""
    run_tops: Annotated[list[int], MAX_RUNS]
    """The rank of each run's top card."""
    debts: Annotated[list[int], MOST_CARDS + 1]
    """What a hand of each size pays the winner, unless the scoring is by places."""


RULESET = layout(RuleSet)


@lru_cache(maxsize=256)
def ruleset(rules: Rules) -> RuleSet:
    """The struct for these rules. It is shared, so never change it."""
    struct: RuleSet = np.zeros(1, RULESET)[0]
    struct.players = rules.players
    struct.pass_locks = rules.pass_locks
    struct.winner_leads = rules.winner_leads
    struct.play_on = rules.play_on
    struct.scoring = _SCORINGS[rules.scoring]
    struct.hand_size = rules.hand_size
    struct.deals_spare = rules.deals_spare_card
    struct.twos_finish = rules.twos_finish
    struct.twos_left = rules.twos_left
    struct.triples = rules.triples
    struct.exchange = rules.exchange
    struct.bombs = _BOMBS[rules.bombs]
    struct.fours = rules.fours
    struct.last_card = rules.last_card
    struct.flushes_by_suit = rules.ranking.flushes_by_suit
    struct.run_count = len(rules.ranking.runs)
    for index, run in enumerate(rules.ranking.runs):
        struct.runs[index] = sum(1 << 4 * rank for rank in run)
        struct.run_tops[index] = run[-1]
    for count in range(1, MOST_CARDS + 1):
        struct.debts[count] = card_penalty(count, rules.hand_size) if struct.scoring == CARDS else 1
    return struct
