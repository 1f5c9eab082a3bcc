"""Plays at a table through its page, by touch or from the keyboard, as a person would."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import until

# What a player would do next, read from the page alone: take the first shortcut, or else pass.
NEXT_STEP = """(hurried) => {
  const shown = (selector) => document.querySelector(selector)?.checkVisibility();
  if (shown(".results")) return "results";
  if (hurried && shown(".table[data-phase$=over]")) return "results";
  if (!shown(".strip.mine")) return null;
  return document.querySelector(".shortcuts.legal button") ? "play" : "pass";
}"""
CENTRE = """(selector) => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
# A control that has just come under the finger ignores taps for a moment.
CENTRE_IF_IT_TAKES_TAPS = f"""(selector) => {{
  const centre = ({CENTRE})(selector);
  return document.querySelector(selector).contains(document.elementFromPoint(...centre)) && centre;
}}"""

# The live region keeps only its last few lines.
LISTEN = """() => {
  window.heard = "";
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) heard += `${addedNodes[0]?.textContent ?? ""}\\n`;
  }).observe(document.querySelector("[aria-live]"), { childList: true });
}"""
# A sign of each part that loads once a table is playable.
FOLLOWERS = (".side", ".seat player-face svg", ".hand.slides", ".moments-layer")
FOCUSED = "(selector) => document.activeElement.matches(selector)"


def let_home_make_its_guest(page, url):
    """Home makes a guest as it loads, whose cookie would replace that of one made meanwhile."""
    if urlsplit(page.url).path == "/":
        until(page, lambda: page.request.get(f"{url}/api/me").status != 401, "Home's guest")


def named(page, url, name=None):
    """Makes the page a new guest, with this nickname if there is one."""
    let_home_make_its_guest(page, url)
    reply = page.request.post(f"{url}/api/guests", data={"name": name})
    assert reply.ok, reply.text()
    return page


def open_table(page, url, **settings):
    """Asks for a table as the page's guest, goes to it, and gives its code."""
    let_home_make_its_guest(page, url)
    if page.request.get(f"{url}/api/me").status == 401:
        named(page, url)
    reply = page.request.post(f"{url}/api/tables", data={"kind": "practice"} | settings)
    assert reply.ok, reply.text()
    code = reply.json()["code"]
    page.goto(f"{url}/t/{code}")
    return code


def join_table(page, url, code, name=None):
    """Seats a new guest at a table, and goes to it."""
    reply = named(page, url, name).request.post(f"{url}/api/tables/{code}/seats", data={})
    assert reply.ok, reply.text()
    page.goto(f"{url}/t/{code}")


def cards_in_hand(page, selected=False):
    selector = "button[data-card]" + ('[aria-pressed="true"]' if selected else "")
    return page.locator(selector).evaluate_all("all => all.map((card) => card.dataset.card)")


def listen(page):
    """From now on, keeps all that a screen reader is told in the page's variable `heard`."""
    page.evaluate(LISTEN)


def wait_to_hear(page, words):
    page.wait_for_function("words => heard.includes(words)", arg=words)


def next_step(page, hurried=False):
    """Waits until the player can act: "play", "pass", or "results" when the deal is over."""
    return page.wait_for_function(NEXT_STEP, arg=hurried, polling=20).json_value()


def touch(page, selector):
    """Taps where the element is drawn, without scrolling to it."""
    centre = until(page, lambda: page.evaluate(CENTRE_IF_IT_TAKES_TAPS, selector), selector)
    page.touchscreen.tap(*centre)


def move_by_touch(page, step):
    if step == "play":
        touch(page, ".shortcuts button")
    touch(page, f".actions .{step}")


def move_by_mouse(page, step):
    """Works at any size: the shortcut is found even where the layout hides it."""
    if step == "play":
        page.locator(".shortcuts button").first.dispatch_event("click")
    page.locator(f".actions .{step}").click()


def move_by_keys(page, step):
    """Expects the focus in the hand, where the page should have kept it."""
    assert page.evaluate(FOCUSED, "[data-card]")
    for key in ["Shift+Tab", "Space", "Enter"] if step == "play" else ["p"]:
        page.keyboard.press(key)


def play_deal(page, move=move_by_mouse):
    """Plays until the deal's results are on the screen."""
    while (step := next_step(page)) != "results":
        move(page, step)


def play_match(page, move, press_next):
    """Plays until the match's results are on the screen, and gives the number of deals."""
    page.clock.install()
    for deals in range(1, 100):
        while (step := next_step(page, hurried=True)) != "results":
            move(page, step)
        # Skips the pause in which the winning play is on show.
        page.clock.fast_forward(2000)
        expect(page.locator(".results")).to_be_visible()
        if page.locator(".results h2.match").count():
            return deals
        press_next()
        expect(page.locator(".results")).to_be_hidden()
    raise AssertionError("the match never ended")


def make(page, cards):
    for card in {*cards_in_hand(page, selected=True)} ^ {*map(str, cards)}:
        page.tap(f'[data-card="{card}"]')
    page.tap(".actions .play" if cards else ".actions .pass")
