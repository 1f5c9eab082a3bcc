"""The ladder's tables in docs/bots.md, as Markdown rows.

    python benchmarks/ladder.py [--workers N] [ROW ...]

A row is `habits`, or the stronger bot of a step.
Exits with 1 if a rung does not beat the one below by more than the interval, or if a habit is as
marked in another character as in its owner.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import mean

import numpy as np

from pusoydos import Deal, Rules, View, arena, bots
from pusoydos.bots.master.judgement import ROOM, known
from pusoydos.rules.moves import Move
from pusoydos.sim.characters.choice import FEW_CARDS, MANY_CARDS
from pusoydos.sim.kernel.plays import encode
from pusoydos.sim.search.certainties import NONE, sure_win

SEED = 2026
"""No manner was tuned on these deals."""
BOARDS = {2: (700, 350), 4: (300, 100)}
"""By the number of players: for most steps, and for the last, which is much slower."""
BELOW = {"easy": "bunso"} | {rung: below for below, rung in pairwise(bots.CHARACTERS)}
HABIT_DEALS = 200

Habit = Callable[[View, Move], bool]


def leads(*sizes: int) -> Habit:
    return lambda view, move: not view.to_beat and len(move.cards) in sizes


def plays_highest(view: View, move: Move) -> bool:
    return move.mask == 1 << view.rules.ranking.mask(view.hand).bit_length() - 1


def rushes(view: View, move: Move) -> bool:
    return bool(view.to_beat) and len(view.hand) > MANY_CARDS and plays_highest(view, move)


def keeps_twos(view: View, move: Move) -> bool:
    plays = [other for other in view.legal_moves() if other.cards]
    needs_a_two = all(any(card.rank == "2" for card in play.cards) for play in plays)
    return needs_a_two and len(view.hand) > FEW_CARDS + 1 and not move.cards


def blocks(view: View, move: Move) -> bool:
    is_threatened = view.counts[1 - view.seat] <= FEW_CARDS
    return is_threatened and (plays_highest(view, move) or len(move.cards) > 1)


def wins_surely(view: View, move: Move) -> bool:
    rules, state, _ = known(view)
    moves = np.array([encode(move)], np.int64)
    return len(view.hand) <= 7 and sure_win(rules, state, moves, ROOM.search.certainties) != NONE


HABITS: dict[str, tuple[str, Habit]] = {
    "bunso": ("Leads a single", leads(1)),
    "totoy": ("Answers early with its highest card", rushes),
    "nene": ("Leads five cards", leads(5)),
    "tita": ("Passes rather than spend a 2", keeps_twos),
    "kuya": ("Leads a pair or triple", leads(2, 3)),
    "kapitan": ("Blocks a short hand", blocks),
    "lolo": ("Takes a sure win", wins_surely),
}


def positions(deals: int) -> Iterator[View]:
    """One on one, from deals that `medium` plays, so that every character meets the same."""
    medium = bots.create("medium")
    for number in range(deals):
        deal = Deal.shuffled(Rules(players=2), SEED + number)
        while not deal.is_over:
            view = deal.view(deal.turn)
            yield view
            deal = deal.play(medium.choose(view))


def shares(habit: Habit, views: list[View]) -> dict[str, float]:
    """How often each character does this, of the turns on which it could and need not."""
    free = [view for view in views if len({habit(view, m) for m in view.legal_moves()}) == 2]
    players = {name: bots.create(name, SEED) for name in HABITS}
    return {
        name: mean(habit(view, view.check(bot.choose(view))) for view in free)
        for name, bot in players.items()
    }


def check_habits() -> bool:
    views, met = list(positions(HABIT_DEALS)), True
    for owner, (words, habit) in HABITS.items():
        others = shares(habit, views)
        own, rest = others.pop(owner), others.values()
        print(f"| `{owner}` | {words} | {own:.0%} | {min(rest):.0%} to {max(rest):.0%} |")
        met &= own > max(rest)
    return met


def check_step(rung: str, workers: int) -> bool:
    figures, met = [], True
    for players, (most, last) in BOARDS.items():
        boards, rules = last if rung == "lola" else most, Rules(players=players)
        result = arena.run([rung, BELOW[rung]], rules, boards=boards, seed=SEED, workers=workers)
        stakes = result.standings[0].stakes
        figures.append(f"{stakes.mean:+.3f} ± {stakes.high - stakes.mean:.3f}")
        met &= stakes.low > 0
    print(f"| `{rung}` | `{BELOW[rung]}` | {' | '.join(figures)} |", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("rows", nargs="*", default=["habits", *BELOW])
    asked = parser.parse_args()
    met = [
        check_habits() if row == "habits" else check_step(row, asked.workers) for row in asked.rows
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
