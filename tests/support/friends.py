"""Several people's pages at one private table."""

from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, until
from tests.support.messages import messages
from tests.support.table_page import (
    NEXT_STEP,
    let_home_make_its_guest,
    move_by_mouse,
    named,
    open_table,
)

_WORDS = {language: messages(language) for language in ("en", "tl")}
# Presses the page's own buttons from inside it, which is several times quicker than a driven mouse.
_PLAY_TO_THE_RESULTS = f"""(passing) => {{
  const timer = setInterval(() => {{
    let step = ({NEXT_STEP})();
    if (step === "results") return clearInterval(timer);
    if (step && passing && document.querySelector(".pass[aria-disabled=false]")) step = "pass";
    const choice = passing ? "[data-card]" : ".shortcuts button";
    if (step === "play") document.querySelector(choice).click();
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


def also_on(other, page, site):
    """Signs another page in as this page's guest."""
    let_home_make_its_guest(page, site.url)
    let_home_make_its_guest(other, site.url)
    secret = page.request.post(f"{site.url}/api/me/transfers", data={"keep": True}).json()["secret"]
    assert other.request.post(f"{site.url}/api/transfers", data={"secret": secret}).ok
    return other


def sit_by_link(page, link):
    page.goto(link)
    button(page, "quick.sit").click()
    expect(page.locator(".table-code")).to_be_visible()


def from_menu(page, key):
    button(page, "menu.title").click()
    page.get_by_role("dialog").get_by_role("button", name=say(page, key), exact=True).click()


def seat_friends(visit, url, *names, **settings):
    """A private table's waiting room with these people seated: its code, then their pages."""
    pages = [named(visit(), url, name) for name in names]
    code = open_table(pages[0], url, **{"kind": "private", "turn_seconds": 0} | settings)
    for page in pages[1:]:
        assert page.request.post(f"{url}/api/tables/{code}/seats", data={}).ok
        page.goto(f"{url}/t/{code}")
    expect(pages[0].locator(".sitter:not(.vacant, .absent)")).to_have_count(len(names))
    return code, *pages


def start(host, *others):
    host.locator(".waiting-actions button").click()
    for page in (host, *others):
        expect(page.locator("button[data-card]").first).to_be_visible()


def chips_of(page, url):
    return page.request.get(f"{url}/api/me").json()["chips"]


def signed(number):
    return f"{number:+,}".replace("-", "−") if number else "0"


def figure(locator):
    return int(locator.inner_text().replace("−", "-").replace(",", ""))


def keep_playing(page, passing=False):
    """The page plays on to the deal's results. With `passing`, it only leads its lowest card."""
    expect(page.locator(".results")).to_be_hidden()  # The last deal's would stop it at once.
    page.evaluate(_PLAY_TO_THE_RESULTS, passing)


def play_together(pages, moves=None):
    """Whoever is on turn moves: this many times, or until all of them see the deal's results."""
    if moves is None:
        for page in pages:
            keep_playing(page)
        for page in pages:
            expect(page.locator(".results")).to_be_visible(timeout=2 * PATIENCE_MS)
        return

    def on_turn():
        return next(((page, step) for page in pages if (step := page.evaluate(NEXT_STEP))), None)

    for _ in range(moves):
        move_by_mouse(*until(pages[0], on_turn, "someone's turn"))
