"""The tables of docs/strength.md, as Markdown rows.

    python benchmarks/strength.py [--workers N] [WORD ...]

With words, it plays only the rows whose command has all of them. Exits with 1 if a row misses
its target, or is not clear of zero.
"""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from pusoydos import Rules, arena

SEED = 2026
"""No weights were chosen by their results on these deals."""


class Row(NamedTuple):
    bot: str
    against: str
    boards: int
    preset: str = "spades-high"
    players: int = 4
    target: float = 0.0
    options: Mapping[str, Any] = MappingProxyType({})

    def __str__(self) -> str:
        flags = f"--preset {self.preset} --players {self.players} --boards {self.boards}"
        flags += "".join(f" -o {name}={str(value).lower()}" for name, value in self.options.items())
        return f"{self.bot} {Path(self.against).name} {flags}"


HOUSE_RULES = (
    ("spades-high", 3, {"hand_size": 17}),
    ("spades-high", 3, {"hand_size": 17, "spare_card": "lowest"}),
    ("diamonds-high", 4, {"twos_finish": True}),
    ("diamonds-high", 4, {"twos_left": True}),
    ("spades-high", 4, {"triples": False}),
    ("spades-high", 4, {"exchange": True}),
    ("spades-high", 4, {"bombs": "twos"}),
    ("spades-high", 4, {"bombs": "any"}),
    ("spades-high", 4, {"fours": True}),
    ("spades-high", 4, {"last_card": True}),
)
"""Each option that bears on a deal, with only what it needs. The ends of a match do not."""

FIRST_RELEASE = f"{Path(__file__).with_name('first_release.py')}:Master"
OTHER_TABLES = (
    ("diamonds-high", 4),
    ("play-on", 4),
    ("big-two", 4),
    ("spades-high", 3),
    ("spades-high", 2),
)

ROWS = (
    Row("master", FIRST_RELEASE, 2000, target=0.15),
    Row("master", "hard", 2700, target=0.45),
    Row("master", "medium", 400),
    Row("master", "easy", 400, target=1.20),
    *(Row("master", FIRST_RELEASE, 500, *table) for table in OTHER_TABLES),
    *(Row("master", "hard", 120, *table, options=options) for *table, options in HOUSE_RULES),
    *(Row("master", "medium", 40, *table, options=options) for *table, options in HOUSE_RULES),
    Row("hard", "medium", 2200),
    Row("hard", "easy", 2700),
    Row("medium", "easy", 2700),
    Row("easy", "random", 2500),
    *(Row("hard", "medium", 250, *table, options=options) for *table, options in HOUSE_RULES),
)


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--workers", type=int)
    parser.add_argument("words", nargs="*")
    arguments = parser.parse_args()
    missed = False
    for row in ROWS:
        if not all(word in str(row) for word in arguments.words):
            continue
        rules = Rules.preset(row.preset, players=row.players, **row.options)
        result = arena.run(
            [row.bot, row.against], rules, boards=row.boards, seed=SEED, workers=arguments.workers
        )
        stakes, wins = result.standings[0].stakes, result.standings[0].win_rate
        figure = f"{stakes.mean:+.3f} ± {stakes.high - stakes.mean:.3f}"
        print(f"| `{row}` | {figure} | {wins.mean:.1%} |", flush=True)
        missed |= stakes.mean < row.target or stakes.low <= 0
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
