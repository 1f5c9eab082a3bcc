"""`pusoydos admin`, beside a running server and on each database."""

import asyncio
import json
from contextlib import AsyncExitStack
from datetime import datetime, time

import pytest

from pusoydos.i18n import PHILIPPINES
from pusoydos.server import orders
from pusoydos.store import Store, moderation
from pusoydos.store.database import Step
from pusoydos.store.guests import DAY
from pusoydos.store.pruning import prune
from tests.support.audit import discrepancies
from tests.support.command_line import pusoydos
from tests.support.hosting import eventually, start_site


@pytest.fixture
async def serve(http, database, monkeypatch):
    monkeypatch.setattr(orders, "POLL_SECONDS", 0.05)
    async with AsyncExitStack() as stack:
        yield lambda: start_site(stack, http, database)


@pytest.fixture
async def site(serve):
    return await serve()


@pytest.fixture
def admin(database):
    async def run(*arguments):
        ran = await asyncio.to_thread(pusoydos, "admin", *arguments, "--database", database)
        return json.loads(ran.out) if "--json" in arguments else ran

    return run


async def two_friends(site):
    ana, ben = await site.friends(2, turn_seconds=0)
    for player, name in (ana, "Ana"), (ben, "Señor Bastos"):
        await player.ask("PATCH", "/api/me", {"name": name})
    await ana.until(lambda state: names(state) == ["Ana", "Señor Bastos"])
    return ana, ben


def names(state):
    return [seat["name"] for seat in state["seats"]]


async def report(player, name, status=200):
    return await player.ask("POST", "/api/reports", {"table": player.code, "name": name}, status)


async def closed_with(player):
    with pytest.raises(ConnectionError) as closed:
        await player.receive("nothing")
    return int(str(closed.value).split()[-1])


async def test_a_guest_is_found_by_name_id_or_table(site, admin):
    ana, ben = await two_friends(site)
    await site.player(name="100% _")
    for typed in "SENORba", ben.guest["id"].upper():
        [found] = await admin("find", typed, "--json")
        assert (found["id"], found["tables"]) == (ben.guest["id"], [ben.code])
    at_table = await admin("find", ana.code.lower(), "--json")
    assert {guest["name"] for guest in at_table} == {"Ana", "Señor Bastos"}
    assert len(await admin("find", "%", "--json")) == 1
    assert "more than these 1" in (await admin("find", "a", "--most", 1)).err


async def test_a_reported_name_is_replaced_at_its_table_and_in_history(site, admin):
    ana, ben = await two_friends(site)
    await asyncio.gather(*(p.play_until(lambda s: s["phase"] != "playing") for p in (ana, ben)))
    for _ in range(2):
        await report(ana, "Señor Bastos")
    for name in "Ana", "Nobody":
        assert (await report(ana, name, 404))["code"] == "no_such_name"
    [listed] = await admin("reports", "--json")
    assert (listed["name"], listed["reporters"]) == ("Señor Bastos", 1)

    assert "to Ben" in (await admin("rename", listed["id"], " Ben ")).out
    await ana.until(lambda state: names(state) == ["Ana", "Ben"])
    assert "Bastos" not in str(await ana.get(f"/api/matches/{ana.state['match']}"))
    assert await admin("reports", "--json") == []


async def test_reports_go_when_dismissed_old_or_of_a_deleted_guest(site, admin):
    ana, ben = await two_friends(site)
    await report(ana, "Señor Bastos")
    assert (await admin("dismiss", ben.guest["id"])).status == 0
    assert "no report" in (await admin("dismiss", ben.guest["id"])).refusal()
    await report(ana, "Señor Bastos")
    database = site.services.store.database
    for seconds, left in (moderation.REPORT_SECONDS - 60, 1), (moderation.REPORT_SECONDS + 60, 0):
        await prune(database, database.now() + seconds)
        assert len(await admin("reports", "--json")) == left
    await report(ana, "Señor Bastos")
    await report(ben, "Ana")
    await ben.ask("DELETE", "/api/me")
    assert await admin("reports", "--json") == []


async def test_a_ban_shuts_a_guest_out_everywhere_until_it_is_lifted(serve, site, admin):
    ana, ben = await two_friends(site)
    if site.services.store.database.shared:
        ben.url = (await serve()).url
        await ben.connect()
    phrase = await ben.ask("POST", "/api/me/recovery")
    assert "Banned Señor Bastos" in (await admin("ban", ben.guest["id"])).out
    assert await closed_with(ben) == 4401
    await ana.until(lambda state: state["seats"][1]["left"])
    assert "Bastos" not in str(ana.state)
    assert (await ben.get("/api/me", 403))["code"] == "banned"
    assert (await ana.ask("POST", "/api/recoveries", phrase, 403))["code"] == "banned"
    await ben.ask("POST", "/api/tables", {"kind": "practice"}, 403)
    assert (await admin("find", ben.guest["id"], "--json"))[0]["banned"]

    await admin("unban", ben.guest["id"])
    await ben.open_table("practice")


async def test_deleting_asks_first(site, admin):
    ana, ben = await two_friends(site)
    assert "erases Señor Bastos" in (await admin("delete", ben.guest["id"])).refusal()
    await ben.get("/api/me")
    assert (await admin("delete", ben.guest["id"], "--yes")).status == 0
    await ben.get("/api/me", 401)
    await ana.until(lambda state: names(state) == ["Ana", ""])
    assert "no guest" in (await admin("ban", ben.guest["id"])).refusal()


async def test_a_closed_table_still_pays_its_deal(site, admin):
    ana, ben = await two_friends(site)
    assert ana.state["table"]["for_chips"]
    assert (await admin("close", ana.code.lower())).status == 0
    assert [await closed_with(player) for player in (ana, ben)] == [4410, 4410]
    assert sorted([await ana.chips(), await ben.chips()]) == [990, 1010]
    assert await discrepancies(site.services.store) == []
    assert "no open" in (await admin("close", ana.code)).refusal()


async def test_a_group_that_is_erased_takes_its_reports_with_it(site, admin):
    ana, ben = await two_friends(site)
    code = (await ana.ask("POST", "/api/groups", {"name": "Office Staff"}))["code"]
    await ben.ask("POST", "/api/reports", {"group": code, "name": "Office Staff"})
    assert [found["of"] for found in await admin("reports", "--json")] == ["group"]
    await admin("ban", ana.guest["id"])

    async def is_gone():
        return await admin("reports", "--json") == []

    await eventually(is_gone)


async def test_a_groups_name_is_checked_and_reported_and_the_group_closed(site, admin):
    ana, ben = await site.player(name="Ana"), await site.player(name="Ben")
    await ana.ask("POST", "/api/groups", {"name": "bet88.com"}, 400)
    code = (await ana.ask("POST", "/api/groups", {"name": "Mga Bastos"}))["code"]
    await ana.ask("PATCH", f"/api/groups/{code}", {"name": "Site Admins"}, 400)
    await ben.ask("POST", "/api/reports", {"group": code, "name": "Ana"}, 404)
    await ben.ask("POST", f"/api/groups/{code}/members")
    for name in "Mga Bastos", "Ana":
        await ben.ask("POST", "/api/reports", {"group": code, "name": name})
    await ana.ask("POST", f"/api/groups/{code}/link")
    ids = {row["name"]: row["id"] for row in await admin("reports", "--json")}
    await admin("ban", ids["Ana"])
    [found] = await admin("find", ben.guest["id"], "--json")
    page = await ben.get(f"/api/groups/{ids['Mga Bastos']}")
    assert (found["groups"], [m["name"] for m in page["members"]]) == ([ids["Mga Bastos"]], ["Ben"])
    assert (await admin("close", page["code"])).status == 0
    await ben.get(f"/api/groups/{page['code']}", 404)
    assert await admin("reports", "--json") == []


async def test_an_order_waits_for_a_stopped_site_and_can_be_taken_back(serve, site, admin):
    ana, ben = await site.player(name="Ana"), await site.player(name="Ben")
    await site.stop()
    await admin("ban", ben.guest["id"])
    await admin("unban", ben.guest["id"])
    assert "No server is running" in (await admin("rename", ana.guest["id"], "Admin")).out
    ana.url = ben.url = (await serve()).url

    async def renamed():
        return (await ana.get("/api/me"))["name"] == "Admin"

    await eventually(renamed)
    assert (await ben.get("/api/me"))["name"] == "Ben"


async def test_an_order_that_fails_says_so_and_holds_up_no_other(site, admin, monkeypatch):
    ana = await site.player(name="Ana")
    monkeypatch.setattr(orders, "delete_guest", None)
    assert "see its log" in (await admin("delete", ana.guest["id"], "--yes")).refusal()
    assert (await admin("rename", ana.guest["id"])).status == 0


async def test_the_hosts_words_count_at_once(site, admin):
    ana = await site.player(name="Bastos")
    listed = await admin("words", "--add", "\ufeffBastos*, gago\r\n", "--add", "gago", "--json")
    assert listed == ["bastos*", "gago"]
    for method, path in ("PATCH", "/api/me"), ("POST", "/api/guests"):
        for name in "G4go", "Admin":
            assert (await ana.ask(method, path, {"name": name}, 400))["code"] == "refused_name"
    assert await admin("words", "--remove", "GAGO", "--json") == ["bastos*"]
    await ana.ask("PATCH", "/api/me", {"name": "G4go"})
    for flags, cause in [
        (["--add", "*"], "letters"),
        (["--remove", "gago"], "not in the list"),
        (["--add", ",".join(map(str, range(1000)))], "at most 1,000"),
    ]:
        assert cause in (await admin("words", *flags)).refusal()


async def test_the_notice_is_on_every_page_until_it_ends(site, admin):
    ana = await site.player()

    async def becomes(expected):
        async def has_arrived():
            return (await ana.get("/api/site"))["notice"] == expected

        await eventually(has_arrived)

    await admin("notice", "Back at <9>", "--tagalog", "Balik ng 9")
    await becomes({"en": "Back at <9>", "tl": "Balik ng 9"})
    for path in "/", "/rules", "/privacy", "/t/BCDFGH":
        assert ">Back at &lt;9&gt;<" in await ana.get(path)
        assert ">Balik ng 9<" in await ana.get(f"{path}?lang=tl")
    await admin("notice", "--clear")
    await becomes({})
    assert "en: Soon" in (await admin("notice", "Soon", "--hours", 1.5)).out
    for minutes, shown in (80, "en: Soon"), (11, "no notice"):
        passing = Step("UPDATE notices SET expires_at = expires_at - ?", (60.0 * minutes,))
        await site.services.store.database.write([passing])
        assert shown in (await admin("notice")).out
    assert "1 to 200" in (await admin("notice", "x" * 201)).refusal()


async def test_players_are_counted_by_day_with_those_who_came_back(site, admin):
    # It counts by the database's clock, which cannot be held, so midnight must not fall in it.
    if (now := datetime.now(PHILIPPINES)).time() > time(23, 59):
        await asyncio.sleep(61 - now.second)

    async def plays(player):
        await player.open_table("practice", options={"players": 2})
        await player.play_until(lambda state: state["phase"] != "playing")

    ana, ben, idle, program = [await site.player(bot=bot) for bot in (False, False, False, True)]
    await plays(ana)
    earlier = Step("UPDATE match_seats SET started_at = started_at - ?", (float(2 * DAY),))
    await site.services.store.database.write([earlier])
    await idle.open_table("practice")
    for player in ana, ana, ben, program:
        await plays(player)
    days = await admin("players", "--days", 3, "--json")
    assert days[-1].pop("date") == datetime.now(PHILIPPINES).date().isoformat()
    assert days[-1] == {"players": 2, "returning": 1, "deals": 3}
    assert [(day["players"], day["returning"]) for day in days[:2]] == [(1, 0), (0, 0)]


async def test_it_neither_makes_nor_migrates_a_database(database, admin):
    assert "no site" in (await admin("reports")).refusal()
    store = await Store.open(database)
    await store.database.write([Step("UPDATE schema_version SET version = 1")])
    assert "serve" in (await admin("reports")).refusal()
    assert (await store.database.read("SELECT version FROM schema_version"))[0][0] == 1
    await store.database.close()


async def test_a_name_cannot_drive_the_terminal(tmp_path):
    store = await Store.open(path := str(tmp_path / "site.db"))
    await store.guests.create("\x1b[2J[red]\u202eAna")
    await store.database.close()
    out = (await asyncio.to_thread(pusoydos, "admin", "find", "ana", "--database", path)).out
    assert ("[red]" in out, "\x1b" in out, "\u202e" in out) == (True, False, False)
