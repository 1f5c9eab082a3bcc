"""Where a player of each level's strength settles, alone with the bots of a quick table."""

import argparse
from random import Random
from statistics import fmean, stdev

from pusoydos import Deal, Rules, bots
from pusoydos.groups import rating
from pusoydos.tables.settings import QUICK_BOTS

RULES = Rules.preset()
SEATS = RULES.players
GAP_A_STAKE = rating.POINTS_A_STAKE * rating.GAP_A_POINT * SEATS / (SEATS - 1)
"""How far above three rivals a player settles who takes one stake a deal from them."""


def ratings(level: str, stake: int, deals: int, seed: int) -> tuple[list[float], list[int]]:
    """A newcomer's rating after each deal, and their stakes in it."""
    rng, own, house = Random(seed), rating.Rating(), QUICK_BOTS[stake]
    players = [bots.create(name, seed + seat) for seat, name in enumerate((level, *house))]
    points, stakes = [], []
    for number in range(deals):
        # The player gets each hand of a shuffle in turn, so that the cards' luck cancels.
        if not (turn := number % SEATS):
            hands = Deal.shuffled(RULES, rng).dealt
        deal = Deal.from_hands(RULES, [*hands[turn:], *hands[:turn]])
        while not deal.is_over:
            deal = deal.play(players[deal.turn].choose(deal.view(deal.turn)))
        assert deal.scores
        table = [own.points, *(rating.BOTS[name] for name in house)]
        own = rating.after_deal(own, deal.scores[0], table)
        points.append(own.points)
        stakes.append(deal.scores[0])
    return points, stakes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stake", type=int, choices=QUICK_BOTS, default=50)
    parser.add_argument("--deals", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=2026)
    asked = parser.parse_args()
    if asked.deals < 2 * rating.SETTLING_DEALS:
        parser.error(
            f"--deals must be at least {2 * rating.SETTLING_DEALS}, for a rating to settle"
        )
    print("| Plays like | The bot's rating | Settles at |\n|---|--:|--:|")
    for level, fixed in rating.BOTS.items():
        points, stakes = ratings(level, asked.stake, asked.deals, asked.seed)
        boards = [
            fmean(stakes[n : n + SEATS]) for n in range(rating.SETTLING_DEALS, len(stakes), SEATS)
        ]
        margin = 1.96 * stdev(boards) / len(boards) ** 0.5 * GAP_A_STAKE
        settled = fmean(points[rating.SETTLING_DEALS :])
        print(f"| `{level}` | {fixed:,} | {settled:,.0f} ± {margin:.0f} |", flush=True)


if __name__ == "__main__":
    main()
