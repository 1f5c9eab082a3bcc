"""Practice on the device: starting it, keeping it, and what it still asks of the server."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_coach import SLOWLY
from tests.browser.test_sync import KEEP
from tests.support.browser import assert_accessible, assert_fits_every_phone, wait_for_notice
from tests.support.device_matches import put
from tests.support.friends import button, from_menu, play_together, say
from tests.support.table_page import cards_in_hand, listen, move_by_mouse, next_step, wait_to_hear

KEPT = json.loads((Path(__file__).parents[1] / "sim/device/fixtures/match-1.json").read_bytes())
"""In its second deal, with the player to lead, against bots that leave nothing to chance."""
NO_STORAGE = """Storage.prototype.setItem = () => {
  throw new DOMException("", "QuotaExceededError");
}"""


def resumed(visit, site, **changes):
    page = visit(site.url)
    expect(page.locator(".guest .chips")).to_be_visible()
    put(page, KEPT["id"], json.dumps(KEPT | changes))
    page.goto(f"{site.url}/t/{KEPT['id']}")
    next_step(page)
    return page


def start_practice(page):
    button(page, "home.practice").tap()
    button(page, "home.start").tap()
    expect(page.locator("button[data-card]")).to_have_count(13)
    return page.url.rpartition("/")[2]


def is_a_hint(reply):
    return reply.url.endswith("/api/hints") and reply.status == 200


def on_show(page):
    next_step(page)
    return cards_in_hand(page), page.locator(".strip").inner_text()


def test_practice_needs_no_table_or_weights_and_is_resumed_in_one_tab_at_a_time(site, visit):
    page, asked = visit(site.url), []
    page.context.on("request", lambda request: asked.append(request.url))
    assert len(start_practice(page)) == 16
    before = on_show(page)
    move_by_mouse(page, next_step(page))
    expect(button(page, "table.take_back")).to_be_enabled()
    after = on_show(page)

    other = page.context.new_page()
    other.goto(site.url)
    other.get_by_role("link", name="Resume").tap()
    assert on_show(other) == after
    expect(page.get_by_role("heading")).to_have_text(say(page, "error.other_tab"))
    button(other, "table.take_back").tap()
    expect(button(other, "table.take_back")).to_be_disabled()
    button(page, "common.retry").tap()
    assert on_show(page) == before
    expect(other.get_by_role("heading")).to_have_text(say(page, "error.other_tab"))
    assert [url for url in asked if re.search(r"/api/tables|\.bin$", url)] == []
    assert [url for url in asked if url.endswith(".wasm")]


def test_a_signal_lost_during_the_dealing_leaves_take_back_and_the_way_out(site, visit):
    page = visit(site.url, reduced_motion="no-preference")
    start_practice(page)
    page.context.set_offline(True)
    expect(button(page, "table.take_back")).to_be_visible()
    from_menu(page, "menu.leave")
    expect(page.get_by_text(say(page, "device.leave_detail"))).to_be_visible()


def test_a_hint_has_its_reason_only_while_the_server_answers(site, visit):
    page, hanging = resumed(visit, site, bots="master"), []
    hint, no_reason = page.locator(".hint"), say(page, "device.no_reason")
    # With the page's clock stopped, the coach may take as long as a busy machine needs.
    page.clock.install(time=0)
    page.clock.pause_at(60)
    with page.expect_response(is_a_hint, **SLOWLY) as told:
        button(page, "coach.hint").tap()
    expect(hint.locator("b")).to_be_visible()
    expect(hint).not_to_contain_text(no_reason)
    assert {*cards_in_hand(page, selected=True)} == {
        *"".join(told.value.json()["move"][1:2]).split()
    }

    slow = re.compile(r"/api/|\.bin$")
    page.context.route(slow, lambda route: hanging.append(route))
    page.reload()
    page.clock.resume()
    button(page, "coach.hint").tap()
    expect(hint).to_contain_text(no_reason)
    assert_accessible(page)
    page.tap(".actions .play")
    expect(page.locator(".stand-in")).to_have_text(say(page, "device.stand_in"))
    assert_fits_every_phone(page)
    page.context.route(slow, lambda route: route.continue_())  # For the files that follow.
    for route in hanging:
        route.continue_()
    expect(page.locator(".stand-in")).to_be_hidden()
    from_menu(page, "menu.leave")
    with page.expect_request(lambda sent: sent.method == "POST" and "matches" in sent.url) as left:
        button(page, "results.leave").tap()
    assert left.value.post_data_json["bots"] == "hard"


def test_a_deal_is_reviewed_mid_match_and_leaving_puts_it_in_the_history(site, visit):
    page = resumed(visit, site)
    play_together([page])
    page.route("**/api/me/matches", lambda route: route.abort(), times=1)
    button(page, "results.review").tap()
    wait_for_notice(page, say(page, "device.review_later"))
    button(page, "results.review").tap()
    expect(page).to_have_url(re.compile(r"/m/\w+/2\?"))
    page.get_by_role("link", name=say(page, "replay.to_table")).tap()
    button(page, "results.next").tap()
    expect(page.get_by_role("heading", name="Deal 3")).to_be_visible()

    button(page, "menu.title").tap()
    button(page, "menu.leave").tap()
    expect(page.get_by_role("dialog")).to_contain_text(say(page, "device.leave_detail"))
    with page.expect_response(lambda got: got.request.method == "POST" and "matches" in got.url):
        button(page, "results.leave").tap()
    expect(button(page, "home.play")).to_be_visible()
    [match] = page.request.get(f"{site.url}/api/me/matches").json()["matches"]
    assert (match["deals"], match["outcome"]) == (2, "left")
    page.goto(f"{site.url}/t/{KEPT['id']}")
    expect(page.get_by_role("heading")).to_have_text(say(page, "error.match_not_here"))


def test_a_match_that_cannot_be_opened_says_why_and_gives_way_at_the_limit(site, visit):
    page = visit(site.url)
    cheated = KEPT | {"deals": KEPT["deals"][::-1]}
    for code, text, error in [
        ("a" * 16, json.dumps(KEPT)[:-9], "error.damaged_match"),
        ("b" * 16, json.dumps({"format": 2}), "error.newer_match"),
        ("c" * 16, json.dumps(cheated), "error.damaged_match"),
    ]:
        put(page, code, text)
        page.goto(f"{site.url}/t/{code}")
        expect(page.get_by_role("heading")).to_have_text(say(page, error))
    for number in range(5):
        put(page, str(number) * 16, json.dumps(KEPT | {"saved": KEPT["saved"] + number}))
    page.goto(site.url)
    newest = start_practice(page)
    tables = page.evaluate("Object.keys(localStorage).filter((key) => /^device-table/.test(key))")
    assert {key[-16:] for key in tables} == {newest, *(digit * 16 for digit in "1234")}


def test_an_unsent_match_gives_way_with_a_word_and_a_damaged_one_is_ignored(site, visit):
    page = resumed(visit, site)
    page.route("**/api/me/matches", lambda route: route.abort())
    unsent = [KEPT | {"id": f"{number:016}", "began": number} for number in range(200)]
    page.evaluate(KEEP, [*unsent, KEPT | {"id": "d" * 16, "began": None}])
    listen(page)
    from_menu(page, "menu.leave")
    button(page, "results.leave").tap()
    wait_to_hear(page, say(page, "device.oldest_dropped", most=200))
    assert page.evaluate("localStorage['device-match:' + '0'.repeat(16)]") is None
    page.goto(f"{site.url}/history")
    expect(page.locator(".unsent")).to_contain_text("200 practice matches are waiting")


def test_practice_plays_on_with_no_storage_and_on_the_server_with_no_engine(site, visit):
    page = visit()
    page.add_init_script(NO_STORAGE)
    page.goto(site.url)
    listen(page)
    assert len(start_practice(page)) == 16
    move_by_mouse(page, next_step(page))
    expect(button(page, "table.take_back")).to_be_enabled()
    assert page.evaluate("heard").count(say(page, "device.not_kept")) == 1

    page = visit()
    page.context.route("**/*.wasm", lambda route: route.fulfill(body="not a module"))
    page.goto(site.url)
    assert len(start_practice(page)) == 6
