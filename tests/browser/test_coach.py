"""The review, hints, the lesson and puzzles, on a phone."""

import re

from playwright.sync_api import expect

from pusoydos import Rules, coach
from tests.support.browser import DESKTOP, assert_accessible, assert_legible
from tests.support.friends import keep_playing
from tests.support.table_page import cards_in_hand, make, next_step, open_table

# The coach may have to compile first.
SLOWLY = {"timeout": 240_000}
COVERED = """(selector) => [...document.querySelectorAll(selector)].filter((el) => {
  if (!el.checkVisibility()) return false; // Practice has no reactions.
  const { left, top, right, bottom } = el.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [[x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]]
    .some((point) => !el.contains(document.elementFromPoint(...point)));
}).map((el) => el.ariaLabel)"""


def drawn(locator):
    return locator.locator(".card").evaluate_all(
        "all => all.map((card) => card.textContent + card.dataset.suit)"
    )


def lit(page):
    marks = page.locator(".tracker:visible i:not(.seen)")
    return {
        *marks.evaluate_all("all => all.map((i) => i.parentNode.dataset.rank + i.dataset.suit)")
    }


def unseen_high_cards(moves, hand):
    seen = {card for move in moves for card in "".join(move[1:2]).split()}
    return {str(card) for card in Rules().deck[-12:]} - seen - {*hand}


def fits(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def review_a_bad_deal(page, url):
    """Passing at every chance, with a hand that wins."""
    open_table(page, url)
    keep_playing(page, passing=True)
    page.get_by_role("link", name="Review").tap()
    expect(page.locator(".graph")).to_be_visible(**SLOWLY)


def test_a_player_finishes_a_deal_opens_its_review_and_retries_a_mistake(site, visit):
    page = visit()
    review_a_bad_deal(page, site.url)
    address = re.search(r"/m/(\w+)/1", page.url)
    review = page.request.get(f"{site.url}/api/matches/{address[1]}/deals/1/review").json()
    moments = [note for note in review["notes"] if note["index"] in review["key_moments"]]
    first, note = moments[0], page.locator(".note")
    expect(page.locator(".moment")).to_have_count(len(moments))
    expect(page.locator(".open-hands li")).to_have_count(1)
    fits(page)

    page.locator(".moment").first.tap()
    expect(note).to_contain_text(re.compile(r"Mistake.*cost \d\.\d ± \d\.\d stakes"))
    expect(note.get_by_role("button")).to_have_text(["Try again", "Show suggestion"])
    expect(page).to_have_url(re.compile(f"#{first['index']}$"))
    fits(page)

    note.get_by_role("button", name="Try again").tap()
    page.get_by_role("button", name="Moves in this deal").tap()
    expect(page.locator("dialog .trick-list ol li")).to_have_count(first["index"])
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    deal = page.request.get(f"{site.url}/api/matches/{address[1]}/deals/1").json()
    before = [move for trick in deal["tricks"] for move in trick][: first["index"]]
    assert lit(page) == unseen_high_cards(before, cards_in_hand(page))
    page.go_back()
    note.get_by_role("button", name="Try again").tap()
    played, best = ("".join(first[which][1:2]).split() for which in ("played", "best"))
    make(page, played)
    expect(page.locator(".words")).to_contain_text("Mistake")
    fits(page)
    if others := [cards for cards in first["legal"] if {*cards} not in ({*played}, {*best})]:
        page.get_by_role("button", name="Try again").tap()
        make(page, others[0])
        expect(page.locator(".words .judged")).to_be_visible(**SLOWLY)
    page.get_by_role("button", name="Try again").tap()
    page.keyboard.press("End")  # The hidden replay must not step.
    make(page, best)
    expect(page.locator(".words")).to_contain_text("Good move")
    expect(page).to_have_url(re.compile(f"#{first['index']}$"))
    page.get_by_role("button", name="Continue").tap()

    for expected in [*moments[2:], first]:
        page.get_by_role("button", name="Next key moment").tap()
        expect(page).to_have_url(re.compile(f"#{expected['index']}$"))
    page.reload()
    page.get_by_role("button", name="Show suggestion").tap()
    assert drawn(note.locator("h2")) == best
    page.get_by_role("switch", name="Show all hands").tap()
    expect(page.locator(".open-hands li")).to_have_count(4)

    # A deal seldom offers a close call that gives up a sure win, so this one is made into it.
    first.update(verdict="close_call", reason=first["reason"] | {"code": "missed.way_out"})
    page.route("**/review", lambda route: route.fulfill(json=review))
    page.reload()
    note.get_by_role("button", name="Try again").tap()
    make(page, played)
    expect(page.locator(".words")).to_contain_text(re.compile("Close call.*a sure way out here"))


def test_a_hint_picks_its_cards_and_the_tracker_counts_only_what_was_seen(site, visit):
    page = visit()
    code = open_table(page, site.url)
    next_step(page)
    expect(page.locator(".tracker")).to_be_hidden()
    page.get_by_role("button", name="Track the high cards").tap()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".hint b")).to_be_visible(**SLOWLY)
    hint = page.request.get(f"{site.url}/api/tables/{code}/hint").json()
    assert {*cards_in_hand(page, selected=True)} == {*"".join(hint["move"][1:2]).split()}
    fits(page)
    for width, height in [(390, 844), (1280, 720), (640, 280), (533, 320), (320, 568)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(COVERED, ".corner .btn, .tracker") == [], (width, height)
        assert page.evaluate("document.documentElement.scrollHeight") <= height
        assert_legible(page)

    tricks = page.request.get(f"{site.url}/api/tables/{code}").json()["tricks"]
    moves = [move for trick in tricks for move in trick]
    assert lit(page) == unseen_high_cards(moves, cards_in_hand(page))
    make(page, cards_in_hand(page, selected=True))
    expect(page.locator(".hint")).to_be_hidden()


def test_a_table_for_chips_has_no_coach(site, visit):
    page = visit(device=DESKTOP)
    open_table(page, site.url, kind="quick")
    page.get_by_role("button", name="Start with bots").click()
    next_step(page)
    expect(page.locator(".side")).to_be_visible()  # It loads with the practice tools, if any.
    expect(page.locator(".hint-button, .tracker")).to_have_count(0)


def test_the_lesson_takes_a_newcomer_from_home_to_a_practice_table(site, visit):
    page = visit(locale="fil-PH")
    page.clock.install()
    page.goto(site.url)
    page.get_by_role("link", name="Matuto sa dalawang minuto").tap()
    expect(page.locator(".ladder")).to_be_visible()
    fits(page)
    page.get_by_role("button", name="Simulan ang aralin").tap()
    for step in range(1, 7):
        expect(page.locator("h1")).to_contain_text(f"Hakbang {step} sa 6")
        if step == 2:
            fits(page)
            make(page, ["2S"])
            expect(page.locator(".words")).to_contain_text("Puwede rin iyan")
        pointed = page.locator(".pointed").evaluate_all("all => all.map((c) => c.dataset.card)")
        make(page, pointed)
        page.clock.run_for(60_000 if step == 1 else 3000)
        if step == 1:
            expect(page.locator(".words")).to_contain_text("mas mataas ang itira")
            fits(page)
        if step == 4:
            page.reload()
            expect(page.locator(".words")).to_contain_text("sa susunod na ikot ka na ulit titira")
        if step < 6:
            page.get_by_role("button", name="Ituloy").tap()
        if step == 3:
            page.reload()
            expect(page.locator(".words")).to_contain_text("pass ka na sa buong ikot")
    expect(page.locator(".words")).to_contain_text("panalo ka")
    fits(page)
    page.get_by_role("button", name="Maglaro na").tap()
    expect(page.locator(".hint-button")).to_be_visible()
    page.go_back()
    expect(page.locator(".ladder")).to_be_visible()


def test_a_puzzle_refutes_a_wrong_move_and_is_solved_and_shared(site, visit):
    page = visit(site.url)
    page.get_by_role("link", name="Today’s puzzle").tap()
    expect(page.locator("h1")).to_contain_text("Today")

    puzzle, line = coach.puzzle(1), []
    page.goto(f"{site.url}/puzzle/1")
    expect(page.locator(".strip.mine")).to_be_visible()
    assert drawn(page.locator(".unseen")) == list(map(str, puzzle.view.unseen))
    fits(page)
    upright = page.viewport_size
    page.set_viewport_size({"width": 844, "height": 340})
    expect(page.locator(".unseen .card").last).to_be_in_viewport(ratio=1)
    page.set_viewport_size(upright)
    winning = puzzle.attempt().winning
    make(page, next(move for move in puzzle.view.legal_moves() if move not in winning).cards)
    expect(page.locator(".words")).to_contain_text("Not that one", **SLOWLY)
    page.get_by_role("button", name="Try again").tap()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".words")).to_contain_text("Try ")
    assert cards_in_hand(page, selected=True) == list(map(str, winning[0].cards))

    while (attempt := puzzle.attempt(line)).status == "playing":
        expect(page.locator("[data-card]")).to_have_count(len(attempt.views[-1].hand))
        expect(page.locator(".strip.mine")).to_be_visible()
        line.append(attempt.winning[-1])
        make(page, line[-1].cards)
    expect(page.locator(".words")).to_contain_text("Solved! That’s your first.")
    fits(page)
    page.get_by_role("button", name="Share").tap()
    expect(page.locator(".link-text")).to_have_text(f"{site.url}/puzzle/1")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Next puzzle").tap()
    expect(page.locator(".strip.mine")).to_be_visible()
