"""How quickly a large, old group opens, against new ones; and how long seating a night takes.

    python -m benchmarks.group_page [DATABASE]

Exits with 1 if the old group takes over twice as long as a new one, or a seating over a second.
"""

import asyncio
import sys
import tempfile
from collections import defaultdict
from random import Random
from statistics import median
from time import perf_counter

import aiohttp

from pusoydos.groups import commands, machine, night, seating
from pusoydos.store import Store
from pusoydos.tables.reports import DealReport, Part
from pusoydos.tables.table import House
from tests.support.barkada import Member
from tests.support.site import ServerProcess

GROUPS = {"New, of 1": (1, 0), "New, of 200": (200, 0), "200, with 20,000 deals": (200, 20_000)}
SAMPLES = 200


async def grow(store: Store, members: int, deals: int) -> tuple[str, str]:
    """A group whose deals are counted as a server counts them. Gives its code and a token."""
    rng, now = Random(members + deals), store.database.now()
    guests = [await store.guests.create(f"Pinsan {number}") for number in range(members)]
    steps: list[commands.Command] = [commands.Join(guest.id, guest.name) for guest, _ in guests]
    outcome = machine.found("Barkada", steps[0], now, rng)
    for _ in range(deals // 100):
        reports = []
        for _ in range(100):
            seated = enumerate(rng.sample(guests, 4), 1)
            parts = [
                Part(g.id, False, place, 5 - 2 * place, True, False) for place, (g, _) in seated
            ]
            reports.append(DealReport("BCDFGH", "group", tuple(parts)))
        steps.append(commands.Count(reports))
    await store.groups.save(outcome)
    for command in steps[1:]:
        outcome = machine.apply(outcome.group, command, now, House(0, 0, rng))
        await store.groups.save(outcome)
    assert outcome.group.season.deals == deals
    return outcome.group.code, guests[0][1]


async def milliseconds(member: Member, path: str) -> float:
    began = perf_counter()
    async with member.http.get(member.url + path, headers=member.headers) as response:
        await response.read()
    assert response.status == 200
    return 1000 * (perf_counter() - began)


async def openings(database: str) -> dict[str, dict[str, float]]:
    store = await Store.open(database)
    made = {name: await grow(store, *size) for name, size in GROUPS.items()}
    await store.database.close()
    times: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in GROUPS}
    with ServerProcess(database, "--no-rate-limits") as server:
        async with aiohttp.ClientSession() as http:
            for sample in range(SAMPLES):
                for name, (code, token) in made.items():
                    member, path = Member(http, server.url, {"token": token}), f"/api/groups/{code}"
                    await member.ask("PATCH", "/api/me", {"name": f"Ate {sample}"})
                    times[name]["After a change"].append(await milliseconds(member, path))
                    times[name]["Unchanged"].append(await milliseconds(member, path))
    return {name: {how: median(ms) for how, ms in row.items()} for name, row in times.items()}


def slowest_seating() -> float:
    slowest, rng = 0.0, Random(0)
    for count in range(2, night.MAX_PLAYERS + 1):
        players, earlier = list(map(str, range(count))), []
        for _ in night.MATCHES:
            began = perf_counter()
            earlier.append(seating.seat(players, earlier, rng))
            slowest = max(slowest, perf_counter() - began)
    return slowest


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        rows = asyncio.run(openings(sys.argv[1] if sys.argv[1:] else f"{folder}/site.db"))
    *new, old = rows.values()
    print(f"{'Median ms':<24}", *(f"{how:>16}" for how in old))
    for name, row in rows.items():
        print(f"{name:<24}", *(f"{ms:16.2f}" for ms in row.values()))
    ratios = [max(old[how] / row[how] for row in new) for how in old]
    print(f"{'Old over new, at most':<24}", *(f"{ratio:16.2f}" for ratio in ratios))
    seconds = slowest_seating()
    print(f"The slowest seating, of 2 to 64 players in 12 matches: {1000 * seconds:.0f} ms")
    return int(max(ratios) > 2 or seconds > 1)


if __name__ == "__main__":
    sys.exit(main())
