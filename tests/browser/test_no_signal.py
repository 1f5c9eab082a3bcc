"""One visit, and then an evening with no server."""

import re

from playwright.sync_api import expect

from tests.browser.test_coach import SLOWLY
from tests.browser.test_device import on_show
from tests.browser.test_puzzle_offline import NUMBER, solve
from tests.support.browser import wait_for_notice
from tests.support.friends import button, choose, keep_playing, say
from tests.support.offline import start_practice, wait_until_kept
from tests.support.table_page import move_by_mouse, next_step


def play_two_deals_against_master(page):
    """Or more, if they end in a tie. Gives how many."""
    button(page, "home.practice").tap()
    page.get_by_role("radio", name="Master").check()
    button(page, "results.change").tap()
    choose(page, "hand_size", "17")
    page.get_by_role("radio", name="By deals").check()
    page.get_by_label("Deals to play").fill("2")
    page.keyboard.press("Enter")
    button(page, "rules.group.rare").tap()
    choose(page, "bombs", "any")
    button(page, "common.done").tap()
    button(page, "home.start").tap()
    expect(page.locator("button[data-card]")).to_have_count(17)

    move_by_mouse(page, next_step(page))
    expect(button(page, "table.take_back")).to_be_enabled()
    before = on_show(page)
    page.reload()
    assert on_show(page) == before
    for deals in range(1, 50):
        keep_playing(page)
        expect(page.locator(".results")).to_be_visible(**SLOWLY)
        if page.locator(".table[data-phase=match_over]").count():
            return deals
        button(page, "results.next").tap()
        expect(page.locator(".results")).to_be_hidden()
    raise AssertionError("the match never ended")


def test_a_match_and_a_puzzle_need_no_server_and_the_match_is_reviewed_later(server, visit):
    page, weights = visit(server.url, service_workers="allow"), []
    start_practice(page, "Easy")
    wait_until_kept(page)
    server.kill()

    page.context.on("response", lambda reply: weights.append((reply.url[-10:], reply.ok)))
    page.goto(server.url)
    deals = play_two_deals_against_master(page)
    assert {("policy.bin", True), ("reader.bin", True)} <= {*weights}
    button(page, "results.review").tap()
    wait_for_notice(page, say(page, "device.review_later"))
    page.goto(f"{server.url}/puzzle/{NUMBER}")
    solve(page)

    server.start()
    page.goto(server.url)
    practised = page.locator(".recent a", has_text="Practice")
    expect(practised).to_have_count(1)
    page.reload()
    practised.tap()
    [match] = page.request.get(f"{server.url}/api/me/matches").json()["matches"]
    assert (match["deals"], match["outcome"] in ("won", "lost")) == (deals, True)
    expect(page).to_have_url(re.compile(f"/m/{match['id']}$"))
    page.locator(f"a[href^='/m/{match['id']}/1']").first.tap()
    expect(page.locator(".graph")).to_be_visible(**SLOWLY)
