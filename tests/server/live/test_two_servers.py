import asyncio

import pytest

from tests.support.players import Player


@pytest.fixture
async def pair(host, cluster):
    database = cluster.new_database()
    return await host(database), await host(database)


async def across(pair, **settings):
    """Two players of one match, each on their own server."""
    players = [await served.player() for served in pair]
    await players[0].open_table("private", options={"players": 2, "wins_needed": 2}, **settings)
    await players[1].join(players[0].code)
    await players[0].send("start")
    for player in players:
        await player.until(lambda state: state["phase"] == "playing")
    return players


async def test_a_match_and_its_reactions_cross_servers(pair):
    players = await across(pair)
    await players[0].send("react", reaction="tara")
    assert (await players[1].receive("reaction"))["seat"] == 0
    one, other = await asyncio.gather(*(player.play_match() for player in players))
    assert one["tricks"] == other["tricks"]
    assert [await player.chips() - 1000 for player in players] == [10 * t for t in one["totals"]]


async def test_lost_news_is_made_up_by_polling(pair, monkeypatch):
    players = await across(pair)
    for served in pair:
        monkeypatch.setattr(served.services.store.database, "publish", lambda news: None)
    mover, other = sorted(players, key=lambda player: not player.state["legal"])
    await mover.send("move", step=0, cards=mover.state["legal"][0])
    assert (await other.until(lambda state: state["step"] == 1))["legal"]


async def test_a_move_sent_through_both_servers_applies_once(pair, http):
    [mover] = [player for player in await across(pair) if player.state["legal"]]
    [elsewhere] = [served.url for served in pair if served.url != mover.url]
    tabs = [mover, Player(http, elsewhere, mover.guest)]
    await tabs[1].connect(mover.code)
    await asyncio.gather(*(tab.send("move", step=0, cards=tab.state["legal"][0]) for tab in tabs))

    async def refusals(tab):
        await tab.send("ping")
        codes = []
        while (message := await tab.receive())["type"] != "pong":
            codes += [message["code"]] if message["type"] == "error" else []
        return codes

    assert sorted([await refusals(tab) for tab in tabs]) == [[], ["stale_step"]]
    assert (await mover.get(f"/api/tables/{mover.code}"))["step"] == 1


async def test_visitors_on_different_servers_share_quick_tables(pair):
    players = [await pair[number % 2].player() for number in range(12)]
    await asyncio.gather(*(player.open_table("quick") for player in players))
    codes = [player.code for player in players]
    assert [codes.count(code) for code in set(codes)] == [4, 4, 4]


async def test_a_stopped_servers_timers_and_seats_pass_to_the_other(pair):
    players = await across(pair, turn_seconds=2)
    await pair[0].stop()
    state = await players[1].until(lambda s: s["step"] > 0 and not s["seats"][0]["connected"])
    assert state["seats"][1]["connected"]


async def test_a_token_that_ends_closes_its_sockets_everywhere(pair):
    player, _ = await across(pair)
    player.url = pair[1].url
    await player.ask("DELETE", "/api/me")
    with pytest.raises(ConnectionError, match="4401"):
        await player.until(lambda state: False)
