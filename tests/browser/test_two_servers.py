import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from pusoydos import record
from pusoydos.store import Store
from tests.support.audit import discrepancies
from tests.support.friends import play_together
from tests.support.nginx import nginx
from tests.support.steady import steady_server
from tests.support.table_page import join_table, open_table

FLAGS = ["--trusted-proxy", "127.0.0.1"]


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
        steady_server(database, *FLAGS) as first,
        steady_server(database, *FLAGS) as second,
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

        play_together(pages, moves=4)
        with_socket = []
        for page in pages:
            page.on("websocket", with_socket.append)
        first.kill()
        play_together(pages)
        assert with_socket, "nobody had to reconnect"
        while not ana.locator(".results h2.match").count():
            for page in pages:
                page.get_by_role("button", name="Next deal").click()
            for page in pages:
                expect(page.locator(".results")).to_be_hidden()
            play_together(pages)

        deals = record.loads(ana.request.get(f"{proxy.url}/api/tables/{code}/record").text())
        assert len(deals) in (2, 3)
        for seat, page in enumerate(pages):
            assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
            chips = page.request.get(f"{proxy.url}/api/me").json()["chips"]
            assert chips == 1000 + 10 * sum(deal.scores[seat] for deal in deals)
        assert read_store(database, discrepancies) == []
