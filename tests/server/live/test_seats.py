"""Getting a seat on a real site: the queue, the offer, and the host's powers."""

import asyncio

import pytest

from pusoydos.server.live import lobby
from tests.support.audit import discrepancies


def over(state):
    return state["scores"] is not None


def seated(state):
    return state["seat"] is not None


async def queue(player, code, status=200):
    return await player.ask("POST", f"/api/tables/{code}/queue", status=status)


async def waiting_at(served, code, **body):
    player = await served.player(**body)
    await player.connect(code)
    await queue(player, code)
    return player


async def test_an_onlooker_is_seen_queues_and_is_dealt_in_for_a_leaver(served):
    ana, ben = await served.friends(2)
    cora, dan = await served.player(name="Cora"), await served.player(name="Dan")
    await cora.connect(ana.code)
    state = await ana.until(lambda state: state["onlookers"] == 1)
    assert state["visitors"] == [{"name": "Cora", "freed": False}]
    await cora.send("react", reaction="tara")
    assert (await ana.receive("reaction"))["name"] == "Cora"

    places = [(await queue(player, ana.code))["position"] for player in (dan, cora, cora)]
    assert places == [1, 2, 2]
    assert (await cora.get("/api/me/tables"))["queues"] == [ana.code]
    assert (await dan.ask("DELETE", f"/api/tables/{ana.code}/queue"))["position"] is None
    await ben.ask("DELETE", f"/api/tables/{ana.code}/seats")
    first = await ana.play_until(over)
    assert first["waiting"] == ["Cora"]
    await ana.send("ready")
    state = await cora.until(seated)
    assert (state["seat"], state["totals"], len(state["hand"])) == (1, first["totals"], 13)
    assert state["plays"]

    final, _ = await asyncio.gather(ana.play_match(), cora.play_match())
    own = final["totals"][1] - first["totals"][1]
    statistics = await cora.get("/api/me/stats")
    assert (statistics["deals"], statistics["stakes"]) == (final["deal"] - 1, own)
    [match] = (await cora.get("/api/me/matches"))["matches"]
    assert match["outcome"] == ("won" if match["winner"] == 1 else "lost")
    assert match["chips"] == final["seats"][1]["chips"] == await cora.chips() - 1000 == 10 * own
    assert await discrepancies(served.services.store) == []


async def test_asking_for_the_next_seat_takes_an_empty_one(served):
    ana, ben = await served.player(), await served.player()
    await ana.open_table("private")
    assert await queue(ben, ana.code) == {"position": None, "seat": 1}


async def test_the_loser_makes_way_at_the_rematch(served):
    ana, ben = await served.friends(2, options={"wins_needed": 1}, loser_leaves=True)
    cora = await waiting_at(served, ana.code)
    await asyncio.gather(ana.play_until(over), ben.play_until(over, weakly=True))
    await ana.send("ready")
    assert (await cora.until(seated))["seat"] == 1
    state = await ben.until(lambda state: not seated(state))
    assert (state["position"], state["unseated"], state["hand"]) == (1, "lost", [])
    assert (await ben.get("/api/me/matches"))["matches"][0]["outcome"] == "lost"


async def test_someone_staked_elsewhere_loses_their_place_and_holds_nobody_up(served):
    ana, ben = await served.friends(2)
    cora, dan = [await waiting_at(served, ana.code) for _ in range(2)]
    elsewhere = await cora.ask("POST", "/api/tables", {"kind": "quick"})
    await ben.ask("DELETE", f"/api/tables/{ana.code}/seats")
    await ana.play_until(over)
    await ana.send("ready")
    assert (await dan.until(seated))["waiting"] == []
    refused = await queue(cora, ana.code, status=409)
    assert (refused["code"], refused["table"]) == ("seated_elsewhere", elsewhere["code"])


async def test_a_visitor_who_waits_alone_is_offered_a_running_table(served, monkeypatch):
    monkeypatch.setattr(lobby, "COUNT_SECONDS", 0)
    ana, ben, high = [await served.player() for _ in range(3)]
    assert await ana.get("/api/playing") == {"playing": 0}
    await ana.open_table("quick")
    assert await ana.get(f"/api/tables/{ana.code}/offer") == {"code": None, "playing": 1}
    await ana.send("start")
    await ana.until(lambda state: state["phase"] == "playing")
    await high.open_table("quick", stake=50)
    assert (await high.get(f"/api/tables/{high.code}/offer"))["code"] is None
    await ben.open_table("quick")
    assert await ben.get(f"/api/tables/{ben.code}/offer") == {"code": ana.code, "playing": 3}

    assert (await queue(ben, ana.code))["position"] == 1
    assert (await ben.get("/api/me/tables"))["tables"] == []
    await ben.connect(ana.code)
    await ana.play_until(lambda state: state["deal"] == 2)
    state = await ben.until(seated)
    assert state["seats"][state["seat"]]["staked"]


async def test_a_pause_and_the_queue_outlast_a_restart_and_a_seat_is_handed_over(host, database):
    first = await host(database)
    ana, ben = await first.friends(2, turn_seconds=0)
    again = await waiting_at(first, ana.code, name=ben.guest["name"])
    await ana.send("pause")
    await ana.until(lambda state: state["paused"])
    await first.stop()

    ana.url = again.url = (await host(database)).url
    await again.connect()
    await ana.connect()
    state = await ana.until(lambda state: not state["seats"][1]["connected"])
    assert (state["paused"], state["waiting"]) == (True, [f"{ben.guest['name']} (2)"])
    assert await ana.refusal("move", step=0, cards=state["hand"][:1]) == "paused"
    await ana.send("hand_over", seat=1, to=state["waiting"][0])
    await ana.send("resume")
    assert (await again.until(seated))["hand"] == ben.state["hand"]
    final, _ = await asyncio.gather(ana.play_until(over), again.play_until(over))
    assert await again.chips() == 1000 + 10 * final["scores"][1]


async def test_a_freed_guest_cannot_sit_again_until_admitted(served):
    ana, ben = await served.player(), await served.player(name="Ben")
    await ana.open_table("private")
    await ben.join(ana.code)
    await ana.send("free_seat", seat=1)
    assert (await ben.until(lambda state: not seated(state)))["freed"]
    for way in ("seats", "queue"):
        refused = await ben.ask("POST", f"/api/tables/{ana.code}/{way}", status=403)
        assert refused["code"] == "seat_freed"
    await ana.send("admit", name="Ben")
    await ben.until(lambda state: "freed" not in state)
    assert (await queue(ben, ana.code))["seat"] == 1


async def test_a_person_and_not_a_program_stands_in_for_the_host(served):
    ana, program, cora = [await served.player(bot=bot) for bot in (False, True, False)]
    await ana.open_table("private")
    for guest in (program, cora):
        await guest.join(ana.code)
    await ana.ask("DELETE", f"/api/tables/{ana.code}/seats")
    await cora.send("configure", stake=3)
    table = (await program.until(lambda state: state["table"]["stake"] == 3))["table"]
    assert (table["host"], table["stand_in"], table["changed_by"]) == (2, True, 2)


@pytest.mark.parametrize("kind", ["quick", "private"])
async def test_sitting_down_while_leaving_from_another_tab_never_answers_no_seat(
    host, database, kind
):
    served = await host(database, rate_limits=False)
    stays, torn = await served.player(), await served.player()
    await stays.open_table(kind)
    seats = f"/api/tables/{stays.code}/seats"
    sitting = ("/api/tables", {"kind": kind}) if kind == "quick" else (seats,)
    for _ in range(15):
        asks = [torn.ask("POST", *sitting), torn.ask("DELETE", seats), torn.ask("POST", *sitting)]
        first, _, second = await asyncio.gather(*asks)
        assert first == second == {"code": stays.code, "seat": 1}
