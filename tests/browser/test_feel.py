"""Faces, moments, sound and gestures, with the motion that other tests ask to be spared."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_legible
from tests.support.friends import button, seat_friends, start
from tests.support.site import ServerProcess
from tests.support.table_page import CENTRE, cards_in_hand

# Notes each moment as it is put on the page, since it may be gone before it could be looked at.
WITNESS = """
window.seen = [];
new MutationObserver((changes) => {
  for (const el of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (!el.matches?.(".dealer, .stamp, .call, .dusk, .shell, .coin")) continue;
    const what = el.textContent || el.className;
    if (what !== seen.at(-1) || el.matches(".stamp")) seen.push(what);
  }
}).observe(document, { childList: true, subtree: true });
window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
};
WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.socket = this; }
  // A busy server must not pass for a lost one, since moves that were missed have no moments.
  send(data) {
    if (!data.includes('"ping"')) return super.send(data);
    queueMicrotask(() => this.onmessage?.({ data: '{"type": "pong"}' }));
  }
};
"""
MOVE = """(cards) => {
  for (const card of cards) document.querySelector(`[data-card='${card}']`).click();
  document.querySelector(cards.length ? ".actions .play" : ".actions .pass").click();
}"""
PAYMENTS = """async (amounts) => {
  const { assets } = JSON.parse(document.getElementById("boot").textContent);
  return (await import(`${assets}/js/table/ending.js`)).payments(amounts);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    database = tmp_path_factory.mktemp("stacked") / "site.db"
    with ServerProcess(database, "--no-rate-limits", module="tests.support.stacked_deck") as server:
        yield server


def three_friends(visit, site):
    """Ana holds the first of the stacked hands, and only her page moves."""
    motions = iter(["no-preference", "reduce", "reduce"])

    def watched():
        page = visit(reduced_motion=next(motions))
        page.add_init_script(WITNESS)
        return page

    rules = {"players": 3, "hand_size": 17, "spare_card": "lowest", "bombs": "twos"}
    options = rules | {"wins_needed": 1, "scoring": "cards"}
    return seat_friends(watched, site.url, "Ana", "Ben", "Cora", options=options, stake=10)[1:]


def move(page, cards=""):
    expect(page.locator(".strip.mine")).to_be_visible()
    page.evaluate(MOVE, cards.split())
    expect(page.locator(".strip")).not_to_contain_text("Sending")


def trace(page, *places):
    """A finger lands on the first of these, passes through the others, and lifts."""
    devtools = page.context.new_cdp_session(page)
    for index, place in enumerate(places):
        x, y = page.evaluate(CENTRE, place if place[0] == "." else f"[data-card='{place}']")
        kind = "touchMove" if index else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".hand.touched, .carried")).to_have_count(0)
    return " ".join(cards_in_hand(page, selected=True))


def settle(page):
    expect(page.locator(".hand.slides")).to_be_visible()
    expect(page.locator(".moments-layer").first).to_be_attached()
    page.wait_for_function("() => !document.getAnimations().length")


def test_a_face_is_chosen_in_a_tap_and_cards_are_slid_over_and_dragged(site, visit):
    ana, ben, cora = three_friends(visit, site)
    button(ben, "name.title").tap()
    for name in ("Hijab and glasses", "Deep brown", "Purple"):
        ben.get_by_role("radio", name=name).check()
    expect(ana.locator(".sitter [data-face='2134'] svg")).to_be_visible()
    assert_accessible(ben)
    assert_legible(ben)
    ben.keyboard.press("Escape")
    start(ana, ben, cora)
    expect(ana.locator(".seat [data-face='2134'] svg")).to_be_visible()
    settle(ana)

    assert trace(ana, "3D", "3C", "4C") == "3D 3C 3H 4D 4C"
    assert trace(ana, "4C", "4D") == "3D 3C 3H"
    assert trace(ana, "2D", "7C", "2D") == "3D 3C 3H", "picked up and put back"
    assert trace(ana, "2D", "7C", ".mat") == "2D"
    expect(ana.locator(".strip")).to_contain_text("Include 3♦")
    ana.locator("[data-card='2D']").tap()
    ana.locator("[data-card='3C']").tap()
    assert cards_in_hand(ana, selected=True) == ["3C"]
    trace(ana, "3D", ".mat")
    expect(ben.locator(".caption")).to_contain_text("Pair of 3s")
    move(ben)
    move(cora)
    expect(ana.locator(".strip.mine")).to_be_visible()
    settle(ana)
    trace(ana, "6D", "6C", ".mat")
    expect(ben.locator(".caption")).to_contain_text("Pair of 6s")


def test_each_moment_plays_once_and_sound_is_offered_once(site, visit):
    ana, ben, cora = three_friends(visit, site)
    start(ana, ben, cora)
    for page in (ana, ben, cora):
        settle(page)
    assert_accessible(ana)
    assert ana.evaluate("[seen, notes]") == [["dealer"], 0]
    ana.get_by_role("button", name="Sound?").tap()
    expect(cora.locator(".sound-offer")).to_be_visible()
    for page in (ana, cora):
        page.reload()
        settle(page)
        expect(page.locator(".sound-offer")).to_have_count(0)

    for page, cards in [(ana, "3D 3C 3H 4D 4C"), (ben, ""), (cora, "10S JS QS KS AS")]:
        move(page, cards)
    for page, cards in [(ana, ""), (cora, "2S"), (ana, "7D 7C 7H 7S 8D"), (ben, "")]:
        move(page, cards)
    assert ana.evaluate("seen") == ["Royal flush!", "Dos!", "Bomb!"]
    ana.reload()
    settle(ana)
    move(cora)
    move(ana, "9D")
    # Ben's 2 is played while Ana's page is kept from connecting again.
    ana.evaluate("window.Real = WebSocket, WebSocket = class { close() {} }, socket.close()")
    expect(ana.locator(".reconnecting")).to_be_attached()
    move(ben, "2C")
    move(cora)
    ana.evaluate("WebSocket = Real, dispatchEvent(new Event('online'))")
    expect(ana.locator(".strip.mine")).to_be_visible()
    assert ana.evaluate("seen") == []

    # A sound that is asked for while the speaker is slow to start is dropped.
    ana.wait_for_function("() => window.audio?.state === 'running'")
    for page, cards in [(ana, ""), (ben, "3S"), (cora, ""), (ana, "2D"), (ben, "")]:
        move(page, cards)
    for page, cards in [(ana, "5D 5C 5H 6D 6C"), (ben, ""), (cora, ""), (ana, "KD")]:
        move(page, cards)
    for page in (ana, ben):
        expect(page.locator(".crown svg")).to_be_visible()
    ana.wait_for_function("() => seen.includes('dusk')")
    assert ana.evaluate("seen") == ["Dos!", "Last card!", "coin", "dusk"]
    assert ana.evaluate("notes")
    assert ben.evaluate("[seen, notes]") == [["Last card!"], 0]
    face = ana.request.get(f"{site.url}/api/me").json()["face"]
    expect(ben.locator(".crown player-face")).to_have_attribute("data-face", face)
    assert ana.evaluate(PAYMENTS, [-1, 3, -3, 1]) == [[2, 1, 3], [0, 3, 1]]

    button(ben, "results.share").tap()
    expect(
        ben.get_by_role("img", name=re.compile("Ana.* wins the match: Stakes after 1 deal"))
    ).to_be_visible()
    ana.reload()
    expect(ana.locator(".crown svg")).to_be_visible()
    assert ana.evaluate("seen") == []
