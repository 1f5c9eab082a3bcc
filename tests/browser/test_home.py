import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible
from tests.support.table_page import FOLLOWERS, next_step, open_table

MOST_BYTES = 100_000
# Browsers that forbid storage throw as soon as it is named.
FORBID_STORAGE = """
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied"); } });
"""


def test_home_and_each_of_its_dialogs_are_accessible(site, visit):
    page = visit(site.url)
    expect(page.get_by_text("1,000 chips")).to_be_visible()
    assert_accessible(page)
    for name in ["Rules and stake", "Practice", "Play with friends", "Settings"]:
        opener = page.get_by_role("button", name=name)
        opener.tap()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()


def test_the_first_table_weighs_at_most_100_kb_and_comes_from_this_site_alone(site, visit):
    page = visit()
    # As for a quick player: Home and the table fetch more for one who lingers.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    requests, frames = [], []
    page.on("request", lambda request: requests.append(request))
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda data: frames.append(data))
    )
    page.goto(f"{site.url}/?lang=tl")
    page.get_by_role("button", name="Laro na").tap()
    page.get_by_role("button", name="Bot na lang").tap()
    next_step(page)
    for follower in FOLLOWERS:
        expect(page.locator(follower).first).to_be_attached()
    expect(page.get_by_role("button", name="Mag-react")).to_be_visible()

    assert all(request.url.startswith(site.url) for request in requests)
    sizes = [request.sizes() for request in requests]
    files = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 20_000 < files + sum(map(len, frames)) <= MOST_BYTES


def test_the_picker_is_remembered_and_a_held_seat_is_offered_back(site, visit):
    page = visit(site.url)
    page.get_by_role("button", name="Rules and stake").tap()
    page.get_by_role("radio", name="Diamonds high").check()
    page.get_by_role("radio", name="50").check()
    page.reload()
    page.get_by_role("button", name="Play now").tap()
    page.get_by_role("button", name="Start with bots").tap()
    next_step(page)
    table = page.url
    state = page.request.get(table.replace("/t/", "/api/tables/")).json()
    assert (state["table"]["preset"], state["table"]["stake"]) == ("diamonds-high", 50)

    page.go_back()
    expect(page.get_by_role("link", name="Resume")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Rules and stake").tap()
    page.get_by_role("radio", name="100").check()
    page.get_by_role("button", name="Done").tap()
    page.get_by_role("button", name="Play now").tap()
    page.get_by_role("dialog", name="You already have a seat").get_by_text("Resume").tap()
    expect(page).to_have_url(table)


def test_a_nickname_stays_text_and_a_refused_one_is_explained(site, visit):
    page = visit(site.url)
    page.get_by_role("link", name="Your profile").tap()
    page.get_by_role("button", name="nickname").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(page)
    for name in ["x" * 21, "<b>Niño</b> 🃏"]:
        page.get_by_role("textbox").fill(name)
        page.keyboard.press("Enter")
        if name.startswith("x"):
            expect(page.get_by_role("dialog")).to_contain_text("1 to 20 characters")
    expect(page.locator(".nameplate bdi")).to_have_text("<b>Niño</b> 🃏")
    page.get_by_role("link", name="Back").tap()
    expect(page.locator(".guest bdi")).to_have_text("<b>Niño</b> 🃏")


def test_a_code_is_read_as_people_type_or_paste_it(site, visit):
    code = open_table(visit(), site.url, kind="private")
    page = visit(site.url, DESKTOP)
    for typed in [f" {code[:3]}-{code[3:]} ".lower(), f"Tara! {site.url}/t/{code}?fbclid=1"]:
        page.get_by_role("button", name="Play with friends").click()
        page.get_by_role("textbox").fill("no such")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("no table with that code")
        page.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{site.url}/t/{code}")
        expect(page.locator(".table-code")).to_have_text(code)
        page.go_back()


def test_the_language_is_kept_even_where_storage_is_forbidden(site, visit):
    page = visit()
    page.add_init_script(FORBID_STORAGE)
    page.goto(f"{site.url}/?lang=en")
    page.get_by_role("button", name=re.compile("Tagalog")).tap()
    expect(page.get_by_role("button", name="Laro na")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Laro na")).to_be_visible()


def test_a_browser_that_keeps_no_cookies_is_told_so_at_home_and_at_a_table(site, visit):
    host, page = visit(), visit()
    code = open_table(host, site.url, kind="private")

    def lose_cookie(route):
        reply = host.request.fetch(route.request)  # So that this page never has it at all.
        route.fulfill(status=reply.status, json=reply.json())

    page.route("**/api/guests", lose_cookie)
    page.goto(site.url)
    page.get_by_role("button", name="Play now").tap()
    expect(page.get_by_text("blocking cookies").first).to_be_visible()
    page.goto(f"{site.url}/t/{code}")
    expect(page.get_by_role("heading", name="blocking cookies")).to_be_visible()
