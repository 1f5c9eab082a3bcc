"""No chip moves unannounced: what a real site pays, and tells, when people come and go."""

import asyncio

import pytest

from pusoydos import record
from pusoydos.store import ledger
from pusoydos.tables import timers
from tests.support.audit import discrepancies
from tests.support.clocks import HeldClock
from tests.support.hosting import eventually

ONE_DEAL = {"wins_needed": 1}


def over(state):
    return state["scores"] is not None


def playing(deal):
    return lambda state: (state["phase"], state["deal"]) == ("playing", deal)


async def beat(winner, loser):
    """Play a deal of two out. Gives each one's last state."""
    return await asyncio.gather(winner.play_until(over), loser.play_until(over, weakly=True))


async def drop(player, watcher):
    await player.socket.close()
    await watcher.until(lambda state: not state["seats"][player.state["seat"]]["connected"])


async def house_entries(served):
    sql = "SELECT amount FROM ledger WHERE reason = 'deal' AND guest_id IS NULL"
    return await served.services.store.database.read(sql)


async def test_going_back_during_the_countdown_costs_nothing(host, database):
    served = await host(database, fill_after=1)
    clock, player = HeldClock(served), await served.player()
    await player.open_table("quick", stake=50)
    await player.socket.close()

    async def gone():
        return not (await player.get(f"/api/tables/{player.code}"))["seats"][0]["connected"]

    async def closed():
        return not await served.services.store.tables.count()

    await eventually(gone)
    clock.now += 1
    await eventually(closed)
    assert await player.chips() == 1000
    assert await served.services.store.matches.last_at(player.code) is None


@pytest.mark.parametrize("raised", [False, True])
async def test_a_friend_who_closed_the_tab_is_not_staked_in_the_rematch(served, raised):
    ana, ben = await served.friends(2, stake=1, options=ONE_DEAL)
    await beat(ana, ben)
    await drop(ben, ana)
    if raised:
        await ana.send("configure", stake=100)
    await ana.send("start")
    await ana.send("cover", seat=1)
    await ana.until(playing(1))
    final = await ana.play_match()
    assert not final["table"]["for_chips"]
    assert (await ana.chips(), await ben.chips()) == (1001, 999)
    assert len((await ben.get("/api/me/matches"))["matches"]) == 1


async def test_the_house_pays_nothing_when_a_friend_returns_to_throw_a_deal(served):
    ana, ben = await served.friends(2, stake=100)
    await beat(ana, ben)
    await drop(ben, ana)
    await ana.send("cover", seat=1)
    await ana.send("ready")
    await ana.until(playing(2))
    await ana.play_until(lambda state: state["legal"] and not state["table"]["for_chips"])
    assert not (await ben.connect())["seats"][1]["staked"]
    final, _ = await beat(ana, ben)
    assert [seat["chips"] for seat in final["seats"]] == [100, -100]
    assert (await ana.chips(), await ben.chips(), await house_entries(served)) == (1100, 900, [])

    match = f"/api/matches/{final['match']}"
    assert [result["paid"] for result in (await ana.get(match))["results"]] == [[100, -100], None]
    assert record.loads(await ana.get(f"{match}/record")).stake is None


async def test_leaving_for_free_is_refused_once_the_next_deal_has_started(served):
    players = await served.friends(2)
    ana, ben = players
    await beat(ana, ben)
    for player in players:
        await player.send("ready")
    await asyncio.gather(*(player.until(playing(2)) for player in players))
    seats = f"/api/tables/{ben.code}/seats"
    assert (await ben.ask("DELETE", seats, {"if_free": True}, 409))["code"] == "deal_staked"
    await beat(ana, ben)
    await ben.ask("DELETE", seats, {"if_free": True})
    await ana.play_match()
    assert await ben.chips() == 980


async def test_someone_who_leaves_in_mid_deal_learns_what_it_paid(served):
    ana, ben = await served.friends(2, stake=30)
    await ben.ask("DELETE", f"/api/tables/{ben.code}/seats")
    assert (await ben.get("/api/me/chips"))["unpaid"]
    final = await ana.play_until(over, weakly=True)
    chips = await ben.get("/api/me/chips")
    entry = chips["entries"][0]
    assert not chips["unpaid"]
    assert (entry["amount"], entry["balance"], entry["match"]) == (30, 1030, final["match"])


async def test_a_deal_on_the_house_is_said_beforehand_and_is_in_no_total(served, monkeypatch):
    players = [await served.player() for _ in range(4)]
    for player in players[:3]:
        await player.open_table("quick")
    *others, late = players
    monkeypatch.setattr(timers, "GRACE_SECONDS", 0)
    code = (await late.ask("POST", "/api/tables", {"kind": "quick"}))["code"]

    def missed(state):
        return state["seats"][3] and state["seats"][3]["on_house"]

    await asyncio.gather(*(player.play_until(missed) for player in others))
    state = await late.connect(code)
    assert (state["phase"], state["seats"][3]["staked"]) == ("playing", False)
    final, *_ = await asyncio.gather(*(player.play_until(over) for player in players))
    shown = [seat["chips"] for seat in final["seats"]]
    assert shown == [10 * score for score in final["scores"][:3]] + [0]
    assert [await player.chips() - 1000 for player in players] == shown
    assert (await late.get("/api/me/stats"))["deals"] == 0
    assert await discrepancies(served.services.store) == []


async def test_a_program_that_only_connects_and_moves_is_staked(host, database):
    served = await host(database, fill_after=0)
    program = await served.player(bot=True)
    code = (await program.ask("POST", "/api/tables", {"kind": "quick"}))["code"]

    async def dealt():
        return (await program.get(f"/api/tables/{code}"))["phase"] == "playing"

    await eventually(dealt)
    await program.connect(code)
    final = await program.play_until(over)
    assert await program.chips() == 1000 + 10 * final["scores"][0]


async def test_the_deal_that_leaves_a_guest_short_tops_them_up(served):
    ana, ben = await served.friends(2, stake=100, options=ONE_DEAL)
    store = served.services.store
    await store.database.write(ledger.set_balance(ben.guest["id"], 150, "grant", 0.0))
    final, _ = await beat(ana, ben)
    top_up, loss, *_ = (await ben.get("/api/me/chips"))["entries"]
    assert (loss["reason"], loss["balance"]) == ("deal", 50)
    assert (top_up["reason"], top_up["balance"]) == ("top_up", 1000)
    assert top_up["match"] == final["match"]
    assert await discrepancies(store) == []


async def test_a_leaver_is_not_credited_with_the_match_that_a_bot_wins(served):
    ana, ben = await served.friends(2, stake=100, options={"wins_needed": 2})
    await beat(ana, ben)
    assert (await ben.get("/api/me/matches"))["matches"][0]["outcome"] is None
    await ben.ask("DELETE", f"/api/tables/{ben.code}/seats")
    final = await ana.play_until(lambda state: state["phase"] == "match_over", weakly=True)

    [his], [hers] = [(await each.get("/api/me/matches"))["matches"] for each in (ben, ana)]
    assert (his["outcome"], his["chips"], his["winner"]) == ("left", -100, 1)
    assert (hers["outcome"], hers["chips"]) == ("lost", 100)
    holders = [(h["name"], h["bot"], h["first_deal"]) for h in his["seats"][1]["holders"]]
    assert holders == [(ben.guest["name"], None, 1), (final["seats"][1]["name"], "medium", 2)]
    assert [holder["you"] for holder in his["seats"][1]["holders"]] == [True, False]
    statistics = await ben.get("/api/me/stats")
    assert (statistics["matches_won"], statistics["deals"]) == (0, 1)


async def test_a_tally_is_downloaded_in_stakes_only(served):
    player = await served.player()
    await player.open_table("private", stake=50, options=ONE_DEAL | {"players": 2})
    await player.send("start")
    final = await player.play_match()
    assert record.loads(await player.get(f"/api/matches/{final['match']}/record")).stake is None


async def test_a_review_judges_only_the_players_own_moves(served):
    clock, players = HeldClock(served), await served.friends(2, turn_seconds=2)
    clock.now += 2
    slow, quick = sorted(players, key=lambda player: not player.state["legal"])
    await slow.until(lambda state: state["step"] == 1)
    await asyncio.gather(
        *(each.play_until(lambda s: s["step"] >= 4, weakly=True) for each in players)
    )
    await slow.ask("DELETE", f"/api/tables/{slow.code}/seats")
    await quick.until(lambda state: state["seats"][slow.state["seat"]]["left"])
    final = await quick.play_until(over, weakly=True)

    path = f"/api/matches/{final['match']}/deals/1"
    deal = await slow.get(path)
    seats = [move[0] for trick in deal["tricks"] for move in trick]
    his = {i: by for i, by in enumerate(deal["authors"]) if seats[i] == slow.state["seat"]}
    assert list(his.values()) == ["timer", "player", *["bot"] * (len(his) - 2)]
    review = await slow.patiently(f"{path}/review")
    assert [note["index"] for note in review["notes"]] == [2]
