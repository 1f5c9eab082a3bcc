"""The analysis board, a typed record, and leaving a replay to play on, on a phone."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_every_phone
from tests.support.friends import button, say
from tests.support.past_matches import after_matches

SLOWLY = {"timeout": 240_000}
PILES = {"hand": "5D 5S 9H JC KD KS 2H", "beat": "8C 8H", "gone": "3D 3C"}
COUNT_TAPS = "window.taps = 0; addEventListener('pointerup', () => taps++, true)"


def look_over(page):
    assert_fits_every_phone(page)
    assert_accessible(page)


def test_a_position_is_entered_in_few_taps_answered_and_opened_by_another_guest(site, visit):
    page = visit(site.url)
    page.get_by_role("link", name="What should I play?").tap()
    expect(page.locator(".deck button")).to_have_count(52)
    look_over(page)
    page.evaluate(COUNT_TAPS)
    for pile, cards in PILES.items():
        if pile != "hand":
            page.locator(".piles label", has_text=say(page, f"analysis.pile.{pile}")).tap()
        for card in cards.split():
            page.tap(f'.deck [data-card="{card}"]')
    for seat, count in enumerate("392", 1):
        page.select_option(f"#count-{seat}", count)
    look_over(page)
    button(page, "analysis.go").tap()
    assert page.evaluate("taps") + 2 * 3 < 25  # A list takes a tap to open and one to choose.
    lines = page.locator(".lines li")
    expect(lines).to_have_count(2, **SLOWLY)
    expect(page.locator(".brief")).to_contain_text("3, 9, 2")
    look_over(page)

    button(page, "analysis.share").tap()
    other = visit(page.locator(".link-text").inner_text(), locale="fil-PH")
    expect(other.locator(".lines .worth b")).to_have_text(
        page.locator(".lines .worth b").all_inner_texts(), **SLOWLY
    )
    look_over(other)

    page.keyboard.press("Escape")
    button(page, "analysis.edit").tap()
    page.locator(".piles label", has_text="To beat").tap()
    page.tap('.deck [data-card="4C"]')
    expect(lines).to_have_count(0)
    button(page, "analysis.go").tap()
    expect(page.locator(".problem")).to_have_text(say(page, "analysis.fault.not_a_play"))


def test_a_damaged_link_keeps_what_it_can_and_says_so(site, visit):
    page = visit(f"{site.url}/analyse?hand=5D-5X-9H&counts=3-3-9-2")
    expect(page.locator(".problem")).to_have_text(say(page, "analysis.damaged"))
    expect(page.locator(".deck [data-pile=hand]")).to_have_count(2)
    page.goto(f"{site.url}/analyse?hand=5D-9H-KS&counts=3-3-9-2&preset=spades-hi")
    expect(page.locator(".problem")).to_have_text(say(page, "analysis.damaged"))
    expect(page.locator(".deck [data-pile=hand]")).to_have_count(3)
    page.goto(f"{site.url}/analyse?hand=5D-9H-KS&counts=3-3-9-2&preset=spades-high).")
    expect(page.locator(".lines li")).to_have_count(3, **SLOWLY)


def test_a_typed_record_is_reviewed_and_a_mistake_in_it_is_named(site, visit):
    page = visit(f"{site.url}/record")
    button(page, "record.example").tap()
    button(page, "results.review").tap()
    expect(page.locator(".answer > h2")).to_contain_text("Ana", **SLOWLY)
    look_over(page)
    page.get_by_role("link", name=say(page, "record.every_move")).last.tap()
    expect(page.locator(".lines li").first).to_be_visible(**SLOWLY)
    page.go_back()
    expect(page.locator(".record-notes li").first).to_be_visible()

    field = page.locator("#record")
    field.fill(field.input_value().replace("4D 4H", "4 4"))
    button(page, "results.review").tap()
    expect(page.locator(".cause")).to_contain_text("line 9")
    look_over(page)


def test_a_replays_moment_opens_on_the_board_and_is_played_on_to_its_end(site, visit):
    page = visit()
    [match] = after_matches(page, site, 1, players=2)
    page.goto(moment := f"{site.url}/m/{match}/1#2")
    button(page, "what_if.title").tap()
    page.get_by_role("button", name="choices here").tap()
    expect(page.locator(".lines li").first).to_be_visible(**SLOWLY)
    page.go_back()
    expect(page).to_have_url(moment)
    expect(page.locator(".replay")).to_be_visible()

    look_over(page)
    button(page, "what_if.title").tap()
    button(page, "what_if.play.own").tap()
    back = button(page, "play_on.back")
    ready = page.locator(".retry .strip.mine")
    expect(ready.or_(back)).to_be_visible(**SLOWLY)
    look_over(page)
    while not back.is_visible():
        if page.locator(".retry .pass[aria-disabled=false]").count():
            page.tap(".retry .pass")
        else:
            page.locator(".retry [data-card]").first.tap()
            page.tap(".retry .play")
        expect(ready.or_(back)).to_be_visible(**SLOWLY)
    expect(page.locator(".retry .aside")).to_contain_text("In the real deal")
    back.tap()
    expect(button(page, "what_if.title")).to_be_visible()
