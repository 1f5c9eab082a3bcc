import asyncio

import pytest

from pusoydos import record
from tests.support.audit import discrepancies


async def test_a_guest_is_known_by_cookie_or_bearer_and_never_by_url(plain, http):
    async with http.post(f"{plain.url}/api/guests") as response:
        guest, cookie = await response.json(), response.cookies["pusoydos"]
    token = guest.pop("token")
    assert (guest["chips"], bool(guest["name"])) == (1000, True)
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")
    for headers in ({"Cookie": f"pusoydos={token}"}, {"Authorization": f"bearer {token}"}):
        async with http.get(f"{plain.url}/api/me", headers=headers) as response:
            assert await response.json() == guest
    for headers in ({}, {"Authorization": "Bearer ñ"}, {"Cookie": "pusoydos=wrong"}):
        async with http.get(f"{plain.url}/api/me?token={token}", headers=headers) as response:
            assert (response.status, (await response.json())["code"]) == (401, "unauthorized")


async def test_a_new_name_shows_at_the_table(served):
    host, friend = await served.friends(2)
    assert (await friend.ask("PATCH", "/api/me", {"name": " Tita\nCora "}))["name"] == "Tita Cora"
    assert (await host.receive("state"))["seats"][1]["name"] == "Tita Cora"
    assert (await friend.ask("PATCH", "/api/me", {"name": ""}, status=400))["code"] == "bad_name"


async def test_a_chosen_face_is_kept_and_shows_at_the_table_and_no_other_is_taken(served):
    host, friend = await served.friends(2)
    chosen = "1100"  # Never one that is given unasked.
    changed = await friend.ask("PATCH", "/api/me", {"face": chosen})
    assert (changed["name"], changed["face"]) == (friend.guest["name"], chosen)
    seats = (await host.receive("state"))["seats"]
    assert [seat["face"] for seat in seats] == [host.guest["face"], chosen]
    for face in ("lola", "2400", "0050", "0006", "", "\u0660" * 4, 1100):
        refused = await friend.ask("PATCH", "/api/me", {"name": "X", "face": face}, status=400)
        assert "face" in refused["message"]
    await friend.ask("PATCH", "/api/me", {}, status=400)
    assert await friend.get("/api/me") == changed
    assert (await friend.open_table("private"))["seats"][0]["face"] == chosen
    for offer, way_in in ("recovery", "recoveries"), ("transfers", "transfers"):
        offered = await friend.ask("POST", f"/api/me/{offer}")
        assert (await host.ask("POST", f"/api/{way_in}", offered))["face"] == chosen


async def test_a_replay_shows_the_faces_that_its_players_wear_until_they_are_deleted(served):
    host, friend = await served.friends(2)
    await friend.ask("PATCH", "/api/me", {"face": "1100"})

    async def faces():
        seats = (await host.get(f"/api/matches/{host.state['match']}"))["seats"]
        return [seat.get("face") for seat in seats]

    assert await faces() == [host.guest["face"], "1100"]
    await friend.ask("DELETE", "/api/me")
    assert await faces() == [host.guest["face"], None]


async def test_a_transfer_moves_the_guest_and_their_seat_once(served):
    old = await served.player()
    hand = (await old.open_table("practice"))["hand"]
    secret = (await old.ask("POST", "/api/me/transfers"))["secret"]
    new = await served.player()
    moved = await new.ask("POST", "/api/transfers", {"secret": secret})
    again = await new.ask("POST", "/api/transfers", {"secret": secret}, status=404)
    assert (moved["id"], again["code"]) == (old.guest["id"], "bad_transfer")
    assert await old.chips() == 1000  # The reply might have been lost, and the chips with it.
    new.headers = {"Authorization": f"Bearer {moved['token']}"}
    [held] = (await new.get("/api/me/tables"))["tables"]
    with pytest.raises(ConnectionError, match="4401"):
        await old.until(lambda state: False)
    await old.get("/api/me", status=401)
    assert (await new.connect(held["code"]))["hand"] == hand


async def test_history_statistics_and_chips_tell_one_story(served):
    players = await served.friends(2, options={"wins_needed": 2})
    final, _ = await asyncio.gather(*(player.play_match() for player in players))
    me = players[0]
    assert await me.get("/api/me/stats") == {
        "matches": 1,
        "matches_won": int(final["wins"][0] == 2),
        "deals": final["deal"],
        "deals_won": final["wins"][0],
        "stakes": final["totals"][0],
    }
    [match] = (await me.get("/api/me/matches"))["matches"]
    assert (match["id"], match["seat"], match["deals"]) == (final["match"], 0, final["deal"])
    assert (await me.get(f"/api/me/matches?before={match['id']}"))["matches"] == []
    entries = (await me.get("/api/me/chips"))["entries"]
    assert [entry["reason"] for entry in entries] == ["deal"] * final["deal"] + ["grant"]
    assert entries[0]["balance"] == 1000 + 10 * final["totals"][0]
    assert await me.get("/api/me/tables") == {"tables": [], "queues": []}


async def test_a_leaver_is_not_credited_with_the_houses_deals(served):
    stays, goes = await served.friends(2)
    await goes.ask("DELETE", f"/api/tables/{goes.code}/seats")
    final = await stays.play_match()
    [match] = (await goes.get("/api/me/matches"))["matches"]
    assert await goes.chips() == 1000 + 10 * match["seats"][1]["own_stakes"]
    assert (await goes.get("/api/me/stats"))["deals"] == 1
    names = record.loads(await goes.get(f"/api/matches/{final['match']}/record")).names
    bot = final["seats"][1]["name"]
    assert names == (stays.guest["name"], f"{goes.guest['name']}, then {bot} (bot)")


async def test_a_deleted_guest_leaves_no_name_and_their_deal_is_still_paid(served):
    stays, goes = await served.friends(2)
    await goes.ask("PATCH", "/api/me", {"name": "Secret Name"})
    await goes.ask("DELETE", "/api/me")
    await goes.get("/api/me", status=401)
    final = await stays.play_until(lambda state: state["scores"])
    assert await stays.chips() == 1000 + 10 * final["scores"][0]
    assert len(record.loads(await stays.get(f"/api/matches/{final['match']}/record"))) == 1
    store = served.services.store
    for table in ("guests", "tables", "match_seats"):
        rows = [tuple(row) for row in await store.database.read(f"SELECT * FROM {table}")]
        assert "Secret" not in repr(rows)
    assert await discrepancies(store) == []


async def test_a_guest_is_told_of_their_queues_and_of_a_deal_yet_to_be_paid(served):
    stays, goes = await served.friends(2)
    waits = await served.player()
    await waits.ask("POST", f"/api/tables/{stays.code}/queue")
    assert await waits.get("/api/me/tables") == {"tables": [], "queues": [stays.code]}
    await goes.ask("DELETE", f"/api/tables/{goes.code}/seats")
    assert (await goes.get("/api/me/chips"))["unpaid"]
    await stays.play_until(lambda state: state["scores"])
    chips = await goes.get("/api/me/chips")
    assert (chips["unpaid"], chips["entries"][0]["reason"]) == (False, "deal")
