"""Past matches and the replay."""

import re

from playwright.sync_api import expect

from pusoydos import record
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.friends import button
from tests.support.past_matches import after_matches

OPEN_HANDS = """(rows) => rows.map((row) =>
  [...row.querySelectorAll("[data-suit]")].map((card) => card.textContent + card.dataset.suit))"""


def test_a_replay_shows_every_hand_at_every_move_of_the_downloaded_record(visit, site):
    page = visit(device=DESKTOP)
    [match] = after_matches(page, site, 1)
    page.goto(f"{site.url}/history")
    page.locator(".entries a").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    [deal] = record.load(download.value.path())
    assert_accessible(page)

    def expect_hands(page, moves, seats):
        held = [[str(card) for card in deal.at(moves).hands[seat]] for seat in seats]
        assert page.locator(".open-hands li").evaluate_all(OPEN_HANDS) == held

    listed = page.get_by_role("link", name="Deal 1").locator(".net").inner_text()
    assert int(listed.replace("−", "-")) == deal.scores[0]

    stranger = visit(page.url, locale="fil-PH")
    stranger.get_by_role("link", name="Bigay 1").tap()
    expect(stranger.locator(".open-hands")).to_be_visible()
    for moves in range(len(deal.history) + 1):
        expect_hands(stranger, moves, (1, 2, 3, 0))
        stranger.keyboard.press("ArrowRight")
    shown = stranger.locator(".open-hands .net").all_inner_texts()
    assert [int(text.replace("−", "-")) for text in shown] == [*deal.scores[1:], deal.scores[0]]

    stranger.get_by_role("slider").fill("8")
    button(stranger, "replay.step.previous").tap()
    link = f"{site.url}/m/{match}/1#7"
    expect(stranger).to_have_url(link)
    assert_accessible(stranger)
    button(stranger, "replay.options").tap()
    expect(stranger.locator(".link-text")).to_have_text(link)
    assert_accessible(stranger)

    page.goto(link)
    for everyone, seats in ((True, (1, 2, 3, 0)), (False, (0,))):
        page.get_by_role("switch", name="Show all hands").set_checked(everyone)
        expect_hands(page, 7, seats)


def test_the_history_pages_through_every_match_newest_first(visit, site):
    page = visit()
    played = after_matches(page, site, 21, players=2)
    page.goto(f"{site.url}/history")
    expect(page.locator(".figures small").first).to_have_text("of 21")
    assert_accessible(page)
    for shown in (20, 21):
        button(page, "history.more").tap()
        expect(page.locator(".entries a")).to_have_count(shown)
    expect(button(page, "history.more")).to_be_hidden()
    links = page.locator(".entries a").evaluate_all("all => all.map((link) => link.pathname)")
    assert links == [f"/m/{match}" for match in reversed(played)]
    button(page, "history.chips.entries").tap()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"Starting chips.*\+1,000"))
    assert_accessible(page)
