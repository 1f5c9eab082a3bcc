"""Bots and the terminal at the real server."""

import asyncio
import re
import subprocess
import sys
import threading
from pathlib import Path

import aiohttp
import pytest

from pusoydos import IllegalMove, Rules, bots, client, record
from pusoydos.cli.terminal import tokens, wording
from pusoydos.cli.terminal.live_game import join
from pusoydos.client.connection import connect
from pusoydos.client.links import read_link
from pusoydos.client.site import visit
from pusoydos.protocol import FreeSeat, MakeMove, Pause, Start
from pusoydos.protocol.state import State
from tests.support import arena_bots
from tests.support.command_line import pusoydos
from tests.support.players import Player
from tests.support.site import ServerProcess, free_port

ROOT = Path(__file__).parents[2]
FLAGS = ("--bot-delay", 0, "--fill-after", 0, "--no-rate-limits")
ONE_DEAL = {"players": 2, "wins_needed": 1}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("site") / "site.db", *FLAGS) as running:
        yield running


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")


class Witness:
    """Plays as `medium`, keeps what it was shown, and may act before its second move."""

    def __init__(self, interrupt=lambda: None):
        self.views = []
        self.interrupt = interrupt

    def choose(self, view):
        self.views.append(view)
        if len(self.views) == 2:  # A deal can end before a third.
            self.interrupt()
        return bots.create("medium").choose(view)


def views_on_turn(match, seat):
    return [
        deal.at(index).view(seat)
        for deal in match
        for index, turn in enumerate(deal.history)
        if turn.seat == seat
    ]


async def state_where(connection, condition):
    while True:
        message = await connection.receive()
        if isinstance(message, State) and condition(message):
            return message


async def host_table(site, **options):
    await site.sign_in("Ana", bot=False)
    return await site.sit(None, {"kind": "private", "turn_seconds": 0, "options": options})


def test_a_bot_is_shown_its_very_views_under_house_rules_and_wins_on_totals(server):
    doublings = {"scoring": "cards", "twos_finish": True, "twos_left": True}
    plays = {"bombs": "any", "fours": True, "last_card": True, "exchange": True}
    rules = Rules(players=3, hand_size=17, spare_card="lowest", match_deals=8, **doublings, **plays)
    bot = Witness()
    outcome = client.play(server.url, bot, rules=rules, against="easy")
    assert bot.views == views_on_turn(outcome.record, outcome.seat)
    assert [deal.exchange is not None for deal in outcome.record][:8] == [False] + [True] * 7
    assert outcome.totals[outcome.winner] == max(outcome.totals)
    assert outcome.won == (outcome.winner == outcome.seat)


def test_the_documented_example_plays_a_live_match(server):
    example = ROOT / "examples" / "live_bot.py"
    assert example.read_text(encoding="utf-8") in (ROOT / "docs" / "bots.md").read_text("utf-8")
    printed = subprocess.check_output([sys.executable, example, server.url], text=True)
    assert re.fullmatch(r"(Won|Lost) with [+-]\d+ stakes\n", printed)


@pytest.mark.parametrize(
    "rules",
    [Rules.preset("play-on", wins_needed=1), Rules.preset("big-two", players=3, wins_needed=2)],
    ids=["play-on", "big-two"],
)
def test_the_bot_is_handed_the_deals_own_views_once_each(server, rules):
    bot = Witness()
    outcome = client.play(server.url, bot, name="Niño", rules=rules, against="random")
    assert bot.views == views_on_turn(outcome.record, outcome.seat)
    assert outcome.record.names[outcome.seat] == "Niño (bot)"
    assert outcome.totals == tuple(map(sum, zip(*[d.scores for d in outcome.record], strict=True)))
    assert outcome.won == (outcome.record[-1].winner == outcome.seat)


def test_the_bot_stays_for_a_rematch(server):
    bot = Witness()
    outcome = client.play(server.url, bot, rules=Rules(**ONE_DEAL), matches=2)
    last = views_on_turn(outcome.record, outcome.seat)
    assert len(bot.views) > len(last)
    assert bot.views[-len(last) :] == last


async def test_a_bot_at_a_friends_table_is_labelled_and_can_be_sent_away(server):
    async with visit(server.url) as site:
        code = await host_table(site, **ONE_DEAL)
        playing = asyncio.create_task(client.play_async(f"{server.url}/t/{code}", Witness()))
        async with connect(site, code) as host:
            state = await state_where(host, lambda s: s.seats[1] and s.seats[1].connected)
            assert [occupant.bot for occupant in state.seats] == [None, "program"]
            with pytest.raises(client.ClientError) as full:
                await client.play_async(f"{server.url}/t/{code}", Witness())
            assert full.value.code == "table_full"
            await host.send(FreeSeat(1))
            with pytest.raises(client.ClientError, match="seat has been freed"):
                await playing


def test_the_bot_plays_on_after_the_server_is_killed_and_restarted(tmp_path):
    with ServerProcess(tmp_path / "site.db", *FLAGS) as server:
        restart = threading.Thread(target=server.start)
        bot = Witness(lambda: (server.kill(), restart.start()))
        outcome = client.play(server.url, bot, rules=Rules(**ONE_DEAL))
        restart.join()
        assert list(dict.fromkeys(bot.views)) == views_on_turn(outcome.record, outcome.seat)

        with pytest.raises(client.ClientError, match=r"not answered for 0\.3 seconds"):
            client.play(server.url, Witness(server.kill), patience=0.3)


async def test_the_terminal_is_offline_until_the_server_is_back(tmp_path):
    with ServerProcess(tmp_path / "site.db", *FLAGS) as server:
        async with join(read_link(server.url), None, {"kind": "practice"}, None) as game:
            scenes = game.scenes()
            before = await anext(scene async for scene in scenes if scene.is_my_turn)
            server.kill()
            offline = await anext(scene async for scene in scenes if scene.is_offline)
            assert not offline.is_my_turn
            await asyncio.to_thread(server.start)
            after = await anext(scenes)
            assert (after.is_my_turn, after.view) == (True, before.view)
            await scenes.aclose()


async def test_a_table_that_closes_because_the_terminal_left_is_no_error(server):
    async with join(read_link(server.url), None, {"kind": "practice"}, None) as game:
        scenes = game.scenes()
        await scene_where(scenes, lambda scene: scene.is_my_turn)
        await game.leave()
        async for _ in scenes:
            pass
        assert not game.is_seated


def test_a_bots_illegal_move_is_raised_to_its_author(server):
    class Cheat:
        def choose(self, view):
            return view.unseen[0]

    with pytest.raises(IllegalMove, match="does not hold"):
        client.play(server.url, Cheat())


def test_a_wrong_link_is_refused_with_its_cause(server):
    with pytest.raises(client.ClientError) as missing:
        client.play(f"{server.url}/t/KKKKKK", Witness())
    assert missing.value.code == "no_such_table"
    assert "cannot reach" in pusoydos("play", f"127.0.0.1:{free_port()}/t/KKKKKK").refusal()
    with pytest.raises(ValueError, match="an object with a choose"):
        client.play(server.url, arena_bots.Chatty)


async def test_the_terminal_asks_for_no_move_while_the_table_is_paused(server):
    async with visit(server.url) as site:
        code = await host_table(site, **ONE_DEAL)
        link = read_link(f"{server.url}/t/{code}")
        async with connect(site, code) as host, join(link, "Ben", {}, None) as game:
            scenes = game.scenes()
            await anext(scenes)
            await host.send(Start())
            state = await state_where(host, lambda state: state.phase == "playing")
            if state.legal:
                await host.send(MakeMove(state.step, state.legal[0]))
            while not (await anext(scenes)).is_my_turn:
                pass
            await host.send(Pause())
            while (scene := await anext(scenes)).is_my_turn:
                pass
            assert scene.view.turn == scene.seat
            assert "paused" in wording.situation(scene).plain


async def scene_where(scenes, condition):
    """The first scene or notice that meets the condition."""
    while not condition(scene := await anext(scenes)):
        pass
    return scene


def offering(words):
    return lambda scene: words in (getattr(scene, "offer", None) or "")


async def test_a_bot_queues_for_a_house_bots_seat_and_waits_through_a_pause(server):
    async with aiohttp.ClientSession() as http:
        host = await Player.arrive(http, server.url)
        options = {"players": 2, "wins_needed": 2}
        await host.open_table("private", turn_seconds=0, options=options)
        await host.send("start")
        await host.until(lambda state: state["phase"] == "playing")
        link, bot = f"{server.url}/t/{host.code}", Witness()
        playing = asyncio.create_task(client.play_async(link, bot, name="Q", queue=True))
        await host.until(lambda state: state["seats"][1]["replaced_by"] == "Q")
        await host.play_until(lambda state: state["deal"] == 2 and state["turn"] == 1)
        await host.send("pause")
        await host.until(lambda state: state["paused"])
        await host.send("resume")
        await host.until(lambda state: not state["paused"])
        last = await host.play_match()
        outcome = await playing
    assert (outcome.seat, list(outcome.wins)) == (1, last["wins"])
    assert set(bot.views) == set(views_on_turn(outcome.record[1:], 1))


async def test_the_terminal_queues_at_a_full_table_and_shows_only_the_chips_it_was_paid(server):
    async with aiohttp.ClientSession() as http:
        host, leaver = [await Player.arrive(http, server.url) for _ in range(2)]
        options = {"players": 2, "wins_needed": 3}
        await host.open_table("private", turn_seconds=0, stake=5, options=options)
        await leaver.join(host.code)
        await host.send("start")
        async with join(read_link(f"{server.url}/t/{host.code}"), "Ben", {}, None) as game:
            scenes = game.scenes()
            await scene_where(scenes, offering("the next seat, at a stake of 5"))
            await game.proceed()
            await scene_where(scenes, lambda scene: scene == "You are number 1 in the queue.")
            await leaver.ask("DELETE", f"/api/tables/{host.code}/seats")
            await scene_where(scenes, lambda scene: scene.players[1].label == "left")
            await host.play_until(lambda state: state["deal"] == 2)
            await scene_where(scenes, lambda scene: scene == "You have a seat.")
            await host.ask("PATCH", "/api/me", {"name": "Ana"})
            scene = await scene_where(scenes, lambda scene: not isinstance(scene, str))
    assert (scene.seat, scene.stake, scene.winnings(1)) == (1, 5, (0, 0))
    assert abs(scene.players[1].total) == 1
    assert scene.winnings(0)[1] == -5 * scene.players[1].total


async def test_a_host_at_the_terminal_lets_a_bot_cover_for_someone_who_is_away(server):
    async with aiohttp.ClientSession() as http:
        opener, friend = [await Player.arrive(http, server.url, name=n) for n in ("Ana", "Cora")]
        await opener.open_table("private", turn_seconds=0, options=ONE_DEAL)
        async with join(read_link(f"{server.url}/t/{opener.code}"), "Ben", {}, None) as game:
            scenes = game.scenes()
            await anext(scenes)
            await opener.ask("DELETE", f"/api/tables/{opener.code}/seats")
            await friend.ask("POST", f"/api/tables/{opener.code}/seats")
            await scene_where(scenes, offering("the first deal"))
            await game.proceed()
            scene = await scene_where(scenes, lambda scene: scene.view)
            if scene.is_my_turn:
                await game.move(scene.view.legal_moves()[0])
                scene = await scene_where(scenes, lambda scene: not scene.is_my_turn)
            assert wording.situation(scene).plain == "Waiting for Cora to come back."
            assert scene.offer == "a bot to cover for Cora"
            await game.proceed()
            await scene_where(scenes, lambda scene: scene.is_my_turn)


def test_the_terminal_plays_at_a_site_and_returns_to_its_seat(server, tmp_path):
    first = pusoydos("play", server.url, "--name", "[b]Niño", stdin=b"\n")
    link = re.search(r"Return to it with: pusoydos play (\S+)", first.out)[1]
    token = tokens.recall(server.url)
    assert token not in first.out

    typed = b"hint\n\n" * 40 + b"quit\n"
    second = pusoydos("play", link.lower(), "--record", tmp_path / "m.txt", stdin=typed)
    match = record.load(tmp_path / "m.txt")
    assert (second.status, tokens.recall(server.url)) == (0, token)
    assert "[b]Niño" in match.names
    assert "  [b]Niño: " in second.out
    assert "Your seat is held" not in second.out
