"""Real Chromium as the site's visitors, and the checks that every screen must pass."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
LANDSCAPE = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
SMALL_SCREENS = [(640, 280), (533, 320), (320, 568)]
PATIENCE_MS = 30_000

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
ILLEGIBLE = Path(__file__).with_name("illegible.js")
REPORT_CSP_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""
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

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.faults = []

    def __call__(self, url=None, device=PHONE, **options):
        defaults = {"locale": "en-US", "reduced_motion": "reduce", "service_workers": "block"}
        context = self.browser.new_context(**defaults | device | options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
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


@cache
def _axe_source():
    if not AXE.exists():
        pytest.fail("axe-core is not installed: run `npm ci`", pytrace=False)
    return AXE.read_text(encoding="utf-8")


def assert_accessible(page):
    """axe finds nothing on the page as it stands, and the page does not scroll sideways."""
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


def assert_legible(page, where=""):
    """No words lie over other words or cards, spill out of their button, or are cut off."""
    page.evaluate("scrollTo(0, document.body.scrollHeight)")  # Sticky bars come to rest.
    found = page.evaluate(ILLEGIBLE.read_text(encoding="utf-8"))
    assert not found, "\n".join([where, *found])


def assert_fits_every_phone(page):
    """Legible upright and on its side, at the usual text size and at twice that.

    At the usual size, a deal in play needs no scrolling.
    """
    before = page.viewport_size
    for text in (32, 16):
        page.wait_for_function(SET_TEXT_SIZE, arg=text)
        for width, height in SMALL_SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            where = f"at {width}x{height} with {text} px text"
            assert_legible(page, where)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, where
            if text == 16 and page.locator(".table:not(.over)").count():
                assert page.evaluate("document.documentElement.scrollHeight") <= height, where
    page.set_viewport_size(before)
