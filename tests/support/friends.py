"""Several people's pages at one private table."""

import time

from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS
from tests.support.messages import messages
from tests.support.table_page import NEXT_STEP, move_by_mouse

_WORDS = {language: messages(language) for language in ("en", "tl")}
# Presses the page's own buttons from inside it, which is several times quicker than a driven mouse.
_PLAY_TO_THE_RESULTS = f"""() => {{
  const timer = setInterval(() => {{
    const step = ({NEXT_STEP})();
    if (step === "results") return clearInterval(timer);
    if (step === "play") document.querySelector(".shortcuts button").click();
    if (step) document.querySelector(`.actions .${{step}}`).click();
  }}, 25);
}}"""


def say(page, key, **values):
    """A message in the page's language."""
    return _WORDS[page.locator("html").get_attribute("lang")][key].format(**values)


def button(page, key, **values):
    return page.get_by_role("button", name=say(page, key, **values), exact=True)


def choose(page, option, value):
    """Sets an option in the open editor of house rules, and waits until it is drawn as changed."""
    section = page.locator(f"[data-option={option}]")
    label = say(page, f"rules.{option}.{value}.label")
    section.get_by_role("radio", name=label, exact=True).check()
    expect(section).to_contain_class("changed")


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
    if moves is None:
        for page in pages:
            page.evaluate(_PLAY_TO_THE_RESULTS)
        for page in pages:
            expect(page.locator(".results")).to_be_visible(timeout=4 * PATIENCE_MS)
        return
    for _ in range(moves):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (turns := [(p, step) for p in pages if (step := p.evaluate(NEXT_STEP))]):
            assert time.monotonic() < deadline, "nobody can move"
        move_by_mouse(*turns[0])
