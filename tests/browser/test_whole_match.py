import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible
from tests.support.table_page import (
    cards_in_hand,
    move_by_keys,
    move_by_touch,
    next_step,
    play_match,
    touch,
)


def tab_to(page, name):
    target = page.get_by_role("button", name=name, exact=True)
    expect(target).to_be_visible()
    for _ in range(20):
        if target.evaluate("button => button === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {name}")


def test_a_match_for_chips_is_played_by_touch_on_a_small_phone_in_tagalog(site, visit):
    page = visit(site.url, locale="fil-PH")
    page.get_by_role("button", name="Laro na").tap()
    page.get_by_role("button", name="Bot na lang").tap()
    next_step(page)
    expect(page).to_have_title(re.compile("^Ikaw na"))
    assert_accessible(page)

    deals = play_match(page, move_by_touch, lambda: touch(page, ".results .next"))

    assert_accessible(page)
    expect(page.get_by_role("heading", name=re.compile("^Panalo (ka )?sa laban"))).to_be_visible()
    [match] = page.request.get(f"{site.url}/api/me/matches").json()["matches"]
    assert match["deals"] == deals
    expect(page.get_by_role("link", name="Balikan")).to_have_attribute(
        "href", f"/m/{match['id']}/{deals}?from=table"
    )
    won = page.request.get(f"{site.url}/api/me").json()["chips"] - 1000
    total = f"{won:+}".replace("-", "−") if won else "0"
    expect(page.locator(".standings .own")).to_contain_text(f"Kabuuan {total}")


def test_a_match_is_played_from_the_keyboard_on_a_desktop_in_english(site, visit):
    page = visit(site.url, DESKTOP, reduced_motion="no-preference")
    tab_to(page, "Practice")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    for key in ["Tab", "Tab", "ArrowLeft", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.get_by_role("radio", name="2", exact=True)).to_be_checked()
    tab_to(page, "Start")
    page.keyboard.press("Enter")
    next_step(page)
    page.keyboard.press("ArrowRight")

    play_match(page, move_by_keys, lambda: page.keyboard.press("Enter"))

    expect(page.get_by_role("heading", name=re.compile("wins? the match"))).to_be_visible()
    expect(page.get_by_role("button", name="Rematch")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Deal 1")).to_be_visible()
    assert len(cards_in_hand(page)) == 13


def test_two_visitors_meet_at_one_quick_table(site, visit):
    first, second = visit(site.url), visit(f"{site.url}/?lang=tl")
    first.get_by_role("button", name="Play now").tap()
    skip = first.get_by_role("button", name="Start with bots")
    expect(skip).to_be_visible()
    assert_accessible(first)

    second.get_by_role("button", name="Laro na").tap()

    expect(second.get_by_role("heading", name="Naghahanap ng kalaro")).to_be_visible()
    assert second.url == f"{first.url}?lang=tl"
    for page, other in [(first, second), (second, first)]:
        name = other.request.get(f"{site.url}/api/me").json()["name"]
        expect(page.locator(".arrivals")).to_contain_text(name)
    expect(skip).to_be_hidden()
    second.get_by_role("button", name="Huwag na").tap()
    expect(second.get_by_role("button", name="Laro na")).to_be_visible()
    expect(skip).to_be_visible()
    first.get_by_role("button", name="Cancel").tap()
    expect(first.get_by_role("button", name="Play now")).to_be_visible()
