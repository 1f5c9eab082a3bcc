"""Tallies of finished deals: a night's, a season's, its race, and each pair's head-to-head."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations, zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

FORM_LENGTH = 10
RACE_POINTS = 32
"""However long a season grows, its race is kept as at most this many totals a member."""


class Score(NamedTuple):
    """How one deal went for one guest."""

    guest: str
    place: int
    stakes: int


class Standing(Struct, frozen=True, array_like=True, gc=False):
    deals: int = 0
    wins: int = 0
    stakes: int = 0
    form: tuple[int, ...] = ()
    """The stakes of their latest deals, oldest first."""
    race: tuple[int, ...] = ()
    """Their total at each of the season's `checkpoints`."""


Standings = Mapping[str, Standing]
"""By guest. Only those who have finished a deal are in it."""


class Season(Struct, frozen=True):
    number: int
    started_at: float
    deals: int = 0
    standings: Standings = {}


class Meeting(NamedTuple):
    """What one deal adds to a guest's head-to-head with a rival."""

    guest: str
    rival: str
    ahead: int
    behind: int
    margin: int


def add(standings: Standings, scores: Iterable[Score], newcomer: Standing) -> dict[str, Standing]:
    after = dict(standings)
    for guest, place, stakes in scores:
        after[guest] = _sum(
            after.get(guest, newcomer), Standing(1, int(place == 1), stakes, (stakes,))
        )
    return after


def count(season: Season, scores: Sequence[Score]) -> Season:
    """The season after one more deal."""
    before, deals = checkpoints(season.deals), season.deals + 1
    standings = add(season.standings, scores, Standing(race=(0,) * len(before)))
    if (after := checkpoints(deals)).step != before.step:
        standings = {g: replace(s, race=s.race[1::2]) for g, s in standings.items()}
    elif deals in after:
        standings = {g: replace(s, race=(*s.race, s.stakes)) for g, s in standings.items()}
    return replace(season, deals=deals, standings=standings)


def checkpoints(deals: int) -> range:
    """The deals after which the race is noted. Every other one is dropped as they grow too many."""
    step = 1
    while deals // step > RACE_POINTS:
        step *= 2
    return range(step, deals + 1, step)


def meetings(scores: Sequence[Score]) -> list[Meeting]:
    return [
        Meeting(
            a.guest, b.guest, int(a.place < b.place), int(a.place > b.place), a.stakes - b.stakes
        )
        for a, b in permutations(scores, 2)
    ]


def ranked(standings: Standings, guests: Iterable[str]) -> list[tuple[int | None, str, Standing]]:
    """Places by stakes, then wins; equals share one. Those with no deal come last, with none."""
    rows: list[tuple[int | None, str, Standing]] = []
    played: list[tuple[tuple[int, int], int, str, Standing]] = []
    idle, nothing = [], Standing()
    for guest in guests:
        if standing := standings.get(guest):
            played.append(((-standing.stakes, -standing.wins), len(played), guest, standing))
        else:
            idle.append((None, guest, nothing))
    places: dict[tuple[int, int], int] = {}
    for merit, _, guest, standing in sorted(played):
        rows.append((places.setdefault(merit, len(rows) + 1), guest, standing))
    return [*rows, *idle]


def passed_on(standings: Standings, old: str, new: str) -> Standings:
    """With one guest's standing added to another's."""
    if old not in standings:
        return standings
    return {**without(standings, old), new: _sum(standings[old], standings.get(new, Standing()))}


def without(standings: Standings, guest: str) -> Standings:
    return {other: standing for other, standing in standings.items() if other != guest}


def _sum(earlier: Standing, later: Standing) -> Standing:
    return Standing(
        earlier.deals + later.deals,
        earlier.wins + later.wins,
        earlier.stakes + later.stakes,
        (*earlier.form, *later.form)[-FORM_LENGTH:],
        tuple(a + b for a, b in zip_longest(earlier.race, later.race, fillvalue=0)),
    )
