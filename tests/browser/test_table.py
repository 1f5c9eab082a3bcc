import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, LANDSCAPE, PHONE, assert_accessible
from tests.support.friends import play_together
from tests.support.steady import steady_server
from tests.support.table_page import (
    cards_in_hand,
    join_table,
    listen,
    move_by_mouse,
    next_step,
    open_table,
    wait_to_hear,
)

LONG_NAME = "<i>Ma. Concepción W"
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((el) => {
  const { left, top, right, bottom, width, height } = el.getBoundingClientRect();
  return { left, top, right, bottom, width, height };
})"""
UNTIL_STILL = """async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  await Promise.allSettled(document.getAnimations().map((each) => each.finished));
}"""
# `redeal()` deals the same hand again: a real deal repeats a given card only one time in four.
KEEP_LAST_STATE = """WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const state = JSON.parse(data);
      if (state.type !== "state") return;
      window.redeal = () => this.onmessage({ data: JSON.stringify({ ...state, deal: 2 }) });
    });
  }
}"""


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return min(across, down) > 0.1


def from_menu(page, item):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog").get_by_role("button", name=item).click()
    expect(page.get_by_role("dialog", name=re.compile("^Table "))).to_have_count(0)
    expect(page.get_by_role("dialog")).to_be_visible()


def table_for_two(site, visit, **settings):
    """A started private table: the page on turn, the other page, and the table's code."""
    host, guest = visit(), visit()
    settings = {"kind": "private", "turn_seconds": 0, "options": {"players": 2}} | settings
    code = open_table(host, site.url, **settings)
    join_table(guest, site.url, code, LONG_NAME)
    expect(host.get_by_text(LONG_NAME)).to_be_visible()
    expect(guest.get_by_text(LONG_NAME)).to_be_visible()
    listen(host)
    listen(guest)
    host.get_by_role("button", name=re.compile("^Start")).click()
    for page in (host, guest):
        expect(page.locator("[data-card]").first).to_be_visible()
    first = host.locator(".strip.mine").count()
    return (host, guest, code) if first else (guest, host, code)


def test_everything_fits_each_screen_and_the_selection_survives_turning_it(site, visit):
    page = visit(locale="fil-PH")
    open_table(page, site.url)
    next_step(page)
    page.locator("[data-card]").last.tap()
    selected = cards_in_hand(page, selected=True)
    for width, height, rows, narrowest in [
        (320, 568, [7, 6], 44),
        (390, 844, [7, 6], 44),
        (533, 320, [13], 40),
        (568, 320, [13], 42),
        (640, 280, [13], 42),
        (640, 360, [13], 42),
        (1280, 720, [13], 44),
    ]:
        page.set_viewport_size({"width": width, "height": height})
        cards = page.evaluate(BOXES, "[data-card]")
        tops = [card["top"] for card in cards]
        assert [tops.count(top) for top in sorted(set(tops))] == rows
        assert min(card["width"] for card in cards) >= narrowest - 0.01
        buttons = page.evaluate(BOXES, ".actions > button")
        assert [button["height"] for button in buttons] == [48] * 3
        parts = cards + buttons + page.evaluate(BOXES, ".seat, .strip, .caption, .bar > *")
        for index, box in enumerate(parts):
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
            assert not any(overlap(box, other) for other in parts[:index]), (width, box)
        assert cards_in_hand(page, selected=True) == selected
    assert_accessible(page)


def test_turning_a_phone_upright_does_not_zoom_it_out_while_the_cards_glide(site, visit):
    page = visit(device=LANDSCAPE, reduced_motion="no-preference")
    open_table(page, site.url)
    next_step(page)
    page.set_viewport_size(PHONE["viewport"])
    page.evaluate(UNTIL_STILL)
    assert page.evaluate("[innerWidth, visualViewport.scale]") == [320, 1]


def test_settings_change_mid_deal_and_every_dialog_is_accessible(site, visit):
    page = visit()
    open_table(page, site.url)
    next_step(page)
    hand = cards_in_hand(page)
    page.locator("[data-card]").last.tap()
    for name in ["Menu", "Moves in this deal", "This table’s rules", "Sort"]:
        page.get_by_role("button", name=name).tap()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")

    from_menu(page, "Settings")
    page.get_by_role("switch", name="Four-colour deck").check()
    page.get_by_role("switch", name="Sound").check()
    page.get_by_role("radio", name=re.compile("Tagalog")).click()
    page.get_by_role("button", name="Isara").tap()

    expect(page.locator(".strip")).to_contain_text(re.compile("Ikaw na|Sa iyo ang kontrol"))
    assert cards_in_hand(page, selected=True) == hand[-1:]
    page.reload()
    expect(page.get_by_role("button", name="Ayusin")).to_be_visible()
    assert cards_in_hand(page) == hand
    colours = page.locator(".hand .card").evaluate_all(
        "cards => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    )
    assert colours >= len({card[-1] for card in hand})


def test_a_move_at_a_practice_table_can_be_taken_back(site, visit):
    page = visit()
    open_table(page, site.url, bots="easy")
    take_back = page.get_by_role("button", name="Take back my move")
    step = next_step(page)
    expect(take_back).to_be_disabled()
    before = cards_in_hand(page), page.locator(".strip").inner_text()
    move_by_mouse(page, step)
    next_step(page)
    take_back.tap()
    expect(take_back).to_be_disabled()
    assert (cards_in_hand(page), page.locator(".strip").inner_text()) == before


def test_others_see_a_move_and_a_reaction_and_an_onlooker_sees_no_hand(site, visit):
    first, second, code = table_for_two(site, visit)
    onlooker = visit(f"{site.url}/t/{code}", DESKTOP)
    expect(onlooker.locator(".strip")).to_contain_text("You’re watching")
    kept = second.locator("[data-card]").last
    kept.focus()
    second.keyboard.press("Space")
    lowest = cards_in_hand(first)[0]

    first.locator(f'[data-card="{lowest}"]').tap()
    first.get_by_role("button", name="Play:").tap()

    expect(second.locator(".strip")).to_contain_text(f"Your turn · Beat the {lowest[:-1]}")
    wait_to_hear(second, "12 cards left. Your turn")
    expect(kept).to_be_focused()
    expect(kept).to_have_attribute("aria-pressed", "true")
    expect(onlooker.locator(".top-play .card")).to_have_text(lowest[:-1])
    assert cards_in_hand(onlooker) == []
    assert LONG_NAME in onlooker.locator(".seat-name").all_inner_texts()
    assert_accessible(onlooker)

    from_menu(second, "Settings")
    second.get_by_role("switch", name="Mute reactions").check()
    first.get_by_role("button", name="React").tap()
    assert_accessible(first)
    first.get_by_role("button", name="Galing!").tap()
    expect(onlooker.locator("[aria-live]")).to_contain_text("Galing!")

    first.keyboard.press("Escape")
    from_menu(first, "Leave the table")
    first.get_by_role("button", name="Leave", exact=True).tap()
    expect(first.get_by_role("button", name="Play now")).to_be_visible()
    expect(second.locator(".seat .tag")).to_have_text("Left")
    assert "Galing!" not in second.evaluate("heard")


def test_a_covered_player_takes_their_seat_back(tmp_path, visit):
    # A slow bot, so that it cannot finish the deal before the player returns.
    with steady_server(tmp_path / "site.db", "--bot-delay", 600) as site:
        opener, late, _ = table_for_two(site, visit, turn_seconds=2)
        move_by_mouse(opener, "play")
        wait_to_hear(late, "Time ran out")
        expect(opener.locator(".seat .tag")).to_have_text("Bot covers")
        assert_accessible(late)
        late.get_by_role("button", name="I’m back").tap()
        expect(late.get_by_role("button", name="Pass")).to_be_visible()


def test_auto_pass_waits_and_then_passes_when_nothing_can_be_played(site, visit):
    page = visit()
    page.add_init_script("""localStorage.setItem("settings", '{"autoPass": true}')""")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    code = open_table(page, site.url, bots="easy")
    while next_step(page) == "play":
        move_by_mouse(page, "play")

    def step():
        return page.request.get(f"{site.url}/api/tables/{code}").json()["step"]

    before = step()
    listen(page)
    page.clock.run_for(1000)
    assert step() == before
    page.clock.run_for(2500)
    wait_to_hear(page, page.request.get(f"{site.url}/api/me").json()["name"] + " passed")


def test_at_an_untimed_table_results_stay_until_they_are_dismissed(site, visit):
    page = visit()
    code = open_table(page, site.url, options={"players": 2})
    play_together([page])
    other_tab = page.context.new_page()
    other_tab.goto(f"{site.url}/t/{code}")
    other_tab.get_by_role("button", name="Next deal").tap()
    expect(page).to_have_title(re.compile("^Your turn"))
    expect(page.get_by_role("heading", name=re.compile("wins? the deal"))).to_be_visible()
    page.get_by_role("button", name="Next deal").tap()
    expect(page.get_by_role("heading", name="Deal 2")).to_be_visible()
    assert len(cards_in_hand(page)) == 13


def test_a_new_deal_forgets_the_selection_and_so_does_the_play_button(site, visit):
    page = visit()
    page.add_init_script(KEEP_LAST_STATE)
    open_table(page, site.url)
    next_step(page)
    page.locator("[data-card]").last.tap()
    expect(page.locator(".actions .play")).to_contain_text("Play: ")
    page.evaluate("redeal()")
    assert cards_in_hand(page, selected=True) == []
    expect(page.locator(".actions .play")).to_have_text("Play")


def test_results_show_the_cards_left_and_the_host_can_change_the_rules(site, visit):
    page = visit(device=DESKTOP)
    options = {"players": 3, "wins_needed": 1, "scoring": "cards"}
    code = open_table(page, site.url, kind="private", turn_seconds=0, options=options)
    page.get_by_role("button", name=re.compile("^Start")).click()
    play_together([page])

    state = page.request.get(f"{site.url}/api/tables/{code}").json()
    rows = page.locator(".standings li")
    assert [row.locator(".card").count() for row in rows.all()] == sorted(state["counts"])
    amounts = [int(text.replace("−", "-")) for text in rows.locator(".amount").all_inner_texts()]
    assert amounts == sorted(state["scores"], reverse=True)
    assert_accessible(page)
    page.get_by_role("button", name="Change rules").click()
    expect(page.get_by_role("button", name=re.compile("^Start"))).to_be_visible()
    expect(page.locator(".results")).to_have_count(0)
