"""Matches as a device reports them."""

import time
from random import Random

from pusoydos import Match, Rules, bots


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


def nearly_over(winner, against, name, seed=1):
    """A kept match without the move that wins it, and that move."""
    rng, match, deals = Random(seed), Match(Rules(players=2)), []
    players = {winner: bots.create("medium"), 1 - winner: bots.create("random", 1)}
    while not match.is_over:
        deal = match.next_deal(rng)
        while not deal.is_over:
            before, deal = deal, deal.play(players[deal.turn].choose(deal.view(deal.turn)))
        match = match.add(deal)
        moves = [list(map(str, turn.move.cards)) for turn in deal.history]
        deals.append({"hands": [list(map(str, hand)) for hand in deal.dealt], "moves": moves})
    assert match.winner == winner
    assert winner == 0 or len(before.legal_moves()) == 1, "the bot could play something else"
    progress = {"step": 0, "finished": len(deals) - 1, "over": False, "names": [None, name]}
    kept = played_on_a_device(1, players=2) | progress | {"bots": against, "deals": deals}
    return kept, moves.pop()


def put(page, code, text):
    """Keep a match in a browser, as though it had been played there."""
    page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [f"device-table:{code}", text]
    )
