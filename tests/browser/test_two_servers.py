import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from pusoydos import record
from pusoydos.store import Store
from tests.support.audit import discrepancies
from tests.support.nginx import nginx
from tests.support.site import ServerProcess
from tests.support.table_page import NEXT_STEP, join_table, move_by_mouse, open_table

FLAGS = ["--bot-delay", "0", "--no-rate-limits", "--trusted-proxy", "127.0.0.1"]


def play(pages, moves=float("inf")):
    """Until so many moves are made, or every page shows the deal's results."""
    deadline = time.monotonic() + 120
    while moves:
        assert time.monotonic() < deadline, "play has stalled"
        steps = {page: page.evaluate(NEXT_STEP) for page in pages}
        if set(steps.values()) == {"results"}:
            return
        for page, step in steps.items():
            if step in ("play", "pass"):
                move_by_mouse(page, step)
                moves -= 1
        pages[0].wait_for_timeout(10)


def read_store(database, ask):
    async def read():
        store = await Store.open(database)
        try:
            return await ask(store)
        finally:
            await store.database.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop.
        return thread.submit(asyncio.run, read()).result()


def test_two_servers_behind_nginx_carry_a_match_while_one_is_killed(tmp_path, cluster, visit):
    database = cluster.new_database()
    with (
        ServerProcess(database, *FLAGS) as first,
        ServerProcess(database, *FLAGS) as second,
        nginx(tmp_path, first, second) as proxy,
    ):
        ana, ben = pages = [visit(ignore_https_errors=True) for _ in range(2)]
        rules = {"players": 2, "wins_needed": 2}
        code = open_table(ana, proxy.url, kind="private", options=rules, turn_seconds=0)
        join_table(ben, proxy.url, code, "Ben")
        ana.get_by_role("button", name="Start").click()

        def servers_of_seats():
            table = read_store(database, lambda store: store.tables.load(code))
            return [seat.servers for seat in table.seats]

        # nginx takes the servers in turn, so a few reloads put the players on different ones.
        for _ in range(50):
            expect(ben.locator("button[data-card]")).to_have_count(13)
            on_ana, on_ben = servers_of_seats()
            if len(on_ana) == len(on_ben) == 1 and on_ana != on_ben:
                break
            ben.request.get(f"{proxy.url}/healthz")
            ben.reload()
        assert on_ana != on_ben

        play(pages, moves=4)
        with_socket = []
        for page in pages:
            page.on("websocket", with_socket.append)
        first.kill()
        play(pages)
        assert with_socket, "nobody had to reconnect"
        while not ana.locator(".results h2.match").count():
            for page in pages:
                page.get_by_role("button", name="Next deal").click()
            for page in pages:
                expect(page.locator(".results")).to_be_hidden()
            play(pages)

        deals = record.loads(ana.request.get(f"{proxy.url}/api/tables/{code}/record").text())
        assert len(deals) in (2, 3)
        for seat, page in enumerate(pages):
            assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
            chips = page.request.get(f"{proxy.url}/api/me").json()["chips"]
            assert chips == 1000 + 10 * sum(deal.scores[seat] for deal in deals)
        assert read_store(database, discrepancies) == []
