"""The pages that the server renders, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.friends import say


@pytest.mark.parametrize(("device", "locale"), [(PHONE, "fil-PH"), (DESKTOP, "en-US")])
def test_the_guides_and_the_wrong_address_page_are_accessible(visit, site, device, locale):
    page = visit(device=device, locale=locale)
    for path in ("/rules?preset=play-on", "/tips", "/faq", "/nowhere"):
        page.goto(site.url + path)
        assert_accessible(page)


def test_the_guides_keep_the_preset_and_language_without_scripts(visit, site):
    page = visit(f"{site.url}/rules", java_script_enabled=False)
    page.get_by_role("link", name="Diamonds high").tap()
    page.get_by_role("link", name="Tagalog").tap()
    page.get_by_role("link", name="Mga tanong").tap()
    expect(page.locator("#highest")).to_contain_text("ang 2♦")
    picture = page.locator("#highest").get_by_role("img").last
    expect(picture).to_have_accessible_name(
        say(page, "card.name", rank=say(page, "rank.2.one"), suit="diyamante")
    )


def test_the_guides_follow_the_number_of_players_and_a_house_rule(visit, site):
    page = visit(f"{site.url}/rules", java_script_enabled=False)
    expect(page.locator("#winner_leads")).to_contain_text(re.compile("3♦.?, opens every deal"))
    expect(page.locator("#fives")).to_contain_text("A full house is three cards of one rank with")
    page.get_by_role("link", name="3 players").tap()
    expect(page.locator("#winner_leads")).to_contain_text("lowest card that was dealt opens")
    page.locator("#hand_size").get_by_role("link").tap()
    expect(page.locator("#goal")).to_contain_text("Each of the 3 players gets 17 cards")
    page.get_by_role("link", name="4 players").tap()
    expect(page.locator("#goal")).to_contain_text("Each of the 4 players gets 13 cards")


def test_chromium_finds_the_site_installable(visit, site):
    page = visit(site.url)
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Every test's browser is a private window, where nothing can be installed.
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
