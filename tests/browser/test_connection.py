"""A table over a bad network."""

import json

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, until, wait_until_drawn
from tests.support.steady import IMPATIENT
from tests.support.table_page import (
    cards_in_hand,
    listen,
    move_by_mouse,
    next_step,
    open_table,
    wait_to_hear,
)

KEEP_SOCKET = """WebSocket = class extends WebSocket {
  constructor(...address) {
    super(...address);
    window.socket = this;
  }
}"""
# All in one task, so that the page has not yet been told of the closing.
WAKE_AND_MOVE = """(step) => {
  socket.close();
  document.dispatchEvent(new Event("visibilitychange"));
  if (step === "play") document.querySelector(".shortcuts button").click();
  document.querySelector(`.actions .${step}`).click();
}"""


class Network:
    """Stands between a page and the server, and can lose what either of them sends."""

    def __init__(self, page):
        self.upstream = self.downstream = True
        self.sockets = []
        self.moves = []
        page.route_web_socket("**/socket", self._relay)

    def _relay(self, browser):
        server = browser.connect_to_server()
        self.sockets.append(browser)
        self.upstream = self.downstream = True

        def send_up(text):
            if json.loads(text)["type"] == "move":
                self.moves.append(text)
            if self.upstream:
                server.send(text)

        browser.on_message(send_up)
        server.on_message(lambda text: self.downstream and browser.send(text))


def own_moves(page, site, code):
    state = page.request.get(f"{site.url}/api/tables/{code}").json()
    seat = next(index for index, seat in enumerate(state["seats"]) if not seat["bot"])
    return [move for trick in state["tricks"] for move in trick if move[0] == seat]


def wait_for_own_moves(page, site, code, count):
    until(page, lambda: len(own_moves(page, site, code)) == count, f"{count} moves of the player's")


def test_a_move_lost_on_its_way_is_sent_again_and_one_that_arrived_is_not(site, visit):
    page = visit()
    network = Network(page)
    code = open_table(page, site.url, bots="random")
    next_step(page)
    listen(page)

    for lost, sent, made in [("upstream", 2, 1), ("downstream", 3, 2)]:
        step = next_step(page)
        setattr(network, lost, False)
        move_by_mouse(page, step)
        expect(page.locator(".strip")).to_have_text("Sending…")
        page.keyboard.press("p")
        if lost == "downstream":
            wait_for_own_moves(page, site, code, made)
        network.sockets[-1].close()
        next_step(page)
        assert (len(network.moves), len(own_moves(page, site, code))) == (sent, made)
    assert "Too late" not in page.evaluate("heard")


def test_a_move_that_loses_the_race_is_reported(site, visit):
    page = visit()
    network = Network(page)
    code = open_table(page, site.url, bots="random")
    assert next_step(page) == "play"
    other_tab = page.context.new_page()
    other_tab.goto(f"{site.url}/t/{code}")
    next_step(other_tab)

    listen(page)
    network.upstream = False
    move_by_mouse(page, "play")
    move_by_mouse(other_tab, "pass")

    wait_to_hear(page, "Too late")


def test_a_take_back_that_a_bot_outruns_still_takes_back_one_move(site, visit):
    page = visit()
    network = Network(page)
    code = open_table(page, site.url, bots="random")
    take_back = page.get_by_role("button", name="Take back my move")
    move_by_mouse(page, next_step(page))
    step = next_step(page)
    expect(take_back).to_be_enabled()
    hand, moves = cards_in_hand(page), own_moves(page, site, code)

    network.downstream = False
    move_by_mouse(page, step)
    wait_for_own_moves(page, site, code, 2)
    take_back.tap()
    network.sockets[-1].close()

    wait_for_own_moves(page, site, code, 1)
    expect(page.locator("[data-card]")).to_have_count(len(hand))
    assert (cards_in_hand(page), own_moves(page, site, code)) == (hand, moves)


def test_a_move_is_sent_after_a_socket_that_died_while_the_tab_slept(site, visit):
    page = visit()
    page.add_init_script(KEEP_SOCKET)
    code = open_table(page, site.url, bots="random")
    page.evaluate(WAKE_AND_MOVE, next_step(page))
    next_step(page)
    assert len(own_moves(page, site, code)) == 1


def test_a_silent_socket_is_replaced_and_sooner_when_the_tab_returns(site, visit):
    page = visit()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.add_init_script(IMPATIENT)
    network = Network(page)
    open_table(page, site.url)
    for wake, seconds in [("", 13), ("document.dispatchEvent(new Event('visibilitychange'))", 5)]:
        next_step(page)
        expect(page.locator(".reconnecting")).to_be_hidden()
        network.downstream = False
        sockets = len(network.sockets)
        page.evaluate(wake)
        page.clock.run_for(seconds * 1000)
        until(page, lambda before=sockets: len(network.sockets) > before, "another socket")
        expect(page.locator(".reconnecting")).to_be_hidden()


def test_the_table_stays_in_view_through_a_restart_and_a_move_made_meanwhile_counts(server, visit):
    page = visit()
    code = open_table(page, server.url, bots="random")
    step = next_step(page)
    hand = cards_in_hand(page)
    wait_until_drawn(page)

    server.kill()
    expect(page.locator(".reconnecting")).to_have_text("Reconnecting…")
    expect(page.locator(".reconnecting")).to_be_visible()
    assert cards_in_hand(page) == hand
    assert_accessible(page)
    move_by_mouse(page, step)
    server.start()
    page.evaluate("dispatchEvent(new Event('online'))")

    next_step(page)
    expect(page.locator(".reconnecting")).to_be_hidden()
    assert len(own_moves(page, server, code)) == 1


def test_a_table_that_is_gone_says_so(site, visit):
    page = visit(f"{site.url}/t/ZZZZZZ")
    expect(page.get_by_role("heading")).to_have_text("There is no table with that code.")
    assert_accessible(page)
    code = open_table(page, site.url)
    next_step(page)
    page.request.delete(f"{site.url}/api/tables/{code}/seats")
    expect(page.get_by_role("heading")).to_have_text("This table has closed.")
    page.get_by_role("link", name="Home").tap()
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
