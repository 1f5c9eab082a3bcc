"""Several people's pages at one private table."""

import time

from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS
from tests.support.messages import messages
from tests.support.table_page import NEXT_STEP, move_by_mouse

_WORDS = {language: messages(language) for language in ("en", "tl")}


def say(page, key, **values):
    """A message in the page's language."""
    return _WORDS[page.locator("html").get_attribute("lang")][key].format(**values)


def button(page, key, **values):
    return page.get_by_role("button", name=say(page, key, **values), exact=True)


def named(page, url, name):
    """Makes the page's guest, with this nickname."""
    reply = page.request.post(f"{url}/api/guests", data={"name": name})
    assert reply.ok, reply.text()
    return page


def sit_by_link(page, link):
    page.goto(link)
    button(page, "quick.sit").click()
    expect(page.locator(".table-code")).to_be_visible()


def play_together(pages, moves=None):
    """Whoever is on turn moves: this many times, or until all of them see the deal's results."""
    made, deadline = 0, time.monotonic() + PATIENCE_MS / 1000
    while made != moves:
        finished = 0
        for page in pages:
            step = page.evaluate(NEXT_STEP)
            finished += step == "results"
            if step in ("play", "pass") and made != moves:
                move_by_mouse(page, step)
                made, deadline = made + 1, time.monotonic() + PATIENCE_MS / 1000
        if finished == len(pages):
            return
        assert time.monotonic() < deadline, "nobody can move"
