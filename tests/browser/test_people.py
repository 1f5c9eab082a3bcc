"""People coming and going: the queue, onlookers, and the host's say over seats."""

import re
import time

from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_fits_every_phone,
    assert_legible,
    wait_for_notice,
)
from tests.support.friends import (
    button,
    chips_of,
    figure,
    from_menu,
    keep_playing,
    play_together,
    say,
    seat_friends,
    signed,
    start,
)
from tests.support.table_page import cards_in_hand, listen, named, next_step, wait_to_hear

ONE_DEAL = {"wins_needed": 1}
LONG_NAME = "Ma. Concepción Wowwy"


def watch(visit, url, code, name, **options):
    page = named(visit(**options), url, name)
    page.goto(f"{url}/t/{code}")
    return page


def queue_up(page):
    button(page, "queue.join").click()
    expect(button(page, "queue.leave")).to_be_visible()


def test_six_people_rotate_through_four_seats_over_three_matches(site, visit):
    code, *first_four = seat_friends(
        visit, site.url, "Ana", "Ben", "Cora", "Dan", options=ONE_DEAL, stake=5
    )
    ana, ben, cora, dan = first_four
    eva, fe = (watch(visit, site.url, code, name) for name in ("Eva", "Fe"))
    pages = {"Ana": ana, "Ben": ben, "Cora": cora, "Dan": dan, "Eva": eva, "Fe": fe}
    shown = dict.fromkeys(pages, 0)
    played = dict.fromkeys(pages, 0)

    def table():
        return fe.request.get(f"{site.url}/api/tables/{code}").json()

    def seated():
        return [seat["name"] for seat in table()["seats"] if not seat["left"]]

    def finish_match():
        names = seated()
        play_together([pages[name] for name in names])
        for name in names:
            shown[name] += figure(pages[name].locator(".standings .own .amount"))
            played[name] += 1

    def rematch():
        for seat in table()["seats"]:
            if not seat["replaced_by"]:
                button(pages[seat["name"]], "results.rematch").click()
        expect(fe.locator(".table")).to_have_attribute("data-phase", "playing")
        for name in seated():
            expect(pages[name].locator(".hand [data-card]")).to_have_count(13)
            expect(pages[name].locator(".results")).to_be_hidden()

    queue_up(eva)
    queue_up(fe)
    expect(fe.get_by_text("You are number 2 in the queue.")).to_be_visible()
    expect(ana.locator(".bystanders ol bdi")).to_have_text(["Eva", "Fe"])
    ana.get_by_role("switch", name="The loser of each match").check()
    expect(fe.get_by_text("gives their seat to whoever is waiting").first).to_be_visible()
    start(*first_four)

    # First match: Dan leaves in the middle of the deal, and still pays or is paid for it.
    play_together(first_four, moves=5)
    from_menu(dan, "menu.leave")
    expect(dan.get_by_role("dialog")).to_contain_text("counts for your chips, at 5 chips a stake")
    button(dan, "results.leave").click()
    expect(dan.locator(".chips-news")).to_contain_text("A bot is finishing the deal that you left")
    expect(eva.get_by_text("You play from the next deal.").first).to_be_visible()
    finish_match()
    shown["Dan"], played["Dan"] = table()["seats"][3]["paid"], 1
    expect(dan.locator(".chips-news")).to_contain_text(f": {signed(shown['Dan'])}.")
    expect(dan.locator(".chips")).to_have_text(f"{1000 + shown['Dan']:,} chips")
    expect(ben.locator(".outlook")).to_contain_text("Eva takes Dan’s seat next.")
    rematch()
    assert "Eva" in seated()
    dan.goto(f"{site.url}/t/{code}")
    queue_up(dan)

    # Second match: a player's phone dies, and they come back in another browser, as a new guest.
    host = pages[seated()[table()["table"]["host"]]]
    name = next(n for n in ("Ben", "Cora", "Ana") if n in seated() and pages[n] is not host)
    hand = cards_in_hand(pages[name])
    pages[name].goto("about:blank")
    pages["old"], shown["old"], played["old"] = pages[name], shown[name], played[name]
    pages[name], shown[name], played[name] = watch(visit, site.url, code, name), 0, 0
    queue_up(pages[name])
    from_menu(host, "menu.people")
    host.get_by_role("group", name=name).get_by_role("button", name="Hand over").click()
    host.get_by_role("button", name=f"{name} (2)").click()
    host.keyboard.press("Escape")
    expect(pages[name].locator(".hand [data-card]")).to_have_count(13)
    assert cards_in_hand(pages[name]) == hand
    finish_match()

    # Third match: the loser has made way.
    state = table()
    loser = next(seat for seat in state["seats"] if seat["replaced_by"])
    assert loser["paid"] == min(seat["paid"] for seat in state["seats"])
    assert loser["replaced_by"] == state["waiting"][0]
    listen(pages[loser["name"]])
    rematch()
    wait_to_hear(pages[loser["name"]], "You lost the match, so your seat went to the next")
    assert table()["waiting"][-1] == loser["name"]
    finish_match()

    assert sum(shown.values()) == 0
    for name, page in pages.items():
        assert chips_of(page, site.url) == 1000 + shown[name], name
        assert page.request.get(f"{site.url}/api/me/stats").json()["deals"] == played[name] > 0


def test_an_onlooker_reacts_queues_and_takes_a_bots_seat_at_the_next_deal(site, visit):
    code, host = seat_friends(visit, site.url, "Ana", options={"players": 2, "wins_needed": 2})
    listen(host)
    miron = watch(visit, site.url, code, LONG_NAME, locale="fil-PH")
    wait_to_hear(host, f"{LONG_NAME} has opened the link.")
    expect(host.locator(".bystanders bdi")).to_have_text(LONG_NAME)
    start(host)
    expect(button(miron, "queue.join")).to_be_visible()
    assert_fits_every_phone(miron)
    button(miron, "table.react").tap()
    button(miron, "reaction.galing").tap()
    wait_for_notice(host, f"{LONG_NAME}: Galing!")

    queue_up(miron)
    wait_to_hear(host, "is waiting for a seat.")
    expect(miron.locator(".bubble")).to_have_count(0)
    assert_fits_every_phone(miron)
    assert_accessible(miron)
    button(miron, "queue.leave").tap()
    queue_up(miron)
    miron.goto(site.url)
    miron.get_by_role("link", name="Nakapila ka").tap()

    button(host, "people.count", watching=1, waiting=1).tap()
    expect(host.get_by_role("dialog")).to_contain_text(f"Next: {LONG_NAME}")
    assert_fits_every_phone(host)
    assert_accessible(host)
    host.go_back()
    play_together([host])
    expect(host.locator(".outlook")).to_contain_text(f"{LONG_NAME} takes")
    expect(miron.locator(".results")).to_be_visible()
    assert_fits_every_phone(miron)
    wins = miron.request.get(f"{site.url}/api/tables/{code}").json()["wins"]
    button(host, "results.next").tap()
    expect(miron.locator(".hand [data-card]")).to_have_count(13)
    expect(miron.locator(".bar .pips .won")).to_have_count(wins[1])

    play_together([host, miron])
    miron.goto(f"{site.url}/history")
    miron.locator(".entries a").tap()
    expect(miron.locator(".scoreboard small")).to_have_text(["Bigay 1", "Bigay 2"])
    figures = [row.locator(".net").count() for row in miron.locator(".entries a").all()]
    assert figures == [0, 1]
    assert_fits_every_phone(miron)
    assert_accessible(miron)


def test_the_host_pauses_and_an_untimed_table_waits_until_they_let_a_bot_cover(site, visit):
    _, host, friend = seat_friends(visit, site.url, "Ana", LONG_NAME, options={"players": 2})
    start(host, friend)
    if host.locator(".strip.mine").count():
        play_together([host], moves=1)
    next_step(friend)
    from_menu(host, "menu.pause")
    expect(friend.locator(".strip")).to_have_text("The host has paused the game.")
    host.clock.set_fixed_time(time.time())  # After 45 seconds, a bot could cover for the friend.
    assert_fits_every_phone(host)
    assert_accessible(host)
    listen(friend)
    button(host, "table.resume").tap()
    wait_to_hear(friend, "Your turn")

    from_menu(host, "menu.people")
    button(host, "table.cover").tap()
    wait_for_notice(host, re.compile("is here. A bot can cover once"))
    host.keyboard.press("Escape")
    friend.close()
    expect(host.locator(".strip")).to_have_text(f"Waiting for {LONG_NAME} to come back")
    assert_fits_every_phone(host)
    button(host, "table.cover").tap()
    expect(host.locator(".seat .tag")).to_have_text("Bot covers")
    next_step(host)

    from_menu(host, "menu.people")
    button(host, "waiting.free.label", name=LONG_NAME).tap()
    button(host, "waiting.free.yes").tap()
    expect(host.locator(".seat .tag")).to_have_text("Left")


def test_a_seat_goes_only_to_someone_who_is_there_and_its_last_win_does_not(site, visit):
    options = {"players": 2, "wins_needed": 1}
    code, host, friend = seat_friends(visit, site.url, "Ana", "Ben", options=options, stake=20)
    gone = watch(visit, site.url, code, "Cora")
    queue_up(gone)
    expect(button(host, "people.hand_over")).to_be_visible()
    gone.close()
    expect(host.locator(".bystanders ol .tag")).to_have_text("Offline")
    expect(button(host, "people.hand_over")).to_have_count(0)

    taker = watch(visit, site.url, code, "Dan")
    queue_up(taker)
    start(host, friend)
    keep_playing(host, passing=True)
    play_together([friend])
    from_menu(host, "menu.people")
    button(host, "people.hand_over").tap()
    expect(host.get_by_role("dialog").last.locator("button bdi")).to_have_text(["Dan"])
    host.get_by_role("button", name="Dan").tap()
    expect(taker.locator(".results h2")).to_have_text("The player before Dan wins the match")
    expect(taker.locator(".own .amount")).to_have_text("0")
    expect(taker.locator(".own .sum")).to_contain_text("Just sat down")
    assert_legible(taker)


def test_someone_who_waits_alone_is_offered_a_running_quick_table(server, visit):
    first = visit(server.url)
    expect(first.get_by_text("1,000 chips")).to_be_visible()
    expect(first.locator(".playing")).to_be_hidden()
    button(first, "home.play").tap()
    button(first, "quick.start").tap()
    next_step(first)

    second = visit(server.url, locale="fil-PH")
    button(second, "home.play").tap()
    expect(button(second, "quick.join_running")).to_be_visible()
    expect(second.locator(".playing")).to_have_text("May 2 naglalaro ngayon")
    assert_fits_every_phone(second)
    assert_accessible(second)
    third = visit(server.url)
    expect(third.locator(".playing")).to_have_text("2 people are playing now")
    assert_fits_every_phone(third)

    button(second, "quick.join_running").tap()
    expect(second).to_have_url(first.url)
    expect(second.get_by_text(say(second, "queue.next_deal")).first).to_be_visible()
    keep_playing(first)
    listen(second)
    first.locator(".results .next").tap()
    wait_to_hear(second, "May upuan ka na. Tara! Gagalaw ang chips")
    expect(second.locator(".hand [data-card]")).to_have_count(13)
    assert chips_of(second, server.url) == 1000
