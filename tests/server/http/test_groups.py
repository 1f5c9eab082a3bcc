import asyncio
import csv
import io
import re
import time

import icalendar
import pytest

from pusoydos import record
from pusoydos.groups import group as limits
from pusoydos.groups.commands import Close
from pusoydos.server.app import create_app
from pusoydos.server.config import Config
from pusoydos.store.guests import DAY
from pusoydos.store.pruning import prune
from tests.support.barkada import (
    Member,
    closed_with,
    gather,
    play_at_a_table,
    recount,
    start_night,
    tallies,
)
from tests.support.clocks import stop_refilling

NAMES = "Ana", "Ben", "Cora", "Dino"
ONE_DEAL = {"options": {"players": 2, "wins_needed": 1}}


def barkada(site, count=3, names=NAMES, **more):
    return gather(site.http, [site.url], names[:count], **more)


async def outsider(site, code, **body):
    guest = await Member.arrive(site.http, site.url, **body)
    guest.group = code
    return guest


async def test_a_season_counts_the_deals_among_members_and_keeps_its_champion(served):
    ana, ben, cora = await barkada(served)
    await ana.at("PATCH", "", {"preset": "big-two", "options": {"players": 2, "wins_needed": 2}})
    end = await play_at_a_table([ana, ben])
    assert (end["table"]["preset"], end["table"]["for_chips"]) == ("big-two", False)
    await play_at_a_table([cora])  # Against a bot.

    page, expected = await cora.at("GET"), await recount(cora, [end["match"]])
    assert (tallies(page["members"]), page["season"]["deals"]) == (expected, end["deal"])
    assert [(m["name"], m["place"]) for m in page["members"]][2] == ("Cora", None)
    scores = [r["scores"] for r in (await cora.get(f"/api/matches/{end['match']}"))["results"]]
    own = [deal[0] for deal in scores]
    assert next(m["form"] for m in page["members"] if m["id"] == ana.id) == own
    race = await cora.at("GET", "/race")
    assert race["deals"] == list(range(len(own) + 1))
    assert {"id": ana.id, "totals": [sum(own[:n]) for n in race["deals"]]} in race["lines"]
    wins = end["wins"]
    against = {"deals": len(own), "ahead": wins[0], "behind": wins[1], "margin": 2 * sum(own)}
    rivals = await cora.at("GET", f"/members/{ana.id}/rivals")
    assert rivals == {"rivals": [{"id": ben.id, "name": "Ben", **against}]}

    after = await ana.at("POST", "/seasons")
    champions = [{"id": m["id"], "name": m["name"]} for m in page["members"] if m["place"] == 1]
    assert [past["champions"] for past in after["past_seasons"]] == [champions]
    assert (after["season"]["number"], tallies(after["members"])) == (2, {})
    assert await cora.at("GET", f"/members/{ana.id}/rivals") == {"rivals": []}
    assert await every_row(served, ["rivalries"]) == "[[]]"
    assert await ana.refused("POST", "/seasons", 409) == "wrong_phase"


async def test_a_standing_passes_to_a_new_phone_and_adds_to_what_it_has_played(served):
    ana, ben = await barkada(served, 2)
    await ana.at("PATCH", "", ONE_DEAL)
    new = await outsider(served, ana.group, name="Ben")
    assert [m["name"] for m in (await new.at("POST", "/members"))["members"]][2] == "Ben (2)"
    matches = [(await play_at_a_table([ana, other]))["match"] for other in (ben, new)]
    expected = await recount(ana, matches)
    for _ in range(2):
        page = await ana.at("POST", f"/members/{ben.id}/standing", {"to": new.id})
        assert tallies(page["members"]) == expected
    assert {m["id"] for m in page["members"]} == {ana.id, new.id}
    for one, other in (ana, new), (new, ana):
        [rival] = (await ana.at("GET", f"/members/{one.id}/rivals"))["rivals"]
        assert (rival["id"], rival["deals"]) == (other.id, 2)
    assert await ben.refused("GET", "", 403) == "removed"


async def test_the_page_follows_who_is_here_and_the_tables_across_servers(host, cluster):
    database = cluster.new_database()
    one, two = await host(database), await host(database)
    ana, ben, cora = await gather(one.http, [one.url, two.url], NAMES[:3])
    await ana.follow()
    await ana.sees("activity", lambda now: now == {"here": [ana.id], "tables": []})
    await ben.follow()
    await ana.sees("activity", lambda now: now["here"] == [ana.id, ben.id])

    seat = await cora.at("POST", "/tables")
    assert await cora.at("POST", "/tables") == seat
    await cora.connect(seat["code"])
    [table] = (await ben.sees("activity", lambda now: cora.id in now["here"]))["tables"]
    assert [seat and seat["name"] for seat in table["seats"]] == ["Cora", None, None, None]
    assert await ben.at("GET", "/activity") == ben.shown["activity"]

    await cora.ask("PATCH", "/api/me", {"name": "Corazon"})
    await ben.sees("group", lambda page: page["members"][2]["name"] == "Corazon")
    await cora.ask("DELETE", f"/api/tables/{seat['code']}/seats")
    await two.stop()
    assert await closed_with(ben.feed) == 1012
    await ana.sees("activity", lambda now: now == {"here": [ana.id], "tables": []})


async def test_a_removed_member_keeps_their_own_deals_of_a_match_and_no_later_one(served):
    members = ana, ben, cora = await barkada(served)
    await start_night(members, matches=1, deals=2)
    for member in members:
        await member.connect((await member.at("GET", "/night"))["table"])
    await asyncio.gather(*(m.play_until(lambda s: s["phase"] == "deal_over") for m in members))
    await ana.at("DELETE", f"/members/{cora.id}")
    end, _ = await asyncio.gather(ana.play_match(), ben.play_match())
    path = f"/api/matches/{end['match']}"
    assert [len((await member.get(path))["results"]) for member in members] == [2, 2, 1]
    assert len(record.loads(await cora.get(f"{path}/record")).deals) == 1
    await cora.get(f"{path}/deals/2", status=404)


def group_routes(site):
    """Every route that names a group, a table or a match, from the app's own list."""
    app = create_app(Config(database=""), site.services)
    found = {(route.method, route.resource.canonical) for route in app.router.routes()}
    pattern = r"/api/(groups/\{code|tables/\{code|matches/\{id)|/g/.*ics"
    return sorted(r for r in found if r[0] != "HEAD" and re.match(pattern, r[1]))


async def test_outsiders_and_the_removed_get_nothing_from_any_route_or_socket(host, database):
    site = await host(database, rate_limits=False)
    ana, ben, cora = await barkada(site)
    await ana.at("PATCH", "", ONE_DEAL)
    state = await play_at_a_table([ana, ben])
    await ana.at("POST", "/night", {"matches": 1, "deals": 1, "at": time.time() + 60})
    await cora.at("POST", "/night/players")
    await cora.follow()
    await cora.sees("group")
    await cora.ask("POST", f"/api/tables/{ana.code}/queue")
    await cora.connect(ana.code)

    before = await ana.at("DELETE", f"/members/{cora.id}")
    assert [await closed_with(socket) for socket in (cora.feed, cora.socket)] == [4403, 4403]
    assert (await ana.get(f"/api/tables/{ana.code}"))["waiting"] == []
    stranger, routes = await outsider(site, ana.group), group_routes(site)
    assert len(routes) > 35
    body = {"name": "x", "to": cora.id, "leader": True, "matches": 1, "deals": 1}
    for guest in cora, stranger:
        for method, route in routes:
            if (guest, method, route) == (stranger, "POST", "/api/groups/{code}/members"):
                continue
            code = ana.code if "/api/tables" in route else ana.group
            other = state["match"] if "/api/matches" in route else ben.id
            path = route.format(code=code, id=other, number=1, index=0)
            refusal = await guest.ask(method, path, body, status=403)
            assert refusal.keys() <= {"code", "message", "name"}
        assert await guest.get("/api/me/groups") == {"groups": []}
    assert await ana.at("GET") == before
    assert (await ana.at("GET", "/night"))["players"] == []
    assert "Ana" not in await stranger.get(f"/t/{ana.code}")
    await stranger.ask("POST", f"/api/groups/{before['id']}/members", status=404)

    for member in ana, ben:
        await member.ask("DELETE", f"/api/tables/{ana.code}/seats")
    await ben.get(f"/api/tables/{ana.code}/record")
    await cora.get(f"/api/tables/{ana.code}/record", status=403)
    await ben.at("DELETE", "/members")
    await ben.get(f"/api/matches/{state['match']}")  # It is in his own history.

    assert await ana.at("GET", "/removed") == {"removed": [{"id": cora.id, "name": "Cora"}]}
    await ana.at("DELETE", f"/removed/{cora.id}")
    assert await cora.refused("GET", "", 403) == "not_member"
    await cora.at("POST", "/members")


async def test_only_a_leader_leads(plain):
    ana, ben = await barkada(plain, 2)
    await ana.at("POST", "/night", {"matches": 1, "deals": 1})
    for method, path in (
        ("PATCH", ""),
        ("POST", "/link"),
        ("POST", "/seasons"),
        ("GET", "/removed"),
        *((method, f"/members/{ana.id}") for method in ("DELETE", "PATCH")),
        ("POST", f"/members/{ana.id}/standing"),
        *(("POST", f"/night{path}") for path in ("", "/start", "/next", "/deal")),
        *(("DELETE", f"/night{path}") for path in ("", f"/players/{ana.id}")),
    ):
        assert await ben.refused(method, path, 403) == "not_leader"
    assert await ana.refused("PATCH", f"/members/{ana.id}", 403, {"leader": False}) == "not_allowed"
    await ana.at("PATCH", f"/members/{ben.id}", {"leader": True})
    assert (await ben.at("PATCH", "", {"name": " Mga \n Pinsan "}))["name"] == "Mga Pinsan"
    for kind in "group", "night":
        await ana.ask("POST", "/api/tables", {"kind": kind}, status=400)


async def test_a_replaced_link_lets_nobody_in_and_members_keep_their_way(plain):
    ana, ben = await barkada(plain, 2, name="<Tita's> & Co")
    stranger = await outsider(plain, f"{ana.group[:5]} {ana.group[5:]}".lower())
    assert (await stranger.at("GET", status=403))["name"] == "<Tita's> & Co"
    preview = await stranger.get(f"/g/{ana.group}")
    assert ("Join &lt;Tita" in preview, "Ana" in preview) == (True, False)
    assert "<svg" in await stranger.get(f"/g/{ana.group}/qr.svg")
    await ben.follow()
    page = await ana.at("POST", "/link")
    assert await stranger.refused("POST", "/members", 404) == "no_such_group"
    assert "Tita" not in await stranger.get(f"/g/{page['id']}")
    await ben.sees("group", lambda shown: shown["code"] == page["code"] != ana.group)
    assert await ben.get(f"/api/groups/{page['id']}") == page
    assert [g["code"] for g in (await ben.get("/api/me/groups"))["groups"]] == [page["code"]]


async def every_row(site, tables):
    read = site.services.store.database.read
    return str([[tuple(row) for row in await read(f"SELECT * FROM {name}")] for name in tables])


GROUP_TABLES = "groups", "group_people", "group_tables", "uncounted_deals", "rivalries"


async def test_a_group_outlives_its_founder_whose_name_is_gone_from_it(served):
    ana, ben, cora = await barkada(served)
    await ana.at("PATCH", "", ONE_DEAL)
    while (await play_at_a_table([ana, ben]))["winner"] != 0:
        await ana.at("POST", "/seasons")
    await ana.at("POST", "/seasons")
    await play_at_a_table([ana, ben])
    await start_night([ana, ben, cora], matches=2)
    await ana.follow()
    await ana.sees("group")
    await ana.ask("DELETE", "/api/me")
    assert await closed_with(ana.feed) in (4401, 4403)

    page = await ben.at("GET")
    assert [(m["name"], m["leader"]) for m in page["members"]] == [("Ben", True), ("Cora", False)]
    assert page["past_seasons"][0]["champions"] == [{"id": None, "name": ""}]
    shown = [page, await ben.at("GET", "/night"), await ben.at("GET", "/activity")]
    assert ana.id not in str(shown)
    assert "Ana" not in await every_row(served, (*GROUP_TABLES, "tables", "match_seats"))


async def test_deleting_a_guest_as_they_join_leaves_no_name(served):
    [ana] = await barkada(served, 1)

    async def join_and_delete():
        guest = await outsider(served, ana.group, name="Fleeting")
        path = f"{served.url}/api/groups/{ana.group}/members"
        joining = served.http.post(path, headers=guest.headers)
        response, _ = await asyncio.gather(joining, guest.ask("DELETE", "/api/me"))
        assert response.status in (200, 401)
        response.release()

    await asyncio.gather(*(join_and_delete() for _ in range(10)))
    assert "Fleeting" not in await every_row(served, GROUP_TABLES)


@pytest.mark.parametrize("ending", ["by the host", "left", "idle"])
async def test_a_closed_group_leaves_nothing_and_no_longer_keeps_its_members(served, ending):
    ana, ben = await barkada(served, 2)
    services, group = served.services, (await ana.at("PATCH", "", ONE_DEAL))["id"]
    await play_at_a_table([ana, ben])
    await start_night([ana, ben])
    await ben.follow()
    await ben.sees("group")
    later = time.time() + 401 * DAY
    if ending == "by the host":
        await services.live_groups.submit(group, Close())
    elif ending == "left":
        await ana.at("DELETE", "/members")
        await ben.at("DELETE", "/members")
    else:
        await ana.at("DELETE", "/night")
        for member in ana, ben:
            await member.ask("DELETE", f"/api/tables/{ana.code}/seats")
        assert await prune(services.store.database, later) == 0
        object.__setattr__(services.context, "now", lambda: later)
    assert await closed_with(ben.feed) == 4410
    await services.live_groups.tend(group)
    assert await every_row(served, (*GROUP_TABLES, "tables")) == str([[]] * 6)
    assert await ben.refused("GET", "", 404) == "no_such_group"
    assert await prune(services.store.database, later) == 2


async def test_names_stay_text_in_the_export(plain):
    names = "=1+1", "+63 917", "-x", "@me", "007", 'a";=B1,"', "Niño"
    ana, *_ = await barkada(plain, len(names), names)
    async with plain.http.get(
        f"{plain.url}/api/groups/{ana.group}/standings.csv", headers=ana.headers
    ) as response:
        body = await response.read()
    assert (response.content_type, body[:3]) == ("text/csv", b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == [*(f"'{name}" for name in names[:5]), *names[5:]]
    assert list(rows[-1].values()) == ["", "Niño", "0", "0", "0", "0.0"]


async def test_a_night_goes_in_a_calendar_and_moves_there_when_it_is_moved(plain):
    ana, ben = await barkada(plain, 2, name="Niño; mga pinsan, END:VEVENT")
    await ana.at("POST", "/night", {"matches": 3, "deals": 4})
    await ben.get(f"/g/{ben.group}/night.ics", status=404)
    events = []
    for at in int(time.time()) + DAY, int(time.time()) + 2 * DAY:
        await ana.at("POST", "/night", {"matches": 3, "deals": 4, "at": at})
        text = await ben.get(f"/g/{ben.group}/night.ics?lang=tl")
        events += icalendar.Calendar.from_ical(text).events
        assert (events[-1].start.timestamp(), events[-1].end.timestamp()) == (at, at + 3600)
    first, second = events
    assert first["summary"] == "Gabi ng Pusoy Dos: Niño; mga pinsan, END:VEVENT"
    assert (second["uid"], second["sequence"]) == (first["uid"], first["sequence"] + 1)
    assert ben.group not in text


async def test_a_groups_own_reactions_work_at_its_tables_only(plain):
    ana, ben = await barkada(plain, 2)
    page = await ana.at("PATCH", "", {"reactions": [" Hala! ", "", "Hala!", "Kain na 🍚"]})
    assert page["reactions"] == ["Hala!", "Kain na 🍚"]
    nine = {"reactions": list("abcdefghi")}
    assert await ana.refused("PATCH", "", 400, nine) == "bad_settings"
    assert await ana.refused("PATCH", "", 400, {"reactions": ["x" * 25]}) == "bad_name"
    state = await ana.connect((await ana.at("POST", "/tables"))["code"])
    assert state["table"]["group"] == page["id"]
    await ben.join(ana.code)
    await ana.send("react", reaction="group_2")
    assert (await ben.receive("reaction"))["reaction"] == "group_2"
    assert await ana.refusal("react", reaction="group_3") == "bad_message"
    await ben.open_table("private")
    assert await ben.refusal("react", reaction="group_1") == "bad_message"


async def test_a_guest_is_held_to_their_number_of_groups_even_in_a_race(served):
    ana, ben = await barkada(served, 2)
    for _ in range(limits.MAX_GROUPS_A_GUEST - 2):
        await ben.ask("POST", "/api/groups", {"name": "Mine"})
    codes = [(await ana.ask("POST", "/api/groups", {"name": "Hers"}))["code"] for _ in range(4)]
    paths = [f"{served.url}/api/groups/{code}/members" for code in codes]
    replies = await asyncio.gather(*(served.http.post(p, headers=ben.headers) for p in paths))
    assert sorted(reply.status for reply in replies) == [200, 409, 409, 409]
    refusal = await ben.ask("POST", "/api/groups", {"name": "One more"}, status=409)
    assert refusal["code"] == "too_many_groups"


async def test_bad_input_is_refused_and_guessing_is_limited(plain):
    stop_refilling(plain.services.limits.guesses_by_guest)
    [ana] = await barkada(plain, 1)
    for body in {}, {"name": " "}, {"name": "x" * 41}, {"name": 7}:
        await ana.ask("POST", "/api/groups", body, status=400)
    for body in {"matches": 0}, {"matches": 13}, {"deals": 41}, {"at": 5}, {"at": 1e300}:
        await ana.at("POST", "/night", {"matches": 1, "deals": 1} | body, status=400)
    assert await ana.refused("PATCH", "", 400, {"options": {"hand_size": 17}}) == "bad_settings"
    assert await ana.refused("GET", "/night", 404) == "no_such_night"
    assert await ana.refused("DELETE", "/members/%00", 404) == "no_such_member"
    for _ in range(20):
        await ana.get("/api/groups/BCDFGHJKMN", status=404)
    await ana.get("/api/groups/BCDFGHJKMN", status=429)
    await ana.at("GET")
