"""The daily deals and the rating, from the home page on."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_every_phone, assert_legible
from tests.support.friends import button, play_together, signed
from tests.support.past_matches import PLAY_AT
from tests.support.site import ServerProcess
from tests.support.table_page import listen, open_table, wait_to_hear


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One on which midnight never comes, and the day's cards are always the same."""
    database = tmp_path_factory.mktemp("daily") / "site.db"
    flags = "--bot-delay", "0", "--fill-after", "600", "--no-rate-limits"
    with ServerProcess(database, *flags, module="tests.support.held_day") as server:
        yield server


def test_the_daily_deals_from_the_home_page_to_sharing_the_result(site, visit):
    page = visit(site.url, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Daily deals").tap()
    button(page, "home.start").tap()
    play_together([page])
    [deal] = page.request.get(f"{site.url}/api/daily?wait=false").json()["deals"]
    expect(page.locator(".versus dd").first).to_have_text(signed(deal["stakes"]))
    expect(page.locator(".versus dd").nth(1)).to_have_text(re.compile(r"\d"), timeout=600_000)
    assert_legible(page)

    code = page.url.rpartition("/")[2]
    page.goto(site.url)
    expect(page.locator(".today a").first).to_contain_text("1/5")
    page.evaluate(PLAY_AT, code)
    page.goto(f"{site.url}/t/{code}")
    button(page, "results.to_day").tap()
    deals = page.request.get(f"{site.url}/api/daily").json()["deals"]
    stakes, par = (signed(sum(deal[key] for deal in deals)) for key in ("stakes", "par"))
    expect(page.locator(".scorecard tfoot td")).to_have_text([stakes, par, "–"])
    assert_accessible(page)
    assert_fits_every_phone(page)
    listen(page)
    button(page, "waiting.copy_text").tap()
    wait_to_hear(page, "Copied.")
    *_, marks, score, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (len(marks.split()), link) == (5, f"{site.url}/daily")
    assert score == f"I scored {stakes}, and par is {par}. Your turn!"

    page.get_by_role("link", name="Back").tap()
    expect(page.locator(".today")).to_contain_text("1-day streak")
    expect(page.get_by_role("link", name="Daily deals Done")).to_be_visible()


def test_a_quick_deals_results_and_then_the_profile_show_the_rating(site, visit):
    page = visit()
    code = open_table(page, site.url, kind="quick")
    button(page, "quick.start").tap()
    expect(page.locator("button[data-card]").first).to_be_visible()
    page.goto(f"{site.url}/faq")
    page.evaluate(PLAY_AT, code)
    page.goto(f"{site.url}/t/{code}")
    last, before, *_ = page.request.get(f"{site.url}/api/me/rating").json()["latest"]
    rating = last["rating"]
    said = f"Your rating is {rating:,} ({signed(rating - before['rating'])})."
    expect(page.locator(".rating-change")).to_have_text(said)
    page.goto(f"{site.url}/profile")
    expect(page.locator(".rating .balance")).to_have_text(f"{rating:,}")
    expect(page.locator(".rating .chart")).to_be_visible()
