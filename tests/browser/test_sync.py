"""Matches on their way from a device to the history, and from there to the profile."""

import json

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_every_phone
from tests.support.device_matches import played_on_a_device
from tests.support.friends import button, say

KEEP = """(matches) => {
  for (const match of matches) localStorage[`device-match:${match.id}`] = JSON.stringify(match);
  localStorage["has-practised"] = "true";
}"""
KEPT = "Object.keys(localStorage).filter((key) => key.startsWith('device-match:')).length"


def with_matches(visit, site, *matches):
    page = visit(f"{site.url}/faq")
    page.evaluate(KEEP, list(matches))
    return page


def test_matches_arrive_once_despite_a_lost_reply_and_a_refused_one_is_kept(visit, site):
    good, other, bad = (played_on_a_device(seed=seed, wins_needed=1) for seed in (11, 12, 13))
    bad["deals"][0]["moves"][0] = []
    page, sent = with_matches(visit, site, good, bad), []
    signal = {"weak": True}

    def carry(route):
        if route.request.method == "POST":
            sent.append(json.loads(route.request.post_data)["id"])
            if signal["weak"]:
                route.fetch()
                return route.abort()
        return route.continue_()

    page.route("**/api/me/matches", carry)
    page.goto(f"{site.url}/history")
    expect(page.locator(".unsent")).to_contain_text("2 practice matches are waiting")
    signal["weak"] = False
    expect(page.locator(".unsent")).not_to_contain_text("waiting")
    expect(page.locator(".refused")).to_contain_text("deal 1: move 1")
    expect(page.locator("a[href^='/m/']")).to_have_count(1)
    assert_accessible(page)
    assert_fits_every_phone(page)

    # A guest who is lost is replaced, and a refused match is not sent again.
    page.context.clear_cookies()
    sent.clear()
    page.evaluate(KEEP, [other])
    page.evaluate("document.dispatchEvent(new Event('matchkept'))")
    page.wait_for_function(f"() => {KEPT} === 1")
    assert set(sent) == {other["id"]}
    assert len(page.request.get(f"{site.url}/api/me/matches").json()["matches"]) == 1
    page.goto(f"{site.url}/profile")
    button(page, "devices.sign_out").tap()
    expect(page.get_by_role("dialog")).to_contain_text(say(page, "devices.sign_out.matches"))
    page.goto(f"{site.url}/history")
    button(page, "history.refused.discard").tap()
    page.get_by_role("dialog").get_by_role("button", name="Discard").tap()
    expect(page.locator(".unsent")).to_have_count(0)
    assert page.evaluate(KEPT) == 0


def test_the_profile_leads_from_a_habit_to_a_second_try(visit, site):
    page = with_matches(visit, site, played_on_a_device(1, seed=14))
    page.goto(site.url)
    page.wait_for_function(f"() => {KEPT} === 0")
    page.goto(f"{site.url}/profile")
    button(page, "habits.study.one").tap()
    expect(page.locator(".habits")).to_contain_text(say(page, "habits.from.one"), timeout=120_000)
    assert_accessible(page)
    assert_fits_every_phone(page)
    page.locator(".habit a").first.tap()
    expect(page.locator(".retry")).to_contain_text(say(page, "review.retry_title"))
    assert "retry" not in page.url
