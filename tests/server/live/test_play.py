import asyncio

import pytest

from pusoydos import Rules, record
from tests.support.audit import discrepancies
from tests.support.hosting import eventually


def over(state):
    return state["scores"] is not None


async def test_a_quick_match_pays_chips_and_leaves_a_record(host, database):
    served = await host(database, fill_after=0.05)
    player = await served.player(name="Niño")
    await player.open_table("quick", preset="diamonds-high")
    final = await player.play_match()

    assert max(final["wins"]) == 3
    assert await player.chips() == 1000 + 10 * final["totals"][0]
    assert await discrepancies(served.services.store) == []
    text = await player.get(f"/api/tables/{player.code}/record")
    assert text == await player.get(f"/api/matches/{final['match']}/record")
    deals = record.loads(text)
    assert (deals.rules, deals.names[0], deals.stake) == (Rules.preset("diamonds-high"), "Niño", 10)
    assert [sum(deal.scores[seat] for deal in deals) for seat in range(4)] == final["totals"]
    assert sum(len(deal.history) for deal in deals) == final["step"]


async def test_visitors_who_arrive_together_share_tables(served):
    players = [await served.player() for _ in range(9)]
    states = await asyncio.gather(*(player.open_table("quick") for player in players))
    codes = [player.code for player in players]
    assert sorted(map(codes.count, set(codes))) == [1, 4, 4]
    assert len({(code, state["seat"]) for code, state in zip(codes, states, strict=True)}) == 9
    other = await served.player()
    await other.open_table("quick", stake=50)
    assert other.code not in codes


async def test_a_guest_holds_one_staked_seat(served):
    player, friend = await served.player(), await served.player()
    asks = [player.ask("POST", "/api/tables", {"kind": "quick"}) for _ in range(3)]
    first, *repeats = await asyncio.gather(*asks)
    assert repeats == [first, first]
    clash = await player.ask("POST", "/api/tables", {"kind": "quick", "stake": 50}, status=409)
    assert (clash["code"], clash["table"]) == ("seated_elsewhere", first["code"])

    await friend.open_table("private", options={"players": 2})
    await player.join(friend.code)
    await friend.send("start")
    refused = await friend.receive("error")
    assert (refused["code"], refused["name"]) == ("seated_elsewhere", player.guest["name"])
    await player.ask("DELETE", f"/api/tables/{first['code']}/seats")
    await friend.send("start")
    assert (await friend.until(lambda state: state["phase"] == "playing"))["table"]["for_chips"]


@pytest.mark.parametrize("kind", ["practice", "private"])
async def test_a_table_that_starts_with_a_bot_keeps_only_a_tally(plain, kind):
    player = await plain.player()
    await player.open_table(kind, options={"wins_needed": 1, "players": 2}, bots="easy")
    if kind == "private":
        await player.send("start")
    final = await player.play_match()
    assert sorted(final["totals"]) == [-1, 1]
    assert final["seats"][1]["bot"] == "easy"
    assert await player.chips() == 1000


async def test_a_refusal_changes_nothing_and_reaches_only_its_sender(served):
    players = await served.friends(2)
    mover, other = sorted(players, key=lambda player: not player.state["legal"])
    onlooker = await served.player()
    watching = await onlooker.connect(mover.code)
    assert (watching["seat"], watching["hand"], watching["legal"]) == (None, [], [])
    hand, theirs = mover.state["hand"], other.state["hand"]

    for sender, step, cards, code in [
        (onlooker, 0, hand[:1], "not_seated"),
        (other, 0, theirs[:1], "not_your_turn"),
        (mover, 1, hand[:1], "stale_step"),
        (mover, 0, [], "must_lead"),
        (mover, 0, theirs[:1], "not_in_hand"),
        (mover, 0, [hand[0], hand[-1]], "not_a_play"),
        (mover, 0, hand[-1:], "must_include"),
        (mover, 0, [hand[0], hand[0]], "bad_message"),
        (mover, 0, ["11X"], "bad_message"),
        (mover, "0", hand[:1], "bad_message"),
    ]:
        assert await sender.refusal("move", step=step, cards=cards) == code
    await mover.send("move", step=0, cards=[hand[0].lower()])
    for player in (mover, other, onlooker):
        state = await player.receive()
        assert (state["step"], state["to_beat"]) == (1, hand[:1])


async def test_a_move_sent_twice_applies_once(served):
    [mover] = [player for player in await served.friends(2) if player.state["legal"]]
    for _ in range(2):
        await mover.send("move", step=0, cards=mover.state["legal"][0])
    assert (await mover.receive("error"))["code"] == "stale_step"
    assert (await mover.get(f"/api/tables/{mover.code}"))["step"] == 1


async def test_a_move_that_loses_to_the_timer_is_reported(plain):
    [mover] = [p for p in await plain.friends(2, turn_seconds=2) if p.state["legal"]]
    before = mover.state
    after = await mover.until(lambda state: state["step"] == 1)
    assert after["to_beat"] == before["hand"][:1]
    assert after["seats"][after["seat"]]["missed"] == 1
    assert await mover.refusal("move", step=0, cards=before["legal"][-1]) == "stale_step"


async def test_a_restart_resumes_the_deal_and_its_bots(host, database):
    first = await host(database)
    player = await first.player()
    await player.open_table("practice")
    before = await player.play_until(lambda state: state["step"] > 6 and state["legal"])
    await first.stop()
    with pytest.raises(ConnectionError, match="1012"):
        await player.receive()

    player.url = (await host(database)).url
    after = await player.connect()
    assert after.pop("plays")
    assert after == before
    assert (await player.play_match())["match"] == before["match"]


async def test_a_second_tab_sees_the_same_hand_and_can_move(served):
    player = await served.player()
    await player.open_table("practice")
    before = await player.until(lambda state: state["legal"])
    first_tab = player.socket
    assert (await player.connect())["hand"] == before["hand"]
    await player.send("move", step=before["step"], cards=before["legal"][0])
    assert (await first_tab.receive_json())["step"] == before["step"] + 1
    await first_tab.close()
    assert (await player.until(lambda s: s["step"] > before["step"]))["seats"][0]["connected"]


async def test_an_abandoned_table_is_paid_closed_and_forgotten(served):
    players = await served.friends(2, stake=25)
    code, match = players[0].code, players[0].state["match"]
    for player in players:
        await player.socket.close()
        await player.ask("DELETE", f"/api/tables/{code}/seats")

    async def closed():
        return (
            not served.services.live_tables.by_code
            and not await served.services.store.tables.count()
        )

    await eventually(closed)
    assert sorted([await player.chips() for player in players]) == [975, 1025]
    assert (await players[0].get(f"/api/tables/{code}", status=410))["code"] == "table_closed"
    for path in (f"/api/tables/{code}/record", f"/api/matches/{match}/record"):
        assert len(record.loads(await players[0].get(path))) == 1


async def test_a_rematch_keeps_the_code_and_the_old_record(served):
    players = await served.friends(3, options={"wins_needed": 1})
    old, *_ = await asyncio.gather(*(player.play_match() for player in players))
    for player in players:
        await player.send("ready")
    new = await players[0].until(lambda state: state["phase"] == "playing")
    assert (new["step"], new["wins"], new["deal"]) == (old["step"], [0, 0, 0], 1)
    assert new["match"] != old["match"]
    assert len(record.loads(await players[0].get(f"/api/matches/{old['match']}/record"))) == 1
    assert len(record.loads(await players[0].get(f"/api/tables/{players[0].code}/record"))) == 0


async def test_an_unfinished_deal_cannot_be_read(plain):
    player = await plain.player()
    state = await player.open_table("practice")
    for number in ("1", "0", "-1", "x", "9" * 30):
        reply = await player.get(f"/api/matches/{state['match']}/deals/{number}", status=404)
        assert reply["code"] == "no_such_deal"
    final = await player.play_until(over)
    deal = await player.get(f"/api/matches/{state['match']}/deals/1")
    assert (deal["dealt"][0], deal["tricks"]) == (state["hand"], final["tricks"])
    match = await player.get(f"/api/matches/{state['match']}")
    assert match["results"] == [
        {"scores": final["scores"], "places": final["places"], "paid": None}
    ]


async def test_codes_are_read_as_typed_and_a_full_table_refuses(plain):
    host, friend, late = [await plain.player() for _ in range(3)]
    await host.open_table("private", options={"players": 2})
    assert len(record.loads(await host.get(f"/api/tables/{host.code}/record"))) == 0
    typed = f"{host.code[:3].lower()}-{host.code[3:]}%20"
    for _ in range(2):
        seat = await friend.ask("POST", f"/api/tables/{typed}/seats")
        assert seat == {"code": host.code, "seat": 1}
    full = await late.ask("POST", f"/api/tables/{typed}/seats", status=409)
    assert full["code"] == "table_full"


async def test_reactions_reach_everyone_and_take_no_step(plain):
    host, friend = await plain.friends(2)
    await friend.send("react", reaction="galing")
    assert await host.receive() == {"type": "reaction", "seat": 1, "reaction": "galing"}
    assert await friend.refusal("react", reaction="<b>hello</b>") == "bad_message"
