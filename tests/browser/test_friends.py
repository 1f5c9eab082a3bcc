"""A private table from the invitation to the rematch, with everything that can interrupt it."""

import re

from playwright.sync_api import expect

from pusoydos import Rules, record
from tests.support.browser import LANDSCAPE, assert_accessible
from tests.support.friends import button, play_together, say, sit_by_link
from tests.support.steady import IMPATIENT
from tests.support.table_page import NEXT_STEP, cards_in_hand, named, open_table

HOUSE_RULES = Rules(players=3, suits="DCSH", straights="two_high", scoring="cards", wins_needed=2)
HOSTILE = ["<img src=x onerror=a", "</p>\"'&amp;{name}", "Ni\x1b[31mño\n\u202e🃏 $& `x`"]
AS_STORED = [*HOSTILE[:2], "Ni[31mño 🃏 $& `x`"]


def set_house_rules(host):
    host.get_by_role("radio", name="3").check()
    expect(host.locator(".sitter")).to_have_count(3)
    host.get_by_label("Length").select_option("First to 2")
    host.get_by_label("Time for a move").select_option("No timer")
    button(host, "waiting.change_rules").click()
    host.get_by_role("button", name="Swap hearts and spades").click()
    expect(host.get_by_role("button", name="Swap spades and hearts")).to_be_visible()
    two_high = "J-Q-K-A-2 highest".replace("-", "-\u2060")  # A run is kept on one line.
    for choice, effect in ((two_high, "the lowest, up to J"), ("By cards left", "−20")):
        host.get_by_role("radio", name=choice).check()
        expect(host.get_by_role("dialog")).to_contain_text(effect)
    button(host, "common.done").click()


def expect_hand(page, cards):
    expect(page.locator(".reconnecting")).to_be_hidden()
    expect(page.locator("button[data-card]")).to_have_count(len(cards))
    assert cards_in_hand(page) == cards


def settled_hand(page):
    """The hand once no move of this page's is on its way."""
    expect(page.get_by_text(say(page, "table.sending"))).to_have_count(0)
    return cards_in_hand(page)


def test_three_friends_finish_a_house_rules_match_whatever_drops_and_rematch(visit, server):
    ana = visit(server.url)
    button(ana, "home.friends").click()
    button(ana, "home.create").click()
    set_house_rules(ana)
    link = ana.locator(".link-text").inner_text()
    code = ana.locator(".table-code").inner_text()
    assert link == f"{server.url}/t/{code}"

    ben = visit(link, locale="fil-PH")
    expect(ben.locator(".plain-rules")).to_contain_text("2 ang pinakamataas")
    expect(ben.locator(".sitter.vacant")).to_have_count(2)
    ben.get_by_role("button", name="Umupo").tap()
    expect(ana.locator(".sitter.vacant")).to_have_count(1)

    cora = visit(f"{server.url}/?lang=tl", LANDSCAPE)
    button(cora, "home.friends").tap()
    cora.get_by_role("textbox").fill(f" {code[:3]}-{code[3:]}".lower())
    cora.keyboard.press("Enter")
    expect(ana.locator(".chips-note")).to_have_text("For chips: each stake is 10 chips.")
    button(ana, "waiting.start").click()
    friends = [ana, ben, cora]

    play_together(friends, moves=4)
    held = settled_hand(ben)
    ben.reload()
    expect_hand(ben, held)

    play_together(friends, moves=2)
    held = settled_hand(cora)
    cora.evaluate(IMPATIENT)
    cora.context.set_offline(True)
    expect(cora.locator(".reconnecting")).to_be_visible()
    assert cards_in_hand(cora) == held
    if any(page.evaluate(NEXT_STEP) for page in (ana, ben)):
        play_together([ana, ben], moves=1)
    cora.context.set_offline(False)
    expect_hand(cora, held)

    play_together(friends, moves=2)
    hands = [settled_hand(page) for page in friends]
    server.kill()
    for page in friends:
        expect(page.locator(".reconnecting")).to_be_visible()
    server.start()
    for page, held in zip(friends, hands, strict=True):
        expect_hand(page, held)

    while True:
        play_together(friends)
        if ana.locator(".results h2.match").count():
            break
        for page in friends:
            page.locator(".results .next").click()
        for page in friends:
            expect(page.locator(".results")).to_be_hidden()

    deals = record.loads(ana.request.get(f"{server.url}/api/tables/{code}/record").text())
    assert deals.rules == HOUSE_RULES
    chips = [page.request.get(f"{server.url}/api/me").json()["chips"] for page in friends]
    assert chips == [1000 + 10 * sum(deal.scores[seat] for deal in deals) for seat in range(3)]

    first = ana.request.get(f"{server.url}/api/tables/{code}").json()
    ben.locator(".results").get_by_role("link").tap()
    ben.get_by_role("link", name="Mesa", exact=True).tap()
    for page in friends:
        button(page, "results.rematch").click()
    for page in friends:
        expect(page.locator(".results")).to_be_hidden()
        expect(page.locator("button[data-card]")).to_have_count(13)
        expect(page).to_have_url(re.compile(f"/t/{code}"))
    play_together(friends, moves=3)
    second = ana.request.get(f"{server.url}/api/tables/{code}").json()
    assert (second["wins"], second["table"]) == ([0, 0, 0], first["table"])
    assert second["match"] != first["match"]


def test_hostile_nicknames_stay_text_on_every_screen(visit, site):
    host, *guests = friends = [named(visit(), site.url, name) for name in HOSTILE]
    settings = {"options": {"players": 3, "wins_needed": 1}, "turn_seconds": 0}
    code = open_table(host, site.url, kind="private", **settings)
    for page in guests:
        sit_by_link(page, f"{site.url}/t/{code}")

    def expect_as_text(page, names):
        for name in names:
            expect(page.get_by_text(name, exact=True).locator("visible=true").first).to_be_visible()
        expect(page.locator("img:not(.qr), [onerror]")).to_have_count(0)

    expect_as_text(host, AS_STORED)
    expect(guests[0]).to_have_title(f"{AS_STORED[0]}’s table · Pusoy Dos")
    for name in AS_STORED[1:]:
        button(host, "waiting.free.label", name=name).click()
        expect(host.get_by_role("dialog").get_by_role("heading")).to_have_text(
            f"Free {name}’s seat?"
        )
        host.keyboard.press("Escape")
    button(host, "waiting.start").click()
    expect(host.locator("button[data-card]")).to_have_count(13)
    expect_as_text(host, AS_STORED[1:])
    play_together(friends)
    expect_as_text(host, AS_STORED)

    match = host.request.get(f"{site.url}/api/tables/{code}").json()["match"]
    stranger = visit()
    for page, path, names in (
        (host, "/history", AS_STORED[1:]),
        (stranger, f"/m/{match}", AS_STORED),
        (stranger, f"/m/{match}/1#9", AS_STORED),
    ):
        page.goto(site.url + path)
        expect_as_text(page, names)
        assert_accessible(page)
