"""The ladder: a rung won before it can be sent, the next offered, and the win elsewhere."""

import json
from random import Random

from playwright.sync_api import expect

from pusoydos import Match, Rules, bots
from tests.browser.test_device import put
from tests.support.browser import assert_accessible, assert_fits_every_phone
from tests.support.device_matches import played_on_a_device
from tests.support.friends import button, say
from tests.support.table_page import listen, make, next_step, wait_to_hear

FIRST_FORMAT = '{"format": 1, "guest": "", "beaten": ["bunso"]}'


def about_to_win(against):
    """A kept match, and the player's move that wins it."""
    rng, match, deals = Random(1), Match(Rules(players=2)), []
    players = bots.create("medium"), bots.create("random", 1)
    while not match.is_over:
        deal = match.next_deal(rng)
        while not deal.is_over:
            deal = deal.play(players[deal.turn].choose(deal.view(deal.turn)))
        match = match.add(deal)
        moves = [list(map(str, turn.move.cards)) for turn in deal.history]
        deals.append({"hands": [list(map(str, hand)) for hand in deal.dealt], "moves": moves})
    assert match.winner == 0
    progress = {"step": 0, "finished": len(deals) - 1, "over": False, "names": [None, "Luz"]}
    kept = played_on_a_device(1, players=2) | progress | {"bots": against, "deals": deals}
    return kept, moves.pop()


def rung(page, name):
    return page.locator(f"li:has(> [data-rung={name}])")


def test_a_win_that_is_not_yet_sent_earns_the_next_rung_and_follows_the_guest(site, visit):
    page, (kept, last_move) = visit(site.url), about_to_win("tita")
    expect(page.locator(".guest .chips")).to_be_visible()
    put(page, kept["id"], json.dumps(kept))
    page.evaluate("(wins) => localStorage.setItem('ladder', wins)", FIRST_FORMAT)
    page.get_by_role("link", name=say(page, "home.ladder")).tap()
    expect(rung(page, "totoy")).to_have_attribute("aria-current", "step")
    expect(page.locator("[aria-current]")).to_have_count(1)
    expect(page.locator(".rung .tag")).to_have_text(["Bot"] * 8)
    assert_accessible(page)
    assert_fits_every_phone(page)

    page.route("**/api/me/matches", lambda route: route.abort())
    expect(rung(page, "tita")).to_contain_text("Resume")
    rung(page, "tita").tap()
    next_step(page)
    listen(page)
    make(page, last_move)
    expect(page.locator(".parting")).to_contain_text("I saved them too long!")
    expect(button(page, "results.rematch")).to_be_hidden()
    page.get_by_role("button", name="Next: Kuya Boyet").tap()
    wait_to_hear(page, "Watch and learn.")
    next_step(page)
    expect(page.locator(".seat player-face[data-face=kuya]")).to_be_visible()
    expect(button(page, "table.take_back")).to_have_count(0)
    page.goto(f"{site.url}/ladder")
    expect(rung(page, "tita")).to_contain_text("Beaten")
    expect(rung(page, "kuya")).to_have_attribute("aria-current", "step")

    page.unroute("**/api/me/matches")
    with page.expect_response(lambda reply: reply.url.endswith("/api/me/matches") and reply.ok):
        page.reload()
    other = visit(f"{site.url}/rules")
    other.context.add_cookies(page.context.cookies())
    other.goto(f"{site.url}/profile")
    expect(other.locator(".ladder-panel")).to_contain_text("1 of 8 beaten")
    other.get_by_role("link", name="Next: Kuya Boyet").tap()
    expect(rung(other, "tita")).to_contain_text("Beaten")
