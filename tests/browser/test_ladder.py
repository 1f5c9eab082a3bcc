"""The ladder: a rung won before it can be sent, the next offered, and a match lost offline."""

import json

from playwright.sync_api import expect

from tests.browser.test_sync import KEPT as UNSENT
from tests.support.browser import assert_accessible, assert_fits_every_phone
from tests.support.device_matches import nearly_over, put
from tests.support.friends import button, say
from tests.support.offline import wait_until_kept
from tests.support.steady import steady_server
from tests.support.table_page import listen, make, next_step, wait_to_hear

FIRST_FORMAT = '{"format": 1, "guest": "", "beaten": ["bunso"]}'


def rung(page, name):
    return page.locator(f"li:has(> [data-rung={name}])")


def test_a_win_that_is_not_yet_sent_earns_the_next_rung_and_follows_the_guest(site, visit):
    page, (kept, last_move) = visit(site.url), nearly_over(0, "tita", "Luz")
    expect(page.locator(".guest .chips")).to_be_visible()
    put(page, kept["id"], json.dumps(kept))
    page.evaluate("(wins) => localStorage.setItem('ladder', wins)", FIRST_FORMAT)
    page.context.route("**/*.bin", lambda route: route.abort())
    listen(page)
    page.get_by_role("link", name=say(page, "home.ladder")).tap()
    expect(rung(page, "totoy")).to_have_attribute("aria-current", "step")
    expect(page.locator("[aria-current]")).to_have_count(1)
    expect(page.locator(".rung .tag")).to_have_text(["Bot"] * 8)
    assert_accessible(page)
    assert_fits_every_phone(page)
    # Hard stands in for Master, but a rung is won only from the character themselves.
    rung(page, "lola").tap()
    wait_to_hear(page, say(page, "ladder.not_loaded"))
    page.context.unroute("**/*.bin")

    page.route("**/api/me/matches", lambda route: route.abort())
    expect(rung(page, "tita")).to_contain_text("Resume")
    rung(page, "tita").tap()
    next_step(page)
    make(page, last_move)
    expect(page.locator(".parting")).to_contain_text("I saved them too long!")
    expect(button(page, "results.rematch")).to_be_hidden()
    page.get_by_role("button", name="Next: Kuya Boyet").tap()
    wait_to_hear(page, "Watch and learn.")
    next_step(page)
    expect(page.locator(".seat player-face[data-face=kuya]")).to_be_visible()
    expect(button(page, "table.take_back")).to_have_count(0)
    page.goto(f"{site.url}/ladder")
    expect(rung(page, "tita")).to_contain_text("Beaten")
    expect(rung(page, "kuya")).to_have_attribute("aria-current", "step")

    page.unroute("**/api/me/matches")
    page.goto(f"{site.url}/history")
    expect(page.locator("a[href^='/m/']")).to_contain_text("Ladder: Luz")
    page.wait_for_function(f"() => {UNSENT} === 0")
    other = visit(f"{site.url}/rules")
    other.context.add_cookies(page.context.cookies())
    other.goto(f"{site.url}/profile")
    expect(other.locator(".ladder-panel")).to_contain_text("1 of 8 beaten")
    other.get_by_role("link", name="Next: Kuya Boyet").tap()
    expect(rung(other, "tita")).to_contain_text("Beaten")


def test_a_match_lost_with_no_server_earns_nothing_and_the_rematch_greets_once(tmp_path, visit):
    kept, _ = nearly_over(1, "bunso", "Kiko", seed=2)
    with steady_server(tmp_path / "site.db") as server:
        page = visit(server.url, service_workers="allow")
        expect(page.locator(".guest .chips")).to_be_visible()
        guest = page.request.get(f"{server.url}/api/me").json()
        put(page, kept["id"], json.dumps(kept))
        page.goto(f"{server.url}/t/{kept['id']}")
        own = page.locator(".standings .own")
        expect(own.locator("bdi")).to_have_text(guest["name"])
        expect(own.locator("player-face")).to_have_attribute("data-face", guest["face"])
        wait_until_kept(page)

    put(page, "b" * 16, json.dumps(kept | {"id": "b" * 16}))
    page.goto(f"{server.url}/ladder")
    rung(page, "bunso").tap()
    expect(page.locator(".parting")).to_contain_text("Nanay, I won!")
    expect(page.locator(".onward")).to_be_hidden()
    listen(page)
    button(page, "results.rematch").tap()
    wait_to_hear(page, "Can I play too?")
    page.reload()
    next_step(page)
    expect(page.locator(".parting")).to_be_attached()
    assert page.locator(".bubble").count() == 0
    page.goto(f"{server.url}/ladder")
    expect(page.locator(".ladder-intro")).to_contain_text("0 of 8 beaten")
    expect(rung(page, "bunso")).to_contain_text("Resume")
