"""Real Chromium as the site's visitors, and the checks that every screen must pass."""

import os
import re
import shutil
import time
from functools import cache
from pathlib import Path

import pytest

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
LANDSCAPE = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
SMALL_SCREENS = [(640, 280), (533, 320), (320, 568)]
PATIENCE_MS = 60_000

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
ILLEGIBLE = Path(__file__).with_name("illegible.js")
REPORT_CSP_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""
# A toast or a reaction is gone in seconds, perhaps before a busy machine has looked at it.
KEEP_NOTICES = """
window.notices = [];
new MutationObserver((changes) => {
  for (const { addedNodes } of changes) {
    const [el] = addedNodes;
    if (el?.className === "toast" || el?.className === "bubble") notices.push(el.textContent);
  }
}).observe(document, { childList: true, subtree: true });
"""

# A screen is empty until it has its answers, and parts of a table follow it.
IS_DRAWN = """() => {
  const has = (selector) => document.querySelector(selector) !== null;
  return has("main") && (!has(".table:not(.stage)") || (has(".side") && has(".moments-layer")));
}"""

# A deal in play may not scroll. Sticky bars come to rest at the bottom.
LOOK_OVER = """() => {
  scrollTo(0, document.body.scrollHeight);
  const { scrollWidth, scrollHeight } = document.documentElement;
  const inPlay = Boolean(document.querySelector(".table:not(.over)"));
  return [illegible(), scrollWidth, inPlay ? scrollHeight : 0];
}"""

# True once the layouts for that size are in force.
SET_TEXT_SIZE = """(size) => {
  const root = document.documentElement;
  root.style.fontSize = `${size}px`;
  const large = root.matches(".large-text") && document.querySelector("[href*=large-text]").sheet;
  return Boolean(large) === size > 16;
}"""
# Chromium logs these for any refusal or lost connection, which pages are meant to survive.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")


def _program(variable, *names):
    for name in (os.environ.get(variable), *names):
        if name and (path := shutil.which(name)):
            return path
    pytest.fail(f"{names[0]} is not on PATH: install it, or name it in {variable}", pytrace=False)


def chromium_path():
    """The headless shell opens a page in a quarter of the whole browser's time."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return _program("CHROMIUM", *names)


def firefox_path():
    return _program("FIREFOX", "firefox-esr", "firefox")


class Visitors:
    """Opens pages, each as a new guest, and gathers their script errors and CSP violations."""

    def __init__(self, browser, init_script=""):
        self.browser = browser
        self.init_script = init_script
        self.contexts = []
        self.faults = []

    def __call__(self, url=None, device=PHONE, **options):
        defaults = {"locale": "en-US", "reduced_motion": "reduce", "service_workers": "block"}
        context = self.browser.new_context(**defaults | device | options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_CSP_VIOLATIONS + self.init_script)
        context.on("weberror", lambda event: self.faults.append(event.error.stack))
        context.on("console", self._note_error)
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    def _note_error(self, message):
        if message.type == "error" and not message.text.startswith(NETWORK_NOISE):
            self.faults.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def until(page, check, what):
    """Waits for what no locator can show, and gives it. The page's routes are served meanwhile."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := check()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        page.wait_for_timeout(50)
    return found


def wait_for_notice(page, words):
    """A toast or a reaction has had just this text, or one with this pattern, since the last."""
    pattern = words if isinstance(words, re.Pattern) else re.compile(f"^{re.escape(words)}$")
    shown = []

    def has_been_shown():
        shown.extend(page.evaluate("notices.splice(0)"))
        return any(map(pattern.search, shown))

    try:
        until(page, has_been_shown, repr(words))
    except AssertionError as error:
        raise AssertionError(f"{error}, and saw {shown}") from None


def wait_for_script(page, name):
    """For one that loads in the background and draws nothing."""
    loaded = "(name) => performance.getEntriesByType('resource').some((e) => e.name.endsWith(name))"
    page.wait_for_function(loaded, arg=name, polling=50)


@cache
def _axe_source():
    if not AXE.exists():
        pytest.fail("axe-core is not installed: run `npm ci`", pytrace=False)
    return AXE.read_text(encoding="utf-8")


def wait_until_drawn(page):
    until(page, lambda: page.evaluate(IS_DRAWN), "the screen to be drawn")


def assert_accessible(page):
    """axe finds nothing on the page as it stands, and the page does not scroll sideways."""
    wait_until_drawn(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    found = page.evaluate(
        """async () => {
          const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
          return violations.flatMap(({ id, nodes }) =>
            nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`));
        }"""
    )
    assert not found, "\n".join(found)
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"the page is {width} px wide"


def _look_over(page, where=""):
    """Gives the page's width, and its height if a deal is in play."""
    illegible = ILLEGIBLE.read_text(encoding="utf-8")
    script = LOOK_OVER.replace("{", f"{{ const illegible =\n{illegible}", 1)
    found, width, height = page.evaluate(script)
    assert not found, "\n".join([where, *found])
    return width, height


def assert_legible(page):
    """No words lie over other words or cards, spill out of their button, or are cut off."""
    wait_until_drawn(page)
    _look_over(page)


def assert_fits_every_phone(page):
    """Legible upright and on its side, at the usual text size and at twice that.

    At the usual size, a deal in play needs no scrolling.
    """
    wait_until_drawn(page)
    before = page.viewport_size
    for text in (32, 16):
        page.wait_for_function(SET_TEXT_SIZE, arg=text)
        for width, height in SMALL_SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            where = f"at {width}x{height} with {text} px text"
            wide, tall = _look_over(page, where)
            assert wide <= width, where
            assert text > 16 or tall <= height, where
    page.set_viewport_size(before)
