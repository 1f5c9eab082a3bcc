"""Puzzles and the lesson when the API cannot be reached, and puzzles without WebAssembly."""

from playwright.sync_api import expect

from pusoydos import coach
from tests.support.table_page import make

API = "**/api/**"
NUMBER = 739


def solve(page):
    puzzle, line = coach.puzzle(NUMBER), []
    while (attempt := puzzle.attempt(line)).status == "playing":
        expect(page.locator("[data-card]")).to_have_count(len(attempt.views[-1].hand))
        expect(page.locator(".strip.mine")).to_be_visible()
        line.append(attempt.winning[0])
        make(page, line[-1].cards)
    expect(page.locator(".words")).to_contain_text("Solved! That’s your first.")


def test_a_puzzle_solved_with_no_server_reaches_it_at_the_next_visit(site, visit):
    page = visit()
    with page.expect_response("**/api/guests"):
        page.goto(site.url)
    page.route(API, lambda route: route.abort())
    page.goto(f"{site.url}/learn")
    expect(page.locator(".ladder")).to_be_visible()
    page.goto(f"{site.url}/puzzle/{NUMBER}")
    solve(page)
    page.reload()
    expect(page.locator("h1")).to_contain_text("Solved")

    page.unroute(API)
    page.goto(site.url)
    page.wait_for_function("() => localStorage.getItem('puzzles-unsent') === 'null'")
    page.evaluate("localStorage.clear()")
    page.goto(f"{site.url}/puzzle/{NUMBER}")
    expect(page.locator("h1")).to_contain_text("Solved")


def test_the_server_judges_for_a_browser_without_webassembly(site, visit):
    page = visit()
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{site.url}/puzzle/{NUMBER}")
    solve(page)
    page.get_by_role("button", name="Next puzzle").tap()
    expect(page.locator("h1")).not_to_contain_text(str(NUMBER))
    expect(page.locator(".strip.mine")).to_be_visible()
