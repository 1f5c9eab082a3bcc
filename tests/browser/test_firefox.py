from tests.support.firefox import firefox
from tests.support.steady import steady_server


def test_firefox_plays_at_a_servers_table_and_then_with_no_server(tmp_path):
    with (
        steady_server(tmp_path / "site.db", "--fill-after", 0) as server,
        firefox(tmp_path) as page,
    ):
        page.driver.navigate(server.url)
        page.press(".play-now")
        assert len(page.hand()) == 13
        assert page.driver.execute_script(
            "return document.documentElement.scrollHeight <= window.innerHeight"
        )
        assert page.move()
        page.next_step()
        page.shown("html[data-offline=ready]")

        server.kill()
        page.driver.navigate(f"{server.url}/tips")
        page.shown("[data-guide=tips]")
        page.press(".brand")
        page.press(".ways .primary")
        page.press("input[value=master]")
        page.press(".practice-sheet > .row .primary")
        page.move()
        hand = page.hand()
        page.reload()
        assert page.hand() == hand
        while page.move():
            pass
        page.shown(".results")
