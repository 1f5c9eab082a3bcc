"""One guest on several devices: links, the recovery phrase, signing out, and preferences."""

import asyncio

import pytest

from pusoydos.server.live import upkeep
from pusoydos.store.devices import MAX_DEVICES
from tests.support.clocks import stop_refilling
from tests.support.players import Player

MESSENGER = (
    "Mozilla/5.0 (Linux; Android 11; RMX3231 Build/RP1A.201005.001; wv) AppleWebKit/537.36 "
    "(KHTML, like Gecko) Version/4.0 Chrome/120.0.6099.43 Mobile Safari/537.36 "
    "[FB_IAB/Orca-Android;FBAV/438.0.0.27.117;]"
)


async def sign_in(served, path, status=200, headers=None, **body):
    """The device that a link or a phrase signs in, or else the refusal."""
    async with served.http.post(served.url + path, json=body, headers=headers) as response:
        reply = await response.json()
    assert response.status == status, reply
    return Player(served.http, served.url, reply) if "token" in reply else reply


async def link(player, **body):
    return (await player.ask("POST", "/api/me/transfers", body))["secret"]


async def phrase_of(player):
    return (await player.ask("POST", "/api/me/recovery"))["phrase"]


async def second_device(served, player):
    return await sign_in(served, "/api/transfers", secret=await link(player, keep=True))


async def devices(player):
    return (await player.get("/api/me/devices"))["devices"]


async def path_of(player):
    [own] = [device for device in await devices(player) if device["current"]]
    return f"/api/me/devices/{own['id']}"


async def assert_shut_out(player):
    with pytest.raises(ConnectionError, match="4401"):
        await player.until(lambda state: False)
    await player.get("/api/me", status=401)


async def test_two_devices_share_a_seat_until_one_signs_the_other_out(served):
    phone = await served.player()
    hand = (await phone.open_table("practice"))["hand"]
    chat = await second_device(served, phone)
    chat.headers["User-Agent"] = MESSENGER
    assert (await chat.connect(phone.code))["hand"] == hand
    listed = [(d["browser"], d["system"], d["current"]) for d in await devices(phone)]
    assert listed == [("Messenger", "Android", False), ("", "", True)]
    left_behind, path = await link(chat, keep=True), await path_of(chat)

    stranger = await served.player()
    assert (await stranger.ask("DELETE", path, status=404))["code"] == "no_such_device"
    await phone.ask("DELETE", path)

    await assert_shut_out(chat)
    await sign_in(served, "/api/transfers", 404, secret=left_behind)
    await phone.send("ping")
    await phone.receive("pong")
    assert len(await devices(phone)) == 1


async def test_a_link_without_keep_signs_out_only_the_device_that_made_it(served):
    old = await served.player()
    other = await second_device(served, old)
    new = await sign_in(served, "/api/transfers", secret=await link(old))
    assert await new.chips() == await other.chips()
    await old.get("/api/me", status=401)


async def test_a_preview_names_the_guest_and_spends_nothing(served):
    ana = await served.player(name="Ana")
    outdated, secret = await link(ana), await link(ana)
    await sign_in(served, "/api/transfers/preview", 404, secret=outdated)
    who = {"id": ana.guest["id"], "name": "Ana", "chips": 1000}
    assert await sign_in(served, "/api/transfers/preview", secret=secret) == who | {"keep": False}
    seen = await sign_in(served, "/api/recoveries/preview", phrase=await phrase_of(ana))
    assert (seen, len(await devices(ana))) == (who | {"keep": True}, 1)
    await sign_in(served, "/api/transfers", secret=secret)


async def test_only_the_guest_who_was_named_is_replaced_or_deleted(served):
    ana, ben = await served.player(), await served.player()
    secret = await link(ana, keep=True)
    for named in (None, ana.guest["id"]):
        body = {"secret": secret, "instead_of": named}
        assert (await ben.ask("POST", "/api/transfers", body, 409))["code"] == "other_guest"
    stale = Player(served.http, served.url, ben.guest)
    stale.headers["Pusoydos-Guest"] = ana.guest["id"]
    assert (await stale.ask("DELETE", "/api/me", status=409))["code"] == "other_guest"

    body = {"secret": secret, "instead_of": ben.guest["id"]}
    new = await sign_in(served, "/api/transfers", headers=ben.headers, **body)
    await ben.get("/api/me")  # The reply might have been lost.
    await new.get("/api/me")
    await ben.get("/api/me", status=401)


async def test_the_newest_phrase_signs_in_again_and_again_however_it_is_typed(served):
    ana = await served.player()
    assert (await ana.get("/api/me/devices"))["phrase_made_at"] is None
    outdated, phrase = await phrase_of(ana), await phrase_of(ana)
    for typed in (phrase, f" {phrase.upper()}\n".replace(" ", "  "), phrase.replace(" ", "")):
        again = await sign_in(served, "/api/recoveries", phrase=typed)
        assert (await again.get("/api/me"))["id"] == ana.guest["id"]
    assert len(await devices(ana)) == 4
    assert (await ana.get("/api/me/devices"))["phrase_made_at"]

    for wrong, word in ((outdated, None), ("", None), (f"Mangga {phrase}", "mangga")):
        refusal = await sign_in(served, "/api/recoveries", 404, phrase=wrong)
        assert (refusal["code"], refusal.get("word")) == ("bad_phrase", word)
    await ana.ask("DELETE", "/api/me")
    await sign_in(served, "/api/recoveries", 404, phrase=phrase)
    await again.get("/api/me", status=401)


async def test_wrong_phrases_are_limited_even_when_sent_together_and_right_ones_are_free(plain):
    stop_refilling(plain.services.limits.phrases_by_address)
    phrase = await phrase_of(await plain.player())
    for _ in range(25):
        await sign_in(plain, "/api/recoveries/preview", phrase=phrase)

    async def status(path):
        async with plain.http.post(plain.url + path, json={"phrase": "mango"}) as response:
            return response.status

    tries = await asyncio.gather(*map(status, ["/api/recoveries", "/api/recoveries/preview"] * 15))
    assert sorted(tries) == [404] * 20 + [429] * 10
    await sign_in(plain, "/api/recoveries", 429, phrase=phrase)


async def test_past_the_limit_the_longest_unused_device_gives_way(served):
    first = await served.player()
    await first.open_table("practice")
    phrase = await phrase_of(first)
    later = [await sign_in(served, "/api/recoveries", phrase=phrase) for _ in range(MAX_DEVICES)]
    await assert_shut_out(first)
    assert len(await devices(later[0])) == MAX_DEVICES


async def test_preferences_reach_every_device_and_changes_made_together_all_stand(served):
    def change(player, status=200, **fields):
        return player.ask("PATCH", "/api/me/preferences", fields, status)

    phone = await served.player()
    await change(phone, language="tl", spare=1)
    laptop = await second_device(served, phone)
    assert laptop.guest["preferences"] == {"language": "tl", "spare": 1}
    odd = [{"name": "Kina Lola 🃏\0'; --"}]
    await asyncio.gather(change(phone, rules=odd), change(laptop, spare=None), change(laptop, n=0))
    kept = {"language": "tl", "rules": odd, "n": 0}
    assert (await phone.get("/api/me"))["preferences"] == kept

    for name in "ab":
        kept = await change(phone, **{name: "x" * 4000})
    assert (await change(phone, 413, c="x" * 200))["code"] == "too_large"
    await phone.ask("PATCH", "/api/me/preferences", ["language"], 400)
    assert (await laptop.get("/api/me"))["preferences"] == kept


async def test_a_device_is_shut_out_of_a_server_that_missed_the_news(host, cluster, monkeypatch):
    monkeypatch.setattr(upkeep, "DEVICE_CHECK_SECONDS", 0.1)
    database = cluster.new_database()
    here, there = await host(database), await host(database)
    phone = await here.player()
    lost = await second_device(there, phone)
    await lost.open_table("practice")
    monkeypatch.setattr(here.services.store.database, "publish", lambda news: None)
    await phone.ask("DELETE", await path_of(lost))
    await assert_shut_out(lost)
