"""The strip, shortcuts, hand and buttons, given positions that the rules library has worked out."""

from collections import Counter

import msgspec
import pytest
from playwright.sync_api import expect

from pusoydos import Deal, Rules
from pusoydos.tables.messages import choice
from tests.support.browser import LANDSCAPE, PHONE, Visitors, assert_accessible
from tests.support.table_page import cards_in_hand

RULES = Rules.preset("spades-high", players=2)
HAND = "3D 4C 5H 6S 7D 7C 10D 10H 10S JC KH AS 2C"
OTHER = "3C 8C 8H 9D 9C 9S 4D 4H 2S 5D 5C 5S QD"
SHOW = """async (turn) => {
  const { assets } = JSON.parse(document.getElementById("boot").textContent);
  const { createControls } = await import(`${assets}/js/board/controls.js`);
  window.controls?.destroy();
  window.moves = [];
  window.controls = createControls({ onmove: (cards) => moves.push(cards.join(" ")) });
  const main = document.createElement("main");
  main.append(document.querySelector("h1"), controls.el);
  document.getElementById("app").replaceChildren(main);
  controls.update(turn);
}"""


def turn_after(lead=None, hand=HAND, **options):
    """Seat 0's turn: opening the deal, or answering a lead."""
    rules = RULES.replace(**options)
    deal = Deal.from_hands(rules, [hand, OTHER], leader=1 if lead else None)
    deal = deal.play(lead) if lead else deal

    def written(play):
        return [str(play), play.kind.value, str(play.top)]

    return {
        "hand": hand.split(),
        "suits": RULES.suits,
        "plays": [written(play) for play in rules.plays(hand)],
        **msgspec.to_builtins(choice(deal.view(0))),
        "to_beat": lead.split() if lead else [],
        "tricks": [[[1, *written(rules.classify(lead))]]] if lead else [],
    }


@pytest.fixture(scope="module")
def home(browser, site):
    visitors = Visitors(browser)
    page = visitors(site.url)
    expect(page.get_by_text("1,000 chips")).to_be_visible()
    yield page
    visitors.close()
    assert not visitors.faults


@pytest.fixture
def page(home):
    home.set_viewport_size(PHONE["viewport"])
    return home


def select(page, cards):
    for card in cards.split():
        page.locator(f'[data-card="{card}"]').dispatch_event("click")


def choose_from_sort(page, name):
    page.get_by_role("button", name="Sort").tap()
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).tap()
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("lead", "cards", "reason"),
    [
        (None, "", "Open with 3♦"),
        (None, "10H 10S", "Include 3♦"),
        (None, "3D 4C", "Pick 2 of one rank"),
        (None, "3D 4C 5H 6S", "Pick 5 cards"),
        (None, "3D 4C 5H 6S JC", "These five make no hand"),
        ("8C 8H", "", "Beat a pair of 8s"),
        (None, "3D 4C 5H", "Pick 3 of one rank"),
        (None, "3D 4C 5H 6S 7D 7C", "Pick 5 cards"),
        ("8C 8H", "KH AS", "Pick 2 of one rank"),
        ("8C 8H", "KH", "Pick 2 of one rank"),
        ("8C 8H", "7D 7C", "Too low"),
        ("QD", "10H 10S", "Pick 1 card"),
        ("9D 9C 9S", "10H 10S", "Pick 3 of one rank"),
        ("2S", "2C", "You can only pass"),
    ],
)
def test_the_strip_says_why_not_and_nothing_is_sent(page, lead, cards, reason):
    page.evaluate(SHOW, turn_after(lead))
    select(page, cards)
    page.keyboard.press("Enter")
    expect(page.locator(".strip")).to_contain_text(f"Your turn · {reason}")
    expect(page.locator(".play")).to_be_disabled()
    assert page.evaluate("moves") == []


@pytest.mark.parametrize(
    ("options", "lead", "cards", "reason"),
    [
        ({"fours": True}, None, "3D 4C 5H 6S", "Pick two pairs, or 4 of one rank"),
        ({"fours": True}, "8C 8H 9D 9C", "", "Beat two pair, 9s high"),
        ({"triples": False}, None, "7D 7C 7H", "Pick 5 cards"),
        ({"bombs": "twos"}, "2S", "3D 4C 5H 6S 7D", "Those five are not a bomb"),
    ],
)
def test_the_strip_words_a_refusal_under_house_rules(page, options, lead, cards, reason):
    page.evaluate(SHOW, turn_after(lead, "3D 4C 5H 6S 7D 7C 7H 7S 10D 10H", **options))
    select(page, cards)
    expect(page.locator(".strip")).to_contain_text(f"Your turn · {reason}")
    expect(page.locator(".play")).to_be_disabled()


def test_three_groups_of_five_each_keep_a_row_of_a_big_hand(page):
    groups = ["3D 4C 5H 6S 7D", "7C 10D 10H 10S 7H", "JC JD KH KD KS"]
    page.evaluate(SHOW, turn_after(hand=" ".join([*groups, "AS 2C"]), hand_size=17))
    for group in groups:
        select(page, group)
        choose_from_sort(page, "Group")
    rows = page.locator("[data-card]").evaluate_all(
        "all => Object.fromEntries(all.map((c) => [c.dataset.card, c.getBoundingClientRect().y]))"
    )
    assert [len({rows[card] for card in group.split()}) for group in groups] == [1, 1, 1]
    assert max(Counter(rows.values()).values()) <= 7


def test_the_strip_gives_the_servers_reason_even_where_todays_rules_would_not(page):
    odd = {"legal": [["7D", "7C"], []], "sizes": [1], "refusals": {"too_low": ["2C"]}}
    page.evaluate(SHOW, turn_after("QD") | odd)
    select(page, "2C")
    expect(page.locator(".strip")).to_contain_text("Too low")
    select(page, "2C 7D 7C")
    page.keyboard.press("Enter")
    assert page.evaluate("moves") == ["7D 7C"]


def test_a_shortcut_steps_through_its_plays_and_never_plays_them(page):
    page.evaluate(SHOW, turn_after("8C 8H"))
    selections = []
    for _ in range(5):
        page.get_by_role("button", name="Pair 10").tap()
        selections.append(" ".join(cards_in_hand(page, selected=True)))
    assert selections == ["10D 10H", "10D 10S", "10H 10S", "", "10D 10H"]
    assert page.evaluate("moves") == []
    page.get_by_role("button", name="Play: Pair of 10s").tap()
    assert page.evaluate("moves") == ["10D 10H"]


def test_pass_asks_only_when_a_legal_play_is_selected(page):
    page.evaluate(SHOW, turn_after("8C 8H"))
    select(page, "10H")
    page.keyboard.press("p")
    assert page.evaluate("moves") == [""]
    select(page, "10S")
    for answer, moves in [("Cancel", [""]), ("Pass", ["", ""])]:
        page.keyboard.press("p")
        assert_accessible(page)
        page.get_by_role("dialog").get_by_role("button", name=answer).tap()
        expect(page.locator("dialog")).to_have_count(0)
        assert page.evaluate("moves") == moves


def test_arrows_move_space_selects_escape_clears_and_enter_plays(page):
    page.evaluate(SHOW, turn_after("8C 8H"))
    for key in ["ArrowRight", "Space", "Escape", "ArrowDown", "Space", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="10 of spades", pressed=True)).to_be_focused()
    page.keyboard.press("Enter")
    assert page.evaluate("moves") == ["10H 10S"]


def test_a_group_stays_together_in_one_row_under_either_order(page):
    page.evaluate(SHOW, turn_after())
    select(page, "7D 7C 10D 10H 10S")
    choose_from_sort(page, "Group")
    choose_from_sort(page, "By suit")
    assert " ".join(cards_in_hand(page)) == "3D 4C JC 2C 5H KH 6S AS 7D 7C 10D 10H 10S"
    choose_from_sort(page, "By rank")
    assert " ".join(cards_in_hand(page)) == "3D 4C 5H 6S JC KH AS 2C 7D 7C 10D 10H 10S"
    assert len({card.bounding_box()["y"] for card in page.locator(".grouped").all()}) == 1
    choose_from_sort(page, "Break up my groups")
    assert " ".join(cards_in_hand(page)) == HAND


def test_cards_do_not_move_under_a_finger(page):
    page.evaluate(SHOW, turn_after())
    king = page.locator('[data-card="KH"]')
    king.hover()
    before = king.bounding_box()
    page.mouse.down()
    page.evaluate("turn => controls.update(turn)", turn_after("QD", HAND.removeprefix("3D 4C ")))
    assert king.bounding_box() == before
    page.mouse.up()
    expect(page.locator("[data-card]")).to_have_count(11)
    assert cards_in_hand(page, selected=True) == ["KH"]


def test_on_a_short_screen_the_shortcuts_are_in_the_sort_menu(page):
    page.set_viewport_size(LANDSCAPE["viewport"])
    page.evaluate(SHOW, turn_after("QD"))
    expect(page.locator(".shortcuts")).to_be_hidden()
    page.get_by_role("button", name="Sort").tap()
    king = page.get_by_role("dialog").get_by_role("button", name="king of hearts")
    expect(king).to_be_visible()
    assert_accessible(page)
    king.tap()
    assert cards_in_hand(page, selected=True) == ["KH"]
