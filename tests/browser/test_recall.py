from playwright.sync_api import expect

from tests.support.friends import play_together
from tests.support.table_page import open_table


def test_a_player_in_a_review_is_called_back_when_a_timed_table_deals_again(site, visit):
    page = visit(site.url)
    code = open_table(page, site.url, turn_seconds=600, options={"players": 2})
    play_together([page])
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".replay")).to_be_visible()
    other_tab.locator(".results .next").click()

    page.get_by_role("button", name="Back to the table").click()

    expect(page).to_have_url(f"{site.url}/t/{code}")
    expect(page.locator("button[data-card]")).to_have_count(13)
