"""Matches as a device reports them."""

import time
from random import Random

from pusoydos import Match, Rules


def played(most_deals, seed=0, **options):
    """A match of random moves as it stands after that many deals, and those deals."""
    rng, match, deals = Random(seed), Match(Rules.preset(**options)), []
    while not match.is_over and len(deals) < most_deals:
        deal = match.next_deal(rng)
        while not deal.is_over:
            deal = deal.play(rng.choice(deal.legal_moves()))
        match = match.add(deal)
        deals.append(deal)
    return match, deals


def played_on_a_device(most_deals=200, seed=0, **options):
    return {
        "format": 1,
        "id": f"{seed:016}",
        "preset": "spades-high",
        "options": options,
        "bots": "hard",
        "began": int(time.time()) - 3600,
        "deals": [
            {
                "hands": [list(map(str, hand)) for hand in deal.dealt],
                "moves": [list(map(str, turn.move.cards)) for turn in deal.history],
            }
            for deal in played(most_deals, seed, **options)[1]
        ],
    }
