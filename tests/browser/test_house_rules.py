"""The editor of house rules: conflicts, saved sets, their links, and Practice."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_legible
from tests.support.friends import also_on, button, choose, play_together, say, sit_by_link
from tests.support.table_page import named, open_table


def rules_at(page, site):
    code = page.url.partition("/t/")[2][:6]
    return page.request.get(f"{site.url}/api/tables/{code}").json()["table"]["rules"]


def test_a_choice_that_conflicts_says_so_first_and_everyone_sees_the_differences(visit, site):
    ana, ben = (named(visit(), site.url, name) for name in ("Ana", "Ben"))
    sit_by_link(ben, f"{site.url}/t/{open_table(ana, site.url, kind='private')}")
    button(ana, "waiting.change_rules").tap()
    expect(ana.locator("[data-option=bombs]")).to_be_hidden()
    expect(ana.locator("[data-option=spare_card]")).to_be_hidden()
    expect(ana.get_by_role("radio", name="17 cards")).to_have_accessible_description(
        "One deck has too few cards for four hands of 17. "
        "So choosing “17 cards” also changes “Players” to “3”."
    )
    choose(ana, "hand_size", "17")
    expect(ana.locator("[data-option=spare_card]")).to_be_visible()
    ana.get_by_role("radio", name="By deals").check()
    ana.get_by_label("Deals to play").fill("41")
    ana.keyboard.press("Enter")
    ana.get_by_label("Deals to play").fill("7")
    ana.keyboard.press("Enter")

    expect(ben.locator(".except")).to_have_text("Spades high, except:")
    expect(ben.locator(".plain-rules li")).to_have_text(
        [
            "Everyone is dealt 17 cards.",
            "The match is 7 deals, and the highest total of stakes wins.",
        ]
    )
    expect(ana.locator("[data-option=wins_needed]")).to_contain_class("changed")
    expect(ben.locator(".terms")).to_contain_text("7 deals")
    assert rules_at(ben, site)["players"] == 3

    ana.get_by_role("radio", name="Big Two").check()
    expect(ben.locator(".except")).to_have_text("Big Two, except:")
    expect(ana.get_by_role("radio", name="Big Two")).to_be_checked()
    assert "hand_size" not in rules_at(ben, site)


def test_seventeen_cards_cannot_be_chosen_while_four_people_sit(visit, site):
    host = visit()
    code = open_table(host, site.url, kind="private")
    for _ in range(3):
        guest = named(visit(), site.url, "Guest")
        assert guest.request.post(f"{site.url}/api/tables/{code}/seats", data={}).ok
    button(host, "waiting.change_rules").tap()
    seventeen = host.get_by_role("radio", name="17 cards")
    expect(seventeen).to_be_disabled()
    expect(seventeen).to_have_accessible_description(re.compile("^4 people are seated"))


@pytest.mark.parametrize("locale", ["en-US", "fil-PH"])
def test_rules_are_named_in_practice_and_reach_a_friend_by_their_link(visit, site, locale):
    name = "<b>Lola’s</b> & co"
    ana = visit(site.url, locale=locale)
    button(ana, "home.practice").tap()
    button(ana, "results.change").tap()
    choose(ana, "hand_size", "17")
    button(ana, "rules.group.rare").tap()
    choose(ana, "bombs", "any")
    ana.locator("#rules-name").fill(f"  {name} ")
    button(ana, "common.save").tap()
    expect(button(ana, "house.forget")).to_be_visible()
    assert_accessible(ana)
    link = ana.locator(".link-text").inner_text()
    button(ana, "common.done").tap()
    expect(ana.get_by_role("radio", name=name)).to_be_checked()

    ben = visit(link, locale=locale)
    expect(ben.get_by_role("heading", level=1)).to_have_text(name)
    expect(ben.locator(".plain-rules li")).to_have_text(
        [say(ben, "rules.hand_size.17.text"), say(ben, "rules.bombs.any.text")]
    )
    assert_accessible(ben)
    assert_legible(ben)
    button(ben, "common.save").tap()
    expect(button(ben, "house.forget")).to_be_visible()
    ben.goto(site.url)
    button(ben, "home.practice").tap()
    ben.get_by_role("radio", name=name).check()
    button(ben, "home.start").tap()
    expect(ben.locator("button[data-card]")).to_have_count(17)
    button(ben, "menu.title").tap()
    button(ben, "menu.rules").tap()
    expect(ben.get_by_role("dialog")).to_contain_text(say(ben, "rules.bombs.any.text"))


def test_a_saved_set_is_corrected_under_its_name_and_deleted(visit, site):
    page = visit(f"{site.url}/house-rules?name=Ours&exchange=true")
    button(page, "common.save").tap()
    expect(button(page, "house.forget")).to_be_visible()
    page.goto(f"{site.url}/house-rules?name=OURS&fours=true")
    button(page, "house.replace").tap()
    expect(button(page, "house.forget")).to_be_visible()
    saved = "JSON.parse(localStorage['rule-sets'])"
    assert [kept["options"] for kept in page.evaluate(saved)] == [{"fours": True, "players": 4}]
    button(page, "house.forget").tap()
    expect(button(page, "house.forget")).to_be_hidden()
    assert page.evaluate(saved) == []


def test_saved_sets_reach_a_second_device_and_neither_loses_the_others(visit, site):
    def saving(page, key):
        with page.expect_response("**/api/me/preferences"):
            button(page, key).tap()

    def offered(page):
        page.goto(site.url)
        expect(page.locator(".guest bdi")).to_be_visible()  # The sets come with the guest.
        button(page, "home.practice").tap()
        return page.get_by_role("dialog").locator("bdi")

    phone = named(visit(), site.url, "Ana")
    tablet = also_on(visit(), phone, site)
    # The tablet has its page open before the phone saves anything.
    tablet.goto(f"{site.url}/house-rules?name=Lolo&fours=true")
    expect(button(tablet, "common.save")).to_be_visible()
    phone.goto(f"{site.url}/house-rules?name=Lola&hand_size=17&players=2")
    saving(phone, "common.save")
    saving(tablet, "common.save")
    expect(offered(phone)).to_have_text(["Lola", "Lolo"])

    saving(tablet, "house.forget")
    expect(offered(phone)).to_have_text(["Lola"])
    expect(offered(tablet)).to_have_text(["Lola"])
    tablet.get_by_role("radio", name="Lola").check()
    button(tablet, "home.start").tap()
    expect(tablet.locator("button[data-card]")).to_have_count(17)


def test_practice_as_release_0_1_remembered_it_still_opens_beside_damaged_sets(visit, site):
    page = visit()
    kept = {
        "practice": {"bots": "easy", "players": 2, "preset": "big-two"},
        "rule-sets": [None, 7, {"name": "No rules"}],
    }
    for key, value in kept.items():
        page.add_init_script(f"localStorage['{key}'] ??= {json.dumps(json.dumps(value))}")
    page.goto(site.url)
    button(page, "home.practice").tap()
    for name in ("Easy", "2", "Big Two"):
        expect(page.get_by_role("radio", name=name, exact=True)).to_be_checked()
    expect(page.get_by_role("radio")).to_have_count(4 + 3 + 4)


def test_practice_breaks_no_level_across_lines_and_fits_the_longest_name(visit, site):
    page = visit(f"{site.url}/house-rules?name={'W' * 30}&fours=true")
    button(page, "common.save").tap()
    expect(button(page, "house.forget")).to_be_visible()
    button(page, "home.practice").tap()
    lines = """(el) => {
      const range = new Range();
      range.selectNodeContents(el);
      return range.getClientRects().length;
    }"""
    assert page.locator("[value=medium]:checked + span").evaluate(lines) == 1
    assert page.locator(".practice-choices bdi").evaluate(lines) > 1
    assert_legible(page)


def test_counter_clockwise_draws_the_seats_the_other_way_round_at_once(visit, site):
    page = visit()
    open_table(page, site.url)
    seats = page.locator(".seat")

    def expect_sides(*sides):
        expect(seats.first).to_have_attribute("data-side", sides[0])
        drawn = seats.evaluate_all("all => all.map((seat) => [seat.offsetLeft, seat.dataset.side])")
        assert [side for _, side in drawn] == list(sides)
        assert [side for _, side in sorted(drawn)] == ["left", "top", "right"]

    expect_sides("left", "top", "right")
    button(page, "menu.title").tap()
    button(page, "settings.title").tap()
    page.get_by_role("switch", name="counter-clockwise").check()
    expect_sides("right", "top", "left")


def test_the_bar_counts_the_largest_loss_towards_its_limit(visit, site):
    page = visit()
    options = {"players": 2, "scoring": "winner", "match_loss": 5}
    open_table(page, site.url, bots="easy", options=options)
    expect(page.locator(".bar .goal")).to_have_text("Loss 0 of 5")
    play_together([page])
    expect(page.locator(".bar .goal")).to_have_text("Loss 1 of 5")
    expect(page.locator(".standings .pips")).to_have_text(["+1", "−1"])
