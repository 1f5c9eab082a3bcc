"""No chip moves unannounced: what each screen says beforehand and afterwards."""

from playwright.sync_api import expect

from pusoydos import record
from tests.support.browser import assert_accessible, assert_fits_every_phone, wait_for_notice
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
from tests.support.table_page import listen, open_table, wait_to_hear

TWO = {"players": 2}
# As the server marks a seat that missed its deal. Really missing one takes a 30-second turn.
ON_THE_HOUSE = """WebSocket = class extends WebSocket {
  constructor(url) {
    super(url); // With no subprotocol, every state comes whole.
  }
};
const parse = JSON.parse;
JSON.parse = (text) => {
  const value = parse(text);
  if (value?.type === "state" && value.deal) {
    Object.assign(value.seats[value.seat], { on_house: true, staked: false, paid: 0, chips: 0 });
  }
  return value;
};"""


def lose_to(loser, *winners):
    keep_playing(loser, passing=True)
    play_together(winners)
    expect(loser.locator(".results")).to_be_visible()


def test_a_friend_who_closed_the_tab_is_not_staked_at_a_raised_stake(site, visit):
    options = TWO | {"wins_needed": 1}
    code, host, friend = seat_friends(visit, site.url, "Ana", "Ben", options=options, stake=1)
    start(host, friend)
    expect(host.get_by_role("img", name="a stake is 1 chip")).to_have_text("1")
    lose_to(friend, host)
    friend.goto("about:blank")
    expect(host.locator(".standings .tag.away")).to_have_text("Offline")
    button(host, "results.change").tap()
    host.get_by_label("Stake").select_option("100 chips")
    expect(host.locator(".chips-note")).to_contain_text("100")
    listen(host)
    start(host)
    wait_to_hear(host, "This deal is just a tally")
    expect(host.get_by_role("img", name="doesn’t move your chips")).to_have_text("0")

    # Coming back and passing every turn hands nobody any chips.
    friend.goto(f"{site.url}/t/{code}")
    lose_to(friend, host)
    expect(host.locator(".scoring")).to_contain_text("no chips moved")
    expect(host.locator(".outlook")).to_contain_text("The next deal is for chips: a stake is 100")
    assert [chips_of(page, site.url) for page in (host, friend)] == [1001, 999]

    host.goto(f"{site.url}/history")
    expect(host.locator(".entries .figure")).to_have_text(["+1score", "+1chips"])
    host.locator(".entries a").first.tap()
    with host.expect_download() as download:
        host.get_by_role("link", name="Download the record").tap()
    assert record.load(download.value.path()).stake is None


def test_the_question_before_leaving_follows_the_deal_and_home_says_what_was_paid(site, visit):
    options = TWO | {"wins_needed": 3}
    _, host, friend = seat_friends(visit, site.url, "Ana", "Ben", options=options, stake=50)
    start(host, friend)
    lose_to(friend, host)
    button(friend, "results.next").tap()
    from_menu(friend, "menu.leave")
    expect(friend.get_by_role("dialog")).to_contain_text("Leaving now costs no chips")
    button(host, "results.next").tap()
    expect(friend.get_by_role("dialog")).to_contain_text("your chips, at 50 chips a stake")
    button(friend, "results.leave").tap()

    expect(friend.locator(".chips-news")).to_contain_text("A bot is finishing the deal")
    expect(friend.locator(".chips")).to_have_text("950 chips")
    play_together([host])
    paid = -figure(host.locator(".own .amount"))
    wait_for_notice(friend, f"Chips from your last deal: {signed(paid)}.")
    expect(friend.locator(".chips")).to_have_text(f"{950 + paid:,} chips")
    expect(friend.locator(".recent a").first).to_contain_text("Left")
    assert figure(friend.locator(".recent b")) == paid - 50
    assert_fits_every_phone(friend)
    assert_accessible(friend)


def test_a_leaver_is_not_credited_with_the_bots_win_and_a_top_up_is_explained(site, visit):
    options = TWO | {"wins_needed": 2, "scoring": "cards"}
    code, host, friend = seat_friends(visit, site.url, "Ana", "Ben", options=options, stake=100)
    start(host, friend)
    lose_to(friend, host)
    lost = figure(friend.locator(".own .amount"))
    low = f"{1000 + lost:,}".replace("-", "−")
    expect(friend.locator(".outlook")).to_have_text(
        f"Your chips fell to {low}, so we topped them up to 1,000."
    )
    assert_fits_every_phone(friend)
    from_menu(friend, "menu.leave")
    button(friend, "results.leave").tap()
    expect(friend.locator(".chips-news")).to_contain_text("topped them up to 1,000")

    expect(host.locator(".outlook")).to_contain_text("The next deal is just a tally")
    for _ in range(2):
        button(host, "results.next").tap()
        expect(host.locator(".results")).to_be_hidden()
        lose_to(host)
    expect(host.locator(".own .sum")).to_have_text(f"Match chips {-lost:+,}")
    assert_fits_every_phone(host)
    bot = host.request.get(f"{site.url}/api/tables/{code}").json()["seats"][1]["name"]

    friend.goto(f"{site.url}/history")
    row = friend.locator(".entries a")
    expect(row).to_contain_text(f"You left{bot}, a bot, won")
    assert figure(row.locator(".net")) == lost
    assert_fits_every_phone(friend)
    row.tap()
    expect(friend.locator(".victor bdi")).to_have_text(bot)
    assert figure(friend.get_by_role("row", name="You").locator(".net")) == lost
    assert_accessible(friend)


def test_a_deal_on_the_house_is_said_beforehand_and_counts_for_nothing(site, visit):
    page = visit(locale="fil-PH")
    page.add_init_script(ON_THE_HOUSE)
    open_table(page, site.url, kind="quick", preset="diamonds-high", stake=100)
    button(page, "quick.start").tap()
    expect(page.locator(".covered")).to_have_text(say(page, "table.on_house"))
    expect(page.locator(".covered button")).to_have_count(0)
    expect(page.get_by_role("img", name=say(page, "chips.not_yours"))).to_be_visible()
    assert_fits_every_phone(page)
    play_together([page])
    expect(page.locator(".own .amount")).to_have_text("0")
    expect(page.locator(".own .sum")).to_have_text(say(page, "results.on_house"))
    expect(page.locator(".outlook")).to_contain_text("100 chips ang isang taya")
    button(page, "menu.title").tap()
    expect(page.get_by_role("row", name="Ikaw").locator("td").last).to_have_text("0")
    assert_fits_every_phone(page)


def test_a_review_does_not_judge_the_timers_moves_or_a_covering_bots(site, visit):
    options = TWO | {"wins_needed": 1}
    code, page = seat_friends(visit, site.url, "Ana", options=options, turn_seconds=2)
    page.locator(".waiting-actions button").click()  # The cards may be gone before they are seen.
    page.get_by_role("link", name="Review").tap()
    expect(page.locator(".note")).to_have_text("You never had a choice in this deal.")
    match = page.request.get(f"{site.url}/api/tables/{code}").json()["match"]
    deal = page.request.get(f"{site.url}/api/matches/{match}/deals/1").json()
    movers = [move[0] for trick in deal["tricks"] for move in trick]
    own = [index for index, seat in enumerate(movers) if seat == 0]
    for index, words, caption in (
        (own[0], "Time ran out here", "(time ran out)"),
        (own[2], "A bot made this move for you", "(a bot covered)"),
    ):
        page.get_by_role("slider").fill(str(index + 1))
        expect(page.locator(".replay-status")).to_contain_text(caption)
        button(page, "replay.step.previous").tap()
        expect(page.locator(".note")).to_contain_text(words)
    assert_fits_every_phone(page)
