"""What every screen does without being asked: taps, Back, names, large text and speech."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_fits_every_phone
from tests.support.friends import button, play_together, seat_friends, start
from tests.support.table_page import CENTRE, join_table, next_step, open_table

# Two buttons in one place: the first gives way to the second, which is drawn anew at each press.
STACKED_BUTTONS = """async () => {
  const { assets } = JSON.parse(document.getElementById("boot").textContent);
  const { button, fill } = await import(`${assets}/js/core/dom.js`);
  const app = document.getElementById("app");
  window.presses = [];
  const show = (label) => fill(app, button(label, () => {
    presses.push(label);
    show("Second");
  }));
  show("First");
}"""
RECORD_SPEECH = """window.spoken = [];
speechSynthesis.speak = ({ text, lang }) => spoken.push(`${lang} ${text}`);"""
HEBREW = "7 שלום"


def test_a_button_that_appears_under_the_finger_ignores_the_second_tap(site, visit):
    page = visit(site.url)
    expect(page.locator(".guest bdi")).to_be_visible()
    # Stops the page's animation clock, so that the moment lasts however slow the machine is.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.get_by_role("button", name="Rules and stake").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.touchscreen.tap(300, 5)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")

    page.evaluate(STACKED_BUTTONS)
    for _ in range(2):
        page.touchscreen.tap(*page.evaluate(CENTRE, "#app button"))
    assert page.evaluate("presses") == ["First"]

    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.wait_for_function("() => !document.getAnimations().length")
    page.mouse.dblclick(*page.evaluate(CENTRE, "#app button"))
    assert page.evaluate("presses") == ["First", "Second", "Second"]


def test_back_closes_a_sheet_then_follows_the_arrow_then_leaves(site, visit):
    page = visit(f"{site.url}/rules")
    page.goto(f"{site.url}/learn")
    page.get_by_role("button", name="This table’s rules").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page).to_have_url(f"{site.url}/learn")

    page.go_back()
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    page.get_by_role("link", name="Today’s puzzle").tap()
    page.get_by_role("button", name="Back").tap()
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    page.evaluate("history.back()")
    expect(page).to_have_url(f"{site.url}/rules")


def test_back_during_the_countdown_gives_up_the_seat_as_cancel_does(site, visit):
    page = visit(site.url)
    page.get_by_role("button", name="Play now").tap()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    table = page.url.replace("/t/", "/api/tables/")
    with page.expect_response(lambda reply: reply.request.method == "DELETE") as leaving:
        page.go_back()
    assert leaving.value.ok
    assert leaving.value.url.startswith(f"{table}/seats")
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    expect(page.get_by_role("link", name="Resume")).to_have_count(0)


def test_a_right_to_left_name_is_isolated_in_a_sentence_and_in_the_title(site, visit):
    host, guest = visit(), visit()
    host.request.post(f"{site.url}/api/guests", data={"name": HEBREW})
    join_table(guest, site.url, open_table(host, site.url, kind="private"))
    expect(guest.locator("h1")).to_have_text(f"{HEBREW}’s table")
    expect(guest.locator("h1 bdi")).to_have_text(HEBREW)
    expect(guest).to_have_title(f"\u2068{HEBREW}\u2069’s table · Pusoy Dos")


def test_the_screens_stay_legible_on_small_phones_and_at_twice_the_text_size(site, visit):
    _, page = seat_friends(lambda: visit(locale="fil-PH"), site.url, "Ma. Concepción Wowwy")
    expect(page.locator(".plain-rules")).to_be_visible()
    assert_fits_every_phone(page)
    start(page)
    next_step(page)
    assert_fits_every_phone(page)
    play_together([page])
    assert_fits_every_phone(page)
    page.clock.set_fixed_time("2027-03-14T12:00:00Z")  # Each day has another puzzle.
    for path, ready in (("/learn", ".table"), ("/puzzle", "[data-card]"), ("/profile", ".panel")):
        page.goto(site.url + path)
        expect(page.locator(ready).first).to_be_visible()
        assert_fits_every_phone(page)
    page.goto(site.url)
    button(page, "home.practice").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_fits_every_phone(page)


def test_plays_are_spoken_only_for_a_player_who_asks(site, visit):
    page = visit(locale="fil-PH")
    page.add_init_script(RECORD_SPEECH)
    open_table(page, site.url)
    next_step(page)
    assert page.evaluate("spoken") == []
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Setting").tap()
    page.get_by_role("switch", name="Bigkasin ang mga tira").check()
    page.reload()
    page.wait_for_function("() => spoken.some((words) => words.startsWith('fil-PH Ikaw na'))")

    page.goto(f"{site.url}/learn?lang=en")
    page.get_by_role("button", name="Start the lesson").tap()
    page.tap('[data-card="3D"]')
    page.tap(".actions .play")
    page.wait_for_function("() => spoken.length")
    assert re.fullmatch(r"en Ate Ana: .*spades\. 9 cards left\.", page.evaluate("spoken[0]"))
