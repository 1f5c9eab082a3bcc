"""Staying yourself: devices, links, the recovery phrase, what travels, and deleting a guest."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_legible, until, wait_for_notice
from tests.support.friends import also_on, button, chips_of, play_together, say, seat_friends, start
from tests.support.past_matches import after_matches
from tests.support.table_page import named, open_table

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_2 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.2 Mobile/15E148 Safari/604.1"
)


def ask(page, site, path, method="GET", **body):
    return page.request.fetch(f"{site.url}/api{path}", method=method, data=body or None)


def name_of(page, site):
    return ask(page, site, "/me").json().get("name")


def follow(page, key):
    page.get_by_role("link", name=say(page, key)).tap()


def agree(page, key):
    page.get_by_role("dialog").get_by_role("button", name=say(page, key), exact=True).tap()


def paste(page, text):
    page.get_by_role("textbox").fill(text)
    button(page, "sign_in.next").tap()


def make_link(page, site, keep=True):
    page.goto(f"{site.url}/move")
    page.get_by_role("switch").set_checked(keep)
    button(page, "move.make").tap()
    return page.locator(".link-text").inner_text()


def expect_both(page, coming, going):
    plates = [re.compile(f"{name}.*1,000 chips") for name in (coming, going)]
    expect(page.locator(".nameplate")).to_have_text(plates)


def stop_looking(page):
    """The page no longer asks, every few seconds, who its guest is."""
    page.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }); }")


def check(page):
    assert_accessible(page)
    assert_legible(page)


def test_a_link_moves_a_guest_once_on_a_tap_and_after_naming_both(visit, site):
    old, new = named(visit(), site.url, "Ana"), named(visit(), site.url, "Ben")
    addresses = []
    for page in (old, new):
        page.on("request", lambda request: addresses.append(request.url))
    link = make_link(old, site, keep=False)
    assert old.locator(".qr").evaluate("qr => qr.decode().then(() => true)")
    assert_accessible(old)

    previewer = visit(link)
    expect(button(previewer, "sign_in.here")).to_be_visible()
    expect(previewer.locator(".warning")).to_have_count(0)
    new.goto(link)
    expect_both(new, "Ana", "Ben")
    expect(new.locator(".warning")).to_contain_text("won’t be able to get Ben back")
    check(new)
    assert name_of(old, site) == "Ana"

    button(new, "sign_in.replace").tap()
    expect(new.locator(".guest bdi")).to_have_text("Ana")
    expect(old.locator("h1")).to_have_text("Ana has moved")
    assert name_of(old, site) is None
    secret = link.partition("#")[2]
    assert [url for url in addresses if secret in url.partition("#")[0]] == []

    expect(previewer.get_by_role("alert")).to_contain_text("already used")
    expect(button(previewer, "sign_in.here")).to_have_count(0)


def test_chips_on_show_beside_a_question_follow_a_deal_that_ends_meanwhile(visit, site):
    options = {"players": 2, "wins_needed": 1}
    _, ana, ben = seat_friends(visit, site.url, "Ana", "Ben", options=options, stake=50)
    start(ana, ben)
    replacing, deleting, adding = ben.context.new_page(), *(ana.context.new_page() for _ in "12")
    secret = ask(ana, site, "/me/transfers", "POST", keep=True).json()["secret"]
    replacing.goto(f"{site.url}/move#{secret}")
    expect_both(replacing, "Ana", "Ben")
    adding.goto(f"{site.url}/move")
    expect(adding.locator(".nameplate")).to_contain_text("1,000 chips")
    deleting.goto(f"{site.url}/profile")
    button(deleting, "profile.delete").tap()
    expect(deleting.get_by_role("dialog")).to_contain_text("1,000 chips")

    play_together([ana, ben])

    now = [f"{chips_of(page, site.url):,} chips" for page in (ana, ben)]
    assert sorted(now) == ["1,050 chips", "950 chips"]
    for page in (replacing, deleting, adding):
        page.dispatch_event("body", "visibilitychange")
    expect(replacing.locator(".nameplate > span")).to_have_text(now)
    expect(adding.locator(".nameplate > span")).to_have_text(now[0])
    expect(deleting.get_by_role("dialog")).to_contain_text(now[0])


def test_a_second_link_from_the_old_browser_does_not_pass_for_the_first_guest(visit, site):
    old, new = named(visit(), site.url, "Ana"), visit()
    secret = ask(old, site, "/me/transfers", "POST").json()["secret"]
    ask(new, site, "/transfers", "POST", secret=secret)
    assert name_of(new, site) == "Ana"
    old.goto(f"{site.url}/move")
    expect(old).to_have_url(f"{site.url}/sign-in")

    old.goto(site.url)
    blank = old.locator(".guest bdi").inner_text()
    new.goto(make_link(old, site))
    expect_both(new, blank, "Ana")

    # As another tab might, with the tap coming before this page has looked again.
    stop_looking(new)
    named(new, site.url, "Cora")
    button(new, "sign_in.replace").tap()
    expect_both(new, blank, "Cora")
    assert name_of(new, site) == "Cora"


def test_a_pasted_link_adds_a_device_and_the_first_can_sign_it_out(visit, site):
    phone, app = named(visit(), site.url, "Ana"), visit(site.url, user_agent=IPHONE)
    link = make_link(phone, site)
    follow(app, "home.profile")
    follow(app, "sign_in.title")
    paste(app, f"{site.url}/t/KMT4QX")
    expect(app.get_by_role("alert")).to_have_text(say(app, "error.not_a_link"))
    paste(app, f"Eto o: https://chat.example/l.php?u={quote(link, safe='')}&h=AT0.")
    button(app, "sign_in.replace").tap()
    expect(app.locator(".guest bdi")).to_have_text("Ana")
    expect(phone.locator(".warning")).to_contain_text("signed in with Safari on iPhone")

    open_table(app, site.url)
    phone.goto(f"{site.url}/profile")
    expect(phone.locator(".devices li")).to_contain_text(["This device", "Safari on iPhone"])
    check(phone)
    button(phone, "devices.sign_out").last.tap()
    agree(phone, "devices.sign_out")
    expect(phone.locator(".devices li")).to_have_count(1)
    expect(app.get_by_role("heading", name="signed out")).to_be_visible()

    button(phone, "devices.sign_out").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("get Ana or the 1,000 chips back")


def test_a_phrase_brings_back_the_guest_with_their_language_and_house_rules(visit, site):
    lost = named(visit(), site.url, "Ana")
    # As the first release left them: in the browser alone.
    lost.goto(f"{site.url}/faq")
    lost.evaluate("""localStorage["house-rules"] = '{"stake": 25, "options": {"players": 3}}'""")
    lost.goto(site.url)
    lost.get_by_role("button", name=re.compile("Tagalog")).tap()
    lost.get_by_role("link", name="Ang profile mo").tap()
    button(lost, "phrase.make").tap()
    expect(lost.locator(".phrase li")).to_have_count(12)
    words = lost.locator(".phrase li").all_inner_texts()
    check(lost)

    found = visit(f"{site.url}/sign-in")
    paste(found, " ".join(["Mangga", *words[1:]]))
    expect(found.get_by_role("alert")).to_contain_text("“mangga”")
    check(found)
    paste(found, ",\n".join(words).upper())
    button(found, "sign_in.here").tap()
    wait_for_notice(found, "Maligayang pagbabalik, Ana.")
    found.reload()
    found.get_by_role("button", name="barkada").tap()
    found.get_by_role("dialog").locator(".primary").tap()
    expect(found).to_have_url(re.compile("/t/"))
    state = found.request.get(found.url.replace("/t/", "/api/tables/")).json()
    assert (state["table"]["stake"], len(state["seats"])) == (25, 3)
    assert name_of(lost, site) == "Ana"


def test_a_choice_made_offline_is_kept_and_reaches_the_other_device_later(visit, site):
    phone = named(visit(), site.url, "Ana")
    ask(phone, site, "/me/preferences", "PATCH", quick={"preset": "spades-high", "stake": 100})
    phone.goto(site.url)
    expect(phone.get_by_role("button", name="Rules and stake")).to_contain_text("100")
    phone.get_by_role("button", name="Rules and stake").tap()
    expect(phone.get_by_role("radio", name="100")).to_be_checked()
    phone.route("**/api/me/preferences", lambda route: route.abort())
    with phone.expect_event("requestfailed"):
        phone.get_by_role("radio", name="50").check()
    phone.unroute("**/api/me/preferences")
    with phone.expect_response("**/api/me/preferences"):
        phone.reload()

    laptop = also_on(visit(), phone, site)
    # The page is drawn before it knows its guest.
    held = []
    laptop.route("**/api/me", lambda route: held.append(route))
    laptop.goto(site.url, wait_until="commit")
    expect(laptop.get_by_role("button", name="Rules and stake")).to_contain_text("10")
    for route in until(laptop, lambda: held, "the page to ask for its guest"):
        route.continue_()
    expect(laptop.get_by_role("button", name="Rules and stake")).to_contain_text("50")


def test_deleting_takes_a_confirmation_and_leaves_no_name_behind(visit, site):
    page = visit()
    [match] = after_matches(page, site, 1)
    page.goto(f"{site.url}/profile")
    button(page, "profile.delete").tap()
    button(page, "common.cancel").tap()
    assert name_of(page, site) == "Ana"

    button(page, "profile.delete").tap()
    button(page, "profile.delete.yes").tap()
    expect(page).to_have_url(f"{site.url}/")
    wait_for_notice(page, re.compile("deleted"))
    page.goto(f"{site.url}/m/{match}")
    expect(page.get_by_role("table")).to_contain_text("Former player")
    page.goto(f"{site.url}/history")
    expect(page.get_by_text("Nothing yet.")).to_be_visible()
    assert_accessible(page)


def test_deleting_on_a_stale_page_deletes_nobody_and_says_so(visit, site):
    ana = named(visit(), site.url, "Ana")
    for successor in (None, "Ben"):
        stale = also_on(visit(), ana, site)
        stale.goto(f"{site.url}/profile")
        button(stale, "profile.delete").tap()
        expect(stale.get_by_role("dialog")).to_be_visible()
        stop_looking(stale)
        [own] = [d["id"] for d in ask(stale, site, "/me/devices").json()["devices"] if d["current"]]
        ask(ana, site, f"/me/devices/{own}", "DELETE")
        if successor:
            named(stale, site.url, successor)

        button(stale, "profile.delete.yes").tap()

        expect(stale.locator("h1")).to_have_text("Ana isn’t signed in here any more")
        assert (name_of(ana, site), name_of(stale, site)) == ("Ana", successor)
    assert_accessible(stale)


def test_renaming_after_being_signed_out_makes_no_new_guest(visit, site):
    page = named(visit(), site.url, "Ana")
    page.goto(f"{site.url}/profile")
    button(page, "name.title").tap()
    page.get_by_role("textbox").fill("Anita")
    stop_looking(page)
    page.context.clear_cookies()
    with page.expect_response("**/api/me"):
        page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile("was signed out|isn’t signed in")).first).to_be_visible()
    assert name_of(page, site) is None
