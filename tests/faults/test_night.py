import asyncio

from tests.support.barkada import gather, recount, start_night, tallies
from tests.support.hosting import eventually

NAMES = "Ana", "Ben", "Cora", "Dino", "Ely", "Fe", "Gina", "Hugo", "Isko"


async def test_nine_play_a_night_with_a_latecomer_a_dropout_and_a_killed_server(
    database, serve, http
):
    servers = serve(database, "--bot-delay", 0)
    everyone = await gather(http, [server.url for server in servers], NAMES)
    leader, *_, dropout, late = everyone
    for member in everyone:
        await member.follow()
    await start_night(everyone[:8], matches=3, deals=2)
    assert (await late.at("POST", "/night/players"))["table"] is None

    ends = await asyncio.gather(*(member.play_night_match(1) for member in everyone[:8]))
    await dropout.socket.close()
    await dropout.feed.close()
    servers[0].kill()
    await asyncio.to_thread(servers[0].start)

    async def all_but_one_are_seated():
        tables = (await leader.at("GET", "/night"))["tables"]
        return sum(seat["connected"] for table in tables for seat in table["seats"]) == 8

    staying = [member for member in everyone if member is not dropout]
    for member in staying:
        await member.follow()
    for number in 2, 3:
        await leader.sees("night", lambda n, number=number: n["next_at"] or n["match"] == number)
        await leader.at("POST", "/night/next")
        playing = asyncio.gather(*(member.play_night_match(number) for member in staying))
        await eventually(all_but_one_are_seated)
        await leader.at("POST", "/night/deal")
        ends += await playing

    night = await late.sees("night", lambda night: night["phase"] == "over")
    assert {end["deal"] for end in ends} == {2}
    expected = await recount(leader, {end["match"] for end in ends})
    deals = {name: total["deals"] for name, total in expected.items()}
    assert deals == dict.fromkeys(NAMES, 6) | {"Hugo": 2, "Isko": 4}
    assert tallies(night["standings"]) == expected
    assert tallies((await dropout.at("GET"))["members"]) == expected
    assert [server.log for server in servers if "Traceback" in server.log] == []
