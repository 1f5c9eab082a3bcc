"""Matches that a device reports: replayed, stored once, and never more than practice."""

import asyncio
import json
import threading
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from pusoydos import Deal, record
from pusoydos.server.http.limits import Quota, Rate
from pusoydos.store import is_postgres
from tests.support.barkada import gather
from tests.support.device_matches import played, played_on_a_device
from tests.support.hosting import start_site
from tests.support.players import Player

PATH = "/api/me/matches"
HOUSE_RULES = {
    "players": 3,
    "hand_size": 17,
    "spare_card": "lowest",
    "exchange": True,
    "winner_leads": True,
    "match_deals": 12,
}
MAY_CHANGE = {"matches", "match_seats", "deals", "deal_seats", "guests", "leases"}


async def send(player, match, status=200):
    return await player.ask("POST", PATH, match, status)


async def history(player):
    return (await player.get(PATH))["matches"]


async def test_a_match_sent_many_times_at_once_is_in_one_history_once(served, database, http):
    sent, (match, deals) = played_on_a_device(**HOUSE_RULES), played(99, **HOUSE_RULES)
    sent["names"] = ["Luz", "<b>Bastos</b>"]
    async with AsyncExitStack() as stack:
        other = await start_site(stack, http, database) if is_postgres(database) else served
        ana = await served.player(name="Ana")
        tabs = [ana, Player(http, other.url, ana.guest)] * 2
        replies = await asyncio.gather(*(send(tab, sent) for tab in tabs))
    ben = await served.player()
    [listed] = await history(ana)
    assert [*replies, await send(ben, sent)] == [{"id": listed["id"]}] * 5
    assert await history(ben) == []

    assert (listed["kind"], listed["for_chips"], listed["seat"]) == ("practice", False, 0)
    assert (listed["winner"], listed["started_at"]) == (match.winner, sent["began"])
    assert listed["outcome"] == ("won" if match.winner == 0 else "lost")
    ana_seat, first, second = listed["seats"]
    assert (ana_seat["name"], first["name"], first["bot"]) == ("Ana", "Luz", "hard")
    assert second["name"].isalpha()
    assert tuple(seat["stakes"] for seat in listed["seats"]) == match.totals
    stats = await ana.get("/api/me/stats")
    assert (stats["deals"], stats["deals_won"]) == (len(deals), match.wins[0])
    assert list(record.loads(await ana.get(f"/api/matches/{listed['id']}/record"))) == deals
    authors = (await ana.get(f"/api/matches/{listed['id']}/deals/2"))["authors"]
    assert authors == ["bot" if turn.seat else "player" for turn in deals[1].history]


async def test_a_longer_copy_adds_its_deals_for_whoever_sends_it(served):
    whole = played_on_a_device(match_deals=4)
    ana, ben = await served.player(), await served.player()
    first, second, third, *_ = whole["deals"]
    await send(ana, whole | {"deals": [first, second | {"moves": second["moves"][:5]}]})
    await send(ana, whole | {"deals": [first, second]})
    await send(ana, whole | {"deals": [first]})
    [listed] = await history(ana)
    assert (listed["deals"], listed["outcome"]) == (2, None)
    refusal = await send(ana, whole | {"deals": [first, third, second]}, 400)
    assert "not those that were sent before" in refusal["message"]
    for sender, outcome in [(ben, None), (ana, "left")]:
        await send(sender, whole | {"deals": [first, second], "left": True})
        assert (await history(ana))[0]["outcome"] == outcome

    assert await send(ben, whole) == {"id": listed["id"]}
    counted = [(await guest.get("/api/me/stats"))["deals"] for guest in (ana, ben)]
    assert counted == [2, len(whole["deals"]) - 2]
    assert (await history(ana))[0]["outcome"] == "left"
    await send(ben, whole | {"deals": [first], "left": True})
    assert (await history(ben))[0]["outcome"] in ("won", "lost")


async def test_whatever_a_device_reports_it_is_practice_and_not_in_the_future(plain, http):
    ana, _ = await gather(http, [plain.url], ["Ana", "Ben"])
    database = plain.services.store.database

    async def all_else():
        names = await database.read("SELECT name FROM sqlite_master WHERE type = 'table'")
        rows = {name: await database.read(f"SELECT * FROM {name}") for (name,) in names}
        shown = [await ana.get(path) for path in ("/api/me", f"/api/groups/{ana.group}")]
        return {name: rows[name] for name in rows.keys() - MAY_CHANGE}, shown

    before, began = await all_else(), int(time.time())
    claims = {"kind": "quick", "stake": 100, "for_chips": True, "group": ana.group, "day": "x"}
    for seed, clock in enumerate((began + 86_400, 1e300, -1e300, 0)):
        await send(ana, played_on_a_device(seed=seed, wins_needed=1) | claims | {"began": clock})
    assert await all_else() == before
    assert {"ledger", "rated_deals", "daily_tries", "uncounted_deals"} <= before[0].keys()
    listed = await history(ana)
    assert [(m["kind"], m["for_chips"], m["chips"]) for m in listed] == [("practice", False, 0)] * 4
    assert all(began <= match["started_at"] <= time.time() for match in listed)
    assert await database.read("SELECT 1 FROM matches WHERE COALESCE(group_id, day) > ''") == []


async def test_what_the_rules_could_not_have_given_is_refused_with_its_cause(plain):
    ana, good = await plain.player(), played_on_a_device(wins_needed=1)
    [deal] = good["deals"]
    hands, moves = deal["hands"], deal["moves"]
    spare = played_on_a_device(1, players=3, hand_size=17)
    unexchanged = played_on_a_device(2, **HOUSE_RULES | {"exchange": False})

    def with_deal(**changes):
        return good | {"deals": [deal | changes]}

    for sent, code, cause in [
        (good | {"format": 2}, "bad_match", "format"),
        (good | {"id": "short"}, "bad_match", "id"),
        (good | {"deals": []}, "bad_match", "deals"),
        (good | {"bots": "god"}, "bad_settings", "bots must be"),
        (good | {"options": {"jokers": 2}}, "bad_settings", "jokers"),
        (good | {"deals": [deal, deal]}, "bad_match", "deal 2: the match was already over"),
        (with_deal(hands=hands[:3]), "bad_match", "deal 1: 4 players need 4 hands"),
        (with_deal(hands=[hands[0][:1], *hands[1:]]), "bad_match", "seat 0 must be dealt 13"),
        (with_deal(hands=[hands[1], *hands[1:]]), "bad_match", "deal 1"),
        (with_deal(moves=[[], *moves]), "bad_match", "deal 1: move 1: "),
        (with_deal(moves=[["1X"]]), "bad_match", "1X"),
        (with_deal(moves=[*moves, []]), "bad_match", f"move {len(moves) + 1}: "),
        (with_deal(moves=moves[:-1]), "bad_match", "deal 1: the deal is not over"),
        (spare | {"options": HOUSE_RULES}, "bad_match", "deal 1: "),
        (unexchanged | {"options": HOUSE_RULES}, "bad_match", "deal 2: move "),
        (good | {"deals": [{"hands": [], "moves": []}] * 201}, "too_large", "200 deals"),
        (good | {"names": ["x" * 200_000]}, "too_large", "200000 bytes"),
    ]:
        refusal = await send(ana, sent, 413 if code == "too_large" else 400)
        assert (refusal["code"], cause in refusal["message"]) == (code, True), refusal
    assert await history(ana) == []


async def test_a_guest_may_send_only_so_many_deals_and_is_told_without_waiting_in_line(plain):
    plain.services.limits.device_deals_by_guest = Rate("deals", burst=3, per_second=1e-6)
    ana = await plain.player()
    await send(ana, played_on_a_device(4, match_deals=9))
    async with plain.services.trickle.lane("127.0.0.1"), asyncio.timeout(30):
        assert (await send(ana, played_on_a_device(1, seed=1), 429))["code"] == "rate_limited"
    await send(await plain.player(), played_on_a_device(1, seed=1))


async def test_uploads_that_stall_hold_up_nobody_else_and_a_guest_may_have_only_so_many(plain):
    begun, signal = asyncio.Event(), asyncio.Event()

    class Watched(Quota):
        def hold(self, key):
            begun.set()
            return super().hold(key)

    plain.services.limits.uploads_by_guest = Watched("uploads", 1)
    ana, ben = await plain.player(), await plain.player()
    text = json.dumps(played_on_a_device(1)).encode()

    async def halting():
        yield text[:20]
        await signal.wait()
        yield text[20:]

    async def send_haltingly():
        async with ana.http.post(ana.url + PATH, data=halting(), headers=ana.headers) as reply:
            return reply.status

    stalled = asyncio.create_task(send_haltingly())
    await asyncio.wait_for(begun.wait(), 30)
    await send(ben, played_on_a_device(1, seed=1))
    assert "at most 1 uploads" in (await send(ana, played_on_a_device(1), 429))["message"]
    signal.set()
    assert await stalled == 200


async def test_a_match_is_replayed_in_its_addresss_lane_and_on_the_loop(plain, monkeypatch):
    ana, whole, seen, play = await plain.player(), played_on_a_device(3), set(), Deal.play

    def watched(deal, move):
        seen.add((threading.get_ident(), plain.services.trickle.lane("127.0.0.1").locked()))
        return play(deal, move)

    monkeypatch.setattr(Deal, "play", watched)
    await send(ana, whole | {"deals": whole["deals"][:1]})
    await send(ana, whole)
    assert seen == {(threading.get_ident(), True)}


async def test_deals_that_are_sent_again_count_too_since_each_is_replayed(plain):
    plain.services.limits.device_deals_by_guest = Rate("deals", burst=33, per_second=1e-6)
    ana, unfinished = await plain.player(), played_on_a_device(30, match_deals=40)
    for status in (200, 200, 429):
        await send(ana, unfinished, status)


@pytest.mark.parametrize(("method", "route"), [("GET", "review"), ("POST", "tries")])
async def test_a_made_up_match_gets_no_advice_during_a_deal_with_others(plain, method, route):
    ana, _ = await plain.friends(2)
    deal = f"/api/matches/{(await send(ana, played_on_a_device(1)))['id']}/deals/1"
    await ana.get(deal)
    assert (await ana.ask(method, f"{deal}/{route}", status=409))["code"] == "in_live_deal"


async def test_a_match_kept_in_format_1_is_still_taken_under_the_same_id(plain):
    kept = json.loads(Path(__file__).with_name("device-match-1.json").read_text(encoding="utf-8"))
    assert await send(await plain.player(), kept) == {"id": "y2cgf3657z5kv9jm"}


async def test_the_ladder_is_the_characters_that_the_guest_has_won_a_match_against(served):
    ana, ben = await served.player(), await served.player()
    winners = {seed: played(99, seed, players=2)[0].winner for seed in range(20)}
    won, lost = ([seed for seed in winners if winners[seed] == seat] for seat in (0, 1))
    for bots, seed, deals in [
        ("lolo", won[0], 99),
        ("nene", won[1], 99),
        ("hard", won[2], 99),
        ("kuya", won[3], 2),
        ("tita", lost[0], 99),
    ]:
        await send(ana, played_on_a_device(deals, seed, players=2) | {"bots": bots})
    assert (await ana.get("/api/me/progress"))["ladder"] == ["nene", "lolo"]
    assert (await ben.get("/api/me/progress"))["ladder"] == []
    crowd = await send(ana, played_on_a_device(1) | {"bots": "lola"}, 400)
    assert "one on one" in json.dumps(crowd)
