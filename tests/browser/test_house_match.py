"""Three people set up a match by their family's rules and finish it, on the smallest phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_legible
from tests.support.friends import button, choose, say, seat_friends, sit_by_link, start
from tests.support.site import ServerProcess
from tests.support.table_page import listen, named, open_table, wait_to_hear

FULL_HOUSES = ("3D 3C 3H 4D 4C", "5D 5C 5H 6D 6C")
BOMB = "7D 7C 7H 7S 8D"
OUT_OF_REACH = """(least) => [...document.querySelectorAll("[data-card], .actions .btn")]
  .filter((el) => {
    const { x, y, width, height, right, bottom } = el.getBoundingClientRect();
    const inside = x >= 0 && y >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight;
    const onTop = el.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return !inside || !onTop || width < least || height < 44;
  })
  .map((el) => el.textContent)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    database = tmp_path_factory.mktemp("stacked") / "site.db"
    with ServerProcess(database, "--no-rate-limits", module="tests.support.stacked_deck") as server:
        yield server


def select(page, cards):
    for card in cards.split():
        page.locator(f"[data-card='{card}']").dispatch_event("click")


def move(page, cards=""):
    expect(page.locator(".strip.mine")).to_be_visible()
    select(page, cards)
    page.locator(".actions .play" if cards else ".actions .pass").tap()
    if cards:
        expect(page.locator(f"[data-card='{cards.split()[0]}']")).to_have_count(0)
    else:
        expect(page.locator(".strip.mine")).to_have_count(0)


def unanswered(leader, others, *plays):
    for cards in plays:
        move(leader, cards)
        for page in others:
            move(page)


def assert_whole_hand_shows(page, count, narrowest=44):
    expect(page.locator("[data-card]")).to_have_count(count)
    page.wait_for_function(f"(least) => !({OUT_OF_REACH})(least).length", arg=narrowest)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_legible(page)


def set_up(ana):
    ana.get_by_label(say(ana, "waiting.stake")).select_option(index=1)
    ana.get_by_label(say(ana, "waiting.timer")).select_option(index=0)
    button(ana, "waiting.change_rules").tap()
    choose(ana, "hand_size", "17")
    choose(ana, "spare_card", "lowest")
    choose(ana, "scoring", "cards")
    choose(ana, "twos_finish", "true")
    choose(ana, "twos_left", "true")
    ana.get_by_role("radio", name=say(ana, "rules.match_deals.label")).check()
    ana.get_by_label(say(ana, "rules.match_deals.unit")).fill("2")
    ana.keyboard.press("Enter")
    button(ana, "rules.group.rare").tap()
    choose(ana, "exchange", "true")
    choose(ana, "bombs", "twos")
    choose(ana, "last_card", "true")
    button(ana, "common.done").tap()


def bomb_and_last_card(ana, ben, cora):
    assert_whole_hand_shows(ana, 18)
    expect(ana.locator(".bar")).to_contain_text(say(ana, "table.deal_of", deal=1, deals=2))
    unanswered(ana, (ben, cora), *FULL_HOUSES)
    move(ana, "9D")
    move(ben, "2H")
    move(cora)
    expect(ana.locator(".shortcuts.legal button")).to_contain_text([say(ana, "short.bomb")])
    move(ana, BOMB)
    expect(ben.locator(".bomb .caption")).to_contain_text(say(ben, "short.bomb"))
    assert_whole_hand_shows(ben, 16)
    move(ben)

    move(ana, "KD")
    move(ben)
    expect(cora.locator(".strip")).to_contain_text(say(cora, "turn.must_play", card="2♠"))
    expect(cora.locator(".actions .pass")).to_be_disabled()
    move(cora, "2S")
    move(ana)
    select(cora, "4S")
    why = say(cora, "refused.must_play_highest", card="A♠\ufe0e")
    expect(cora.locator(".strip")).to_contain_text(why)
    expect(cora.locator(".actions .play")).to_be_disabled()
    assert_whole_hand_shows(cora, 16)
    select(cora, "4S")
    move(cora, "AS")
    move(ana, "2D")


def exchange(ana, ben, cora):
    expect(cora.locator(".gift").first).to_contain_text(
        say(cora, "exchange.gives", from_name="Ben", to_name="Ana")
    )
    assert_whole_hand_shows(cora, 17)
    expect(ana.locator("[data-card='2H']")).to_contain_class("received")
    expect(ana.locator(".strip")).to_contain_text(say(ana, "turn.give_back"))
    assert_whole_hand_shows(ana, 19)
    assert_accessible(ana)
    ana.set_viewport_size({"width": 533, "height": 320})
    assert_whole_hand_shows(ana, 19, narrowest=27)
    ana.set_viewport_size(PHONE["viewport"])
    listen(cora)
    move(ana, "9D")
    expect(ben.locator(".gift .card")).to_have_text(["2", "9"])
    expect(ben.locator("[data-card='9D']")).to_contain_class("received")
    wait_to_hear(cora, say(cora, "card.name", rank=9, suit=say(cora, "suit.D")))


def expect_debts(page, where, *sums):
    """Each loser's arithmetic, as its figures in order."""
    patterns = [re.compile(r"^\D*" + r"\D+".join(figures.split()) + r"\D*$") for figures in sums]
    expect(page.locator(where)).to_be_visible()
    expect(page.locator(f"{where} .arithmetic")).to_have_text(patterns)
    assert_legible(page)


@pytest.mark.parametrize("locale", ["en-US", "fil-PH"])
def test_three_people_set_up_and_finish_a_match_by_house_rules(visit, site, locale):
    everyone = [named(visit(locale=locale), site.url, name) for name in ("Ana", "Ben", "Cora")]
    ana, ben, cora = everyone
    link = f"{site.url}/t/{open_table(ana, site.url, kind='private')}"
    for page in (ben, cora):
        sit_by_link(page, link)
    set_up(ana)
    expect(cora.locator(".plain-rules li")).to_have_count(9)
    button(ana, "waiting.start").tap()

    bomb_and_last_card(*everyone)
    # Cora has 15 cards and Ben 16, with a two; 10 or more are doubled, and Ana went out on a two.
    expect(ben.locator(".standings .amount")).to_have_text(["+188", "−60", "−128"])
    expect_debts(ben, ".standings", "15 2 10 2 60", "16 2 10 2 2 128")
    assert_accessible(ben)
    for page in everyone:
        page.locator(".results .next").tap()

    exchange(*everyone)
    unanswered(ana, (ben, cora), *FULL_HOUSES, BOMB, "KD")
    move(ana, "2D 2H")
    # Both have all 17 cards, which is tripled, and a two; Ana went out on two twos.
    expect(cora.locator(".results h2")).to_have_text(say(cora, "results.won_match", name="Ana"))
    expect(cora.locator(".standings .pips")).to_have_text(["+1,004", "−468", "−536"])
    expect_debts(cora, ".standings", *["17 3 4 2 408"] * 2)
    assert cora.request.get(f"{site.url}/api/me").json()["chips"] == 1000 - 468

    [match] = ana.request.get(f"{site.url}/api/me/matches").json()["matches"]
    replay = visit(f"{site.url}/m/{match['id']}/2", locale=locale)
    bens_cards = replay.locator(".open-hands .cards").first.locator(".card")
    expect(replay.locator(".gift .card")).to_have_text(["2", ""])
    expect(bens_cards).to_have_count(16)
    assert_legible(replay)
    replay.keyboard.press("ArrowRight")
    expect(replay.locator(".gift .card")).to_have_text(["2", "9"])
    expect(bens_cards).to_have_count(17)
    replay.keyboard.press("End")
    expect_debts(replay, ".open-hands", *["17 3 4 2 408"] * 2)
    assert_accessible(replay)


def test_a_card_given_back_is_reviewed_and_tried_again(visit, site):
    options = {"players": 2, "hand_size": 17, "exchange": True, "wins_needed": 2}
    _, ana, ben = seat_friends(visit, site.url, "Ana", "Ben", options=options)
    start(ana, ben)
    unanswered(ana, [ben], *FULL_HOUSES, BOMB, "KD")
    move(ana, "2D")
    for page in (ana, ben):
        page.locator(".results .next").tap()
    move(ana, "2H")
    unanswered(ana, [ben], *FULL_HOUSES, BOMB, "KD")
    move(ana, "2D")
    ana.get_by_role("link", name="Review").tap()
    expect(ana.locator(".graph")).to_be_visible(timeout=240_000)
    ana.locator(".moment", has_text=re.compile(r"Move 1\s*2")).tap()

    button(ana, "common.retry").tap()
    stage = ana.locator(".retry")
    expect(stage.locator(".strip")).to_contain_text(say(ana, "turn.give_back"))
    assert_whole_hand_shows(ana, 18)
    move(ana, "7S")
    expect(stage.locator(".judged")).to_be_visible(timeout=240_000)
    expect(stage.locator(".gift .card")).to_have_text(["2", "7"])
    assert_legible(ana)
    assert_accessible(ana)
    button(ana, "common.retry").tap()
    expect(stage.locator(".gift .card")).to_have_text(["2", ""])
    assert_whole_hand_shows(ana, 18)
