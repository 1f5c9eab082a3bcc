"""The measurements. Each gives rows of named figures."""

import gc
import time
from contextlib import AsyncExitStack
from shutil import copyfile

from benchmarks.load import history
from benchmarks.load.colyseus import RelayPlayers, relay
from benchmarks.load.meter import Meter, Rows, delay_figures, folder, race, site
from benchmarks.load.players import Players
from benchmarks.load.traffic import Traffic
from pusoydos import Deal, Rules
from pusoydos.bots import create
from tests.support.postgres import Cluster
from tests.support.site import free_port

HUMAN_PACE = 3.0
WARM_UP_MOVES_A_TABLE = 100


async def _warm_site(
    stack: AsyncExitStack,
    database: object,
    tables: int,
    *others: int,
    servers: int = 1,
    states: bool = False,
) -> tuple[Players, Meter]:
    running = [stack.enter_context(site(database)) for _ in range(servers)]
    players = await stack.enter_async_context(Players(running[0].url))
    players.urls = [server.url for server in running]
    if states:
        players.protocols = []
    await players.seat(tables)
    await players.play(min(WARM_UP_MOVES_A_TABLE * tables, 30_000))
    return players, Meter(*(server.process.pid for server in running), *others)


async def rate(tables: int, moves: int, postgres: bool, states: bool) -> Rows:
    """Moves per server CPU second, beside Colyseus relaying the same views."""
    async with AsyncExitStack() as stack:
        database = stack.enter_context(folder()) / "site.db"
        players, meter = await _warm_site(stack, database, tables, states=states)
        entrants: dict[str, tuple[Traffic, Meter]] = {"pusoydos, SQLite": (players, meter)}
        if postgres:
            for name, count in (("one server", 1), ("two servers", 2)):
                cluster = stack.enter_context(Cluster())
                pid = int((cluster.folder / "data" / "postmaster.pid").read_text().split()[0])
                entrants[f"{name} and PostgreSQL"] = await _warm_site(
                    stack, cluster.new_database(), tables, pid, servers=count, states=states
                )
        for name, encoded in (("Colyseus, send", False), ("Colyseus, sendBytes", True)):
            url, pid = stack.enter_context(relay(players.samples, encoded))
            relayed = await stack.enter_async_context(RelayPlayers(url))
            await relayed.seat(tables)
            await relayed.play(WARM_UP_MOVES_A_TABLE * tables)
            entrants[name] = relayed, Meter(pid)
        speeds = await race(list(entrants.values()), moves)
        for (name, (traffic, _)), speed in zip(entrants.items(), speeds, strict=True):
            yield {
                "server": name,
                "moves_per_cpu_second": round(speed),
                "of_send": round(speed / speeds[-2], 2),
                "of_send_bytes": round(speed / speeds[-1], 2),
                "bytes_a_view": traffic.bytes // traffic.views,
                "retries": traffic.retries,
            }


async def growth(tables: int, deals: int, moves: int) -> Rows:
    """The cost of a move with ten times the tables, and with ten times the history."""
    async with AsyncExitStack() as stack:
        files = stack.enter_context(folder())
        with site(files / "played.db") as server:
            async with Players(server.url, churn=True) as players:
                await players.seat(10)
                await players.play(5000)
            server.stop()
        # Growing a history blocks this loop, so it comes before any socket that must answer pings.
        short, long, crowded = (files / f"{name}.db" for name in ("short", "long", "crowded"))
        few = history.grow(copyfile(files / "played.db", short), deals)
        many = history.grow(copyfile(files / "played.db", long), 10 * deals)
        copyfile(short, crowded)
        cases = [(short, tables, few), (crowded, 10 * tables, few), (long, tables, many)]
        entrants = [await _warm_site(stack, database, count) for database, count, _ in cases]
        speeds = await race(entrants, moves)
        for (_, count, kept), speed in zip(cases, speeds, strict=True):
            yield {
                "tables": count,
                "deals_kept": kept,
                "cpu_us_a_move": round(1e6 / speed),
                "cost": round(speeds[0] / speed, 2),
            }


async def delay(players: int, seconds: float) -> Rows:
    """The delay of a move and the memory of a player: without bots, with them, and with master."""
    few = min(100, players)
    # A first compilation would be measured as thinking, so it is done and cached here.
    create("master").choose(Deal.shuffled(Rules.preset(), seed=0, leader=0).view(0))
    yield await _paced(players // 4, 4, "no", HUMAN_PACE, seconds)
    yield await _paced(players // 2, 2, "medium", HUMAN_PACE, seconds)
    # The site's own pace for bots. Medium at the same tables shows what master's thinking adds.
    for level in ("medium", "master"):
        yield await _paced(few, 1, level, 0.7, seconds / 2)


async def _paced(
    tables: int, people: int, bots: str, pace: float, seconds: float
) -> dict[str, object]:
    metrics = free_port()
    with folder() as files, site(files / "site.db", "--metrics-port", metrics) as server:
        meter = Meter(server.process.pid)
        empty = meter.resident_bytes()
        async with Players(server.url, people, "medium" if people == 4 else bots, pace) as players:
            await players.seat(tables)
            await players.wait(pace)
            players.delays.clear()
            stand_ins = await _stand_ins(players, metrics)
            began, moves, cpu = time.monotonic(), players.moves, meter.cpu_seconds()
            await players.wait(seconds)
            elapsed = time.monotonic() - began
            return {
                "players": tables * people,
                "tables": tables,
                "bots": bots,
                "moves_a_second": round((players.moves - moves) / elapsed),
                "cores_used": round((meter.cpu_seconds() - cpu) / elapsed, 2),
                "kb_a_player": round((meter.resident_bytes() - empty) / 1000 / tables / people, 1),
                **delay_figures(players.delays),
                "retries": players.retries,
                "stand_ins": await _stand_ins(players, metrics) - stand_ins,
            }


async def _stand_ins(players: Players, metrics_port: int) -> int:
    """Moves that a weaker bot made because the one at the table was too slow."""
    async with players.http.get(f"http://127.0.0.1:{metrics_port}/metrics") as reply:
        total = (await reply.text()).partition("\npusoydos_bot_stand_ins_total ")[2]
    return int(float(total.split()[0]))


async def soak(tables: int, pace: float, minutes: int) -> Rows:
    """Memory by the minute, while matches end and new guests take their places."""
    with folder() as files, site(files / "site.db") as server:
        meter = Meter(server.process.pid)
        async with Players(server.url, pace=pace, churn=True) as players:
            await players.seat(tables, head_starts=False)
            for minute in range(1, minutes + 1):
                await players.wait(60)
                yield {
                    "minute": minute,
                    "moves": players.moves,
                    "matches": players.matches,
                    "resident_mb": round(meter.resident_bytes() / 1e6, 1),
                    "files_mb": round(sum(f.stat().st_size for f in files.iterdir()) / 1e6, 1),
                }
                players.delays.clear()
                gc.collect()
