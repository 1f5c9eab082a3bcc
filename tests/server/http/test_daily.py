import asyncio
import time
from datetime import date

import pytest

from pusoydos import bots, coach, machine_code, record
from pusoydos.server.http import routes
from pusoydos.server.live import daily as live_daily
from pusoydos.store.pruning import prune
from pusoydos.tables import daily
from pusoydos.tables.commands import Close
from tests.support.barkada import gather
from tests.support.held_day import HeldDay
from tests.support.hosting import eventually
from tests.support.patience import patiently

DAILY = {"kind": "daily"}
YEAR = 365 * 24 * 3600


@pytest.fixture(autouse=True)
def day(monkeypatch):
    monkeypatch.setattr(daily, "date_at", (held := HeldDay()).date_at)
    return held


@pytest.fixture(autouse=True)
def without_numba(monkeypatch):
    """The deals need none, and par would cost each test a worker."""
    monkeypatch.setattr(machine_code, "has_numba", lambda: False)


async def finish(player, weakly=False):
    await player.open_table("daily")
    return await player.play_until(lambda state: state["phase"] == "match_over", weakly)


async def first_deal(player):
    await player.open_table("daily")
    return await player.play_until(lambda state: state["scores"])


async def deals_of(player, match=None):
    return list(
        record.loads(await player.get(f"/api/matches/{match or player.state['match']}/record"))
    )


async def test_the_same_moves_get_the_same_cards_and_replies_on_two_servers_and_after_a_restart(
    host, cluster, plain
):
    database = cluster.new_database()
    one, two = await host(database), await host(database)
    ana, ben, stranger = await one.player(), await two.player(), await plain.player()
    await finish(ana)
    expected = await deals_of(ana)
    await first_deal(ben)
    await asyncio.gather(one.stop(), two.stop())
    ben.url = (await host(database)).url
    await finish(ben)
    assert await deals_of(ben) == expected
    assert len({deal.dealt for deal in expected}) == 5
    today = await ben.get("/api/daily")
    assert (today["percentile"], today["players"]) == (50, 2)
    assert [deal["average"] for deal in today["deals"]] == [deal.scores[0] for deal in expected]
    await first_deal(stranger)
    assert (await deals_of(stranger))[0].dealt != expected[0].dealt


async def test_one_try_that_two_tabs_share_and_that_leaving_does_not_end(served):
    ana = await served.player()
    seats = await asyncio.gather(*(ana.ask("POST", "/api/tables", DAILY) for _ in range(4)))
    assert seats == [{"code": seats[0]["code"], "seat": 0}] * 4
    await ana.open_table("daily")
    state = await ana.play_until(lambda state: state["legal"])
    assert state["seconds_left"] is None
    assert await ana.refusal("take_back", step=state["step"]) == "not_allowed"
    await ana.get(f"/api/tables/{ana.code}/hint", 403)
    position = {"hand": state["hand"], "counts": state["counts"]}
    assert (await ana.ask("POST", "/api/analyses", position, 409))["code"] == "in_live_deal"
    await ana.ask("DELETE", f"/api/tables/{ana.code}/seats")
    assert (await ana.open_table("daily"))["hand"] == state["hand"]

    await ana.play_match()
    assert await ana.refusal("start") == "not_host"
    await ana.ask("POST", "/api/tables", DAILY, 409)
    await ana.ask("DELETE", f"/api/tables/{ana.code}/seats")
    assert (await ana.ask("POST", "/api/tables", DAILY, 409))["code"] == "daily_over"
    await ana.ask("POST", "/api/tables", DAILY | {"bots": "easy"}, 400)
    me, today = await ana.get("/api/me"), await ana.get("/api/daily")
    assert (me["chips"], me["rating"]) == (1000, 1500)
    assert [(deal["stakes"], deal["par"]) for deal in today["deals"]] == [
        (deal.scores[0], None) for deal in await deals_of(ana)
    ]
    assert (today["date"], today["streak"], today["par_coming"]) == ("2027-03-14", 1, False)


async def test_no_route_shows_a_days_table_or_match_to_a_guest_who_has_not_finished(plain, http):
    ana, ben = await gather(http, [plain.url], ["Ana", "Ben"])
    match = (await finish(ana))["match"]
    asked = [
        (route.method, route.path.replace("{index:[0-9]{1,4}}", "0"))
        for module in routes.MODULES
        for route in module.routes
        if route.path.startswith(("/api/tables/", "/api/matches/"))
    ]
    assert len(asked) > 10

    async def assert_hidden():
        for method, path in asked:
            path = path.format(code=ana.code, id=match, number=1)
            assert (await ben.ask(method, path, status=403))["code"] == "daily_unfinished", path
        seen = await ben.get("/api/daily")
        assert (seen["groups"], seen["percentile"], seen["par_match"]) == ([], None, None)

    await assert_hidden()
    await first_deal(ben)
    await assert_hidden()
    assert len(await deals_of(ben)) == 1
    await ana.ask("DELETE", f"/api/tables/{ana.code}/seats")
    await ben.get(f"/api/tables/{ana.code}/record", 403)

    await ben.play_until(lambda state: state["phase"] == "match_over", weakly=True)
    assert len(await deals_of(ben, match)) == 5
    [group] = (await ben.get("/api/daily"))["groups"]
    assert {member["name"]: member["stakes"] for member in group["members"]} == {
        "Ana": ana.state["totals"][0],
        "Ben": ben.state["totals"][0],
    }


async def test_at_midnight_new_deals_come_and_begun_ones_can_be_finished(plain, day):
    ana, ben, late = [await plain.player() for _ in range(3)]
    match = (await finish(ana))["match"]
    await first_deal(ben)
    await late.get(f"/api/matches/{match}", 403)

    day.now += 1
    yesterday = await deals_of(late, match)
    await ben.get(f"/api/matches/{match}", 403)
    today = await ben.get("/api/daily")
    assert (today["date"], today["deals"], today["table"]) == ("2027-03-15", [], None)
    await ben.play_match()
    assert await deals_of(ben) == yesterday
    assert (await ben.get("/api/daily?date=2027-03-14"))["players"] == 2
    assert (await ben.get("/api/me/today"))["streak"] == 1
    await finish(ben)
    assert (await deals_of(ben))[0].dealt != yesterday[0].dealt
    assert (await ben.get("/api/me/today"))["streak"] == 2
    await ana.get(f"/api/matches/{ben.state['match']}", 403)
    for typed in ("2027-03-16", "2027-02-30", "soon", ""):
        await ben.get(f"/api/daily?date={typed}", 400)

    day.now += 24 * 3600
    assert (await ana.get("/api/daily"))["streak"] == 0


async def test_a_table_that_was_closed_gives_no_second_try_and_no_early_look(plain):
    ana, ben = await plain.player(), await plain.player()
    match = (await first_deal(ana))["match"]
    await ben.open_table("daily")
    await plain.services.live_tables.submit(ben.code, Close())
    await ben.ask("POST", "/api/tables", DAILY, 409)
    await ben.get(f"/api/matches/{match}", 403)
    today = await ben.get("/api/daily")
    assert (today["begun"], today["table"]) == (True, None)


async def test_par_is_a_match_that_master_played_once_from_the_same_seat(
    host, tmp_path, monkeypatch
):
    monkeypatch.setattr(machine_code, "has_numba", lambda: True)
    site = await host(str(tmp_path / "site.db"))
    ana, ben = await site.player(), await site.player()
    await finish(ana)
    await eventually(lambda: site.services.store.daily.par("2027-03-14"), seconds=600)
    await site.stop()
    # Without Numba it could not be played again, so what follows is what was stored.
    monkeypatch.setattr(machine_code, "has_numba", lambda: False)
    ana.url = ben.url = (await host(str(tmp_path / "site.db"))).url
    today = await ana.get("/api/daily")
    played = await deals_of(ana, today["par_match"])
    assert [deal.dealt for deal in played] == [deal.dealt for deal in await deals_of(ana)]
    assert [deal["par"] for deal in today["deals"]] == [deal.scores[0] for deal in played]
    seats = (await ana.get(f"/api/matches/{today['par_match']}"))["seats"]
    assert [seat["bot"] for seat in seats] == ["master", "medium", "medium", "medium"]
    for index, turn in enumerate(played[0].history):
        if turn.seat:
            assert turn.move == bots.create("medium").choose(played[0].at(index).view(turn.seat))
    await ben.get(f"/api/matches/{today['par_match']}", 403)
    await first_deal(ben)
    assert [deal["par"] for deal in (await ben.get("/api/daily"))["deals"]] == [played[0].scores[0]]


async def test_a_crowd_is_not_counted_again_for_each_request(plain, monkeypatch):
    monkeypatch.setattr(live_daily, "CROWD", 2)
    monkeypatch.setattr(live_daily, "CROWD_SECONDS", YEAR)
    counted = []
    for _ in range(3):
        await first_deal(player := await plain.player())
        counted.append((await player.get("/api/daily"))["deals"][0]["others"])
    monkeypatch.setattr(live_daily, "CROWD_SECONDS", -1)
    assert [*counted, (await player.get("/api/daily"))["deals"][0]["others"]] == [0, 1, 1, 2]


async def test_todays_puzzle_is_ticked_for_the_day_and_all_goes_with_the_guest(served, day):
    ana, ben = await served.player(), await served.player()
    puzzle, line = coach.daily_puzzle(date(2027, 3, 14), "diamonds-high"), []
    while (attempt := puzzle.attempt(line)).status == "playing":
        line.append(attempt.winning[0])
    moves = [list(map(str, move.cards)) for move in line]
    path = f"/api/puzzles/{puzzle.number}"
    await patiently(ana, "POST", f"{path}/attempts", {"moves": moves[:-1]})
    assert not (await ana.get("/api/me/today"))["puzzle_solved"]
    for player in (ana, ana, ben):
        await patiently(player, "POST", f"{path}/attempts", {"moves": moves})
    assert (await ana.get("/api/me/today"))["puzzle_solved"]
    day.now += 1
    assert not (await ana.get("/api/me/today"))["puzzle_solved"]
    assert (await ana.get(path))["solved_on"] == "2027-03-14"

    for player in (ana, ben):
        await first_deal(player)
        await served.services.live_tables.submit(player.code, Close())
        await player.open_table("quick")
        await player.send("start")
        await player.play_until(lambda state: state["scores"])
        await served.services.live_tables.submit(player.code, Close())
    database = served.services.store.database

    async def kept():
        tables = "daily_tries", "rated_deals", "solved_puzzles"
        return [len(await database.read(f"SELECT 1 FROM {table}")) for table in tables]

    assert await kept() == [2, 2, 2]
    await ana.ask("DELETE", "/api/me")
    assert await kept() == [1, 1, 1]
    await prune(database, time.time() + 2 * YEAR)
    assert await kept() == [0, 0, 0]
