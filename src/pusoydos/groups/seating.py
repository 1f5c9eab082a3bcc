"""Who sits with whom in a night's next match."""

from collections.abc import Sequence
from itertools import accumulate, combinations, permutations
from random import Random

Seating = Sequence[Sequence[str]]
"""One match's tables, each with its players."""

# What a seating costs: first for each pair that has met, then for giving the smaller tables to the
# same people again, and last, by 1, for each further time that such a pair has met.
_REUNION = 10_000
_SMALL_TABLE = 20
_PATIENCE = 400
"""Swaps that may pass without a better seating before the search ends."""
_MAX_SWAPS = 3000
_TIMES_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def table_sizes(players: int) -> list[int]:
    """Fours, and as few threes as will do. Only two people, or five, make a table of two."""
    if players < 2:
        raise ValueError(f"a table needs two players, not {players}")
    if players in (2, 5):
        return [3, 2] if players == 5 else [2]
    threes = -players % 4
    return [4] * ((players - 3 * threes) // 4) + [3] * threes


def seat(players: Sequence[str], earlier: Sequence[Seating], rng: Random) -> list[list[str]]:
    """Seat everyone, with as few as possible of the pairs that have met in an earlier match."""
    sizes = table_sizes(len(players))
    rng = Random(rng.random())  # The site's own generator makes a system call for each draw.
    search = _Search(players, earlier, sizes, _first_try(sizes, len(earlier), rng))
    tables = [[players[number] for number in table] for table in search.best(rng)]
    return [rng.sample(table, len(table)) for table in tables]


def _first_try(sizes: list[int], match: int, rng: Random) -> list[list[int]]:
    if sizes == [4] * 4 and match < len(_TIMES_IN_GF4):
        # The lines of the plane of order 4, by slope. They let sixteen all meet in five matches,
        # which a search that looks at one match at a time mostly misses.
        return [[4 * x + (_TIMES_IN_GF4[match][x] ^ y) for x in range(4)] for y in range(4)]
    order = rng.sample(range(sum(sizes)), sum(sizes))
    return [order[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]


class _Search:
    """Tabu search: swap two players at a time, and do not move either again at once."""

    def __init__(
        self,
        players: Sequence[str],
        earlier: Sequence[Seating],
        sizes: list[int],
        tables: list[list[int]],
    ) -> None:
        numbers = {player: number for number, player in enumerate(players)}
        self._pair = pair = [[0] * len(players) for _ in players]
        short_changed = [0] * len(players)
        for seating in earlier:
            for table in seating:
                known = [numbers[player] for player in table if player in numbers]
                for one, other in permutations(known, 2):
                    pair[one][other] += 1 if pair[one][other] else _REUNION
                for one in known:
                    short_changed[one] += max(map(len, seating)) - len(table)
        least = min(short_changed)
        self._tables = tables
        self._table_of = {one: number for number, table in enumerate(tables) for one in table}
        self._cost_at = [
            [
                sum(pair[one][other] for other in table)
                + _SMALL_TABLE * (short_changed[one] - least) * (sizes[0] - len(table))
                for table in tables
            ]
            for one in range(len(players))
        ]
        """By player and table: what it costs for them to sit with those who are there now."""
        seated = sum(self._cost_at[one][table] for one, table in self._table_of.items())
        self._cost = seated - sum(pair[a][b] for t in tables for a, b in combinations(t, 2))

    def best(self, rng: Random) -> list[list[int]]:
        best, lowest, found_at = [*map(list, self._tables)], self._cost, 0
        rests_until = dict.fromkeys(self._table_of, 0)
        for swap in range(_MAX_SWAPS):
            if not lowest or len(best) == 1 or swap > found_at + _PATIENCE:
                break
            one = rng.choice([p for p, table in self._table_of.items() if self._cost_at[p][table]])
            swaps = [
                (self._change(one, other), rng.random(), other)
                for other, table in self._table_of.items()
                if table != self._table_of[one]
            ]
            allowed = [s for s in swaps if rests_until[s[2]] <= swap or self._cost + s[0] < lowest]
            change, _, other = min(allowed or swaps)
            self._swap(one, other)
            self._cost += change
            rests_until[one] = rests_until[other] = swap + rng.randrange(2, 5)
            if self._cost < lowest:
                best, lowest, found_at = [*map(list, self._tables)], self._cost, swap
        return best

    def _change(self, one: int, other: int) -> int:
        here, there, at = self._table_of[one], self._table_of[other], self._cost_at
        moved = at[one][there] - at[one][here] + at[other][here] - at[other][there]
        return moved - 2 * self._pair[one][other]

    def _swap(self, one: int, other: int) -> None:
        here, there = self._table_of[one], self._table_of[other]
        for mover, origin, goal in (one, here, there), (other, there, here):
            self._tables[origin].remove(mover)
            self._tables[goal].append(mover)
            self._table_of[mover] = goal
            for costs, cost in zip(self._cost_at, self._pair[mover], strict=True):
                costs[origin] -= cost
                costs[goal] += cost
