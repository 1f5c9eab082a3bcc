"""What a player and a monitor must see while the database takes no writes."""

from tests.support.hosting import eventually
from tests.support.players import Player


async def health_becomes(http, server, status):
    async def reported():
        async with http.get(f"{server.url}/healthz") as response:
            return response.status == status

    await eventually(reported)


async def player_on_turn(http, url):
    """The opener at an untimed table of two."""
    host, friend = await Player.arrive(http, url), await Player.arrive(http, url)
    await host.open_table("private", options={"players": 2}, turn_seconds=0)
    await friend.join(host.code)
    await host.send("start")
    for player in (host, friend):
        await player.until(lambda state: state["phase"] == "playing")
    return host if host.state["legal"] else friend


async def assert_move_is_refused(player):
    await player.send("move", step=0, cards=player.state["legal"][0])
    error = await player.receive("error")
    assert error["code"] == "unavailable"
    assert "cannot save" in error["message"]
    assert player.state["step"] == 0


async def assert_same_move_is_accepted(player):
    """The refused move left no trace, and can now be made."""
    assert (await player.connect())["step"] == 0
    await player.send("move", step=0, cards=player.state["legal"][0])
    await player.until(lambda state: state["step"] == 1)
