"""What a player and a monitor must see while the database takes no writes."""

from tests.support.hosting import eventually
from tests.support.players import Player

MOVES_THAT_MAY_FIT = 10


async def health_becomes(http, server, status):
    async def reported():
        async with http.get(f"{server.url}/healthz") as response:
            return response.status == status

    await eventually(reported)


async def pair_at_a_table(http, url):
    """The players at an untimed table of two, the opener first."""
    host, friend = await Player.arrive(http, url), await Player.arrive(http, url)
    await host.open_table("private", options={"players": 2}, turn_seconds=0)
    await friend.join(host.code)
    await host.send("start")
    for player in (host, friend):
        await player.until(lambda state: state["phase"] == "playing")
    return (host, friend) if host.state["legal"] else (friend, host)


async def player_on_turn(http, url):
    return (await pair_at_a_table(http, url))[0]


async def _is_refused(player):
    step = player.state["step"]
    await player.send("move", step=step, cards=player.state["legal"][0])
    while (message := await player.receive())["type"] != "error":
        if player.state["step"] > step:
            return False
    assert message["code"] == "unavailable"
    assert "cannot save" in message["message"]
    return True


async def assert_move_is_refused(player):
    assert await _is_refused(player)
    assert player.state["step"] == 0


async def first_to_be_refused(pair):
    """A disk that has refused a large write may still have room for a few small ones."""
    for step in range(MOVES_THAT_MAY_FIT + 1):
        for player in pair:
            await player.until(lambda state, step=step: state["step"] == step)
        [player] = [player for player in pair if player.state["legal"]]
        if await _is_refused(player):
            return player
    raise AssertionError("no move was refused")


async def assert_same_move_is_accepted(player):
    """The refused move left no trace, and can now be made."""
    step = player.state["step"]
    assert (await player.connect())["step"] == step
    assert not await _is_refused(player)
