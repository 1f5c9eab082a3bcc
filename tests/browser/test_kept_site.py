"""The service worker: what it keeps, and how the site behaves on that alone."""

import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_fits_every_phone,
    until,
    wait_for_notice,
    wait_for_script,
    wait_until_drawn,
)
from tests.support.command_line import pusoydos
from tests.support.friends import play_together
from tests.support.messages import messages
from tests.support.offline import kept_on, start_practice, wait_until_kept
from tests.support.steady import IMPATIENT
from tests.support.table_page import cards_in_hand, move_by_mouse, next_step, open_table

EN, TL = messages("en"), messages("tl")
HAS_WORKER = "navigator.serviceWorker.getRegistration().then(Boolean)"
AWAIT_NEW_WORKER = """() => {
  window.replaced = new Promise((done) => { navigator.serviceWorker.oncontrollerchange = done; });
}"""
SAVE_DATA = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
AS_AN_IPHONE_APP = """
navigator.standalone = true;
window.shared = [];
navigator.share = async ({ files }) => {
  // The first try comes too long after the tap.
  if (shared.push(files[0]) === 1) throw new DOMException("", "NotAllowedError");
};
navigator.wakeLock.request = async () => {
  if (!window.tapped) throw new DOMException("", "NotAllowedError");
  window.locks = (window.locks ?? 0) + 1;
  return { released: false, release() {} };
};
addEventListener("click", () => { window.tapped = true; }, true);
"""


def builds(page):
    return [name for name in page.evaluate("caches.keys()") if name.startswith("build-")]


def test_after_a_table_the_site_opens_with_no_server_and_says_what_needs_one(server, visit):
    notice = "admin", "notice", "Brownout at six", "--database", server.database
    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop.
        thread.submit(pusoydos, *notice).result()
    page = visit(server.url, service_workers="allow")
    until(page, lambda: page.request.get(f"{server.url}/api/site").json()["notice"], "the notice")
    name = page.locator(".guest bdi").inner_text()
    assert not page.evaluate(HAS_WORKER)
    code = open_table(page, server.url)
    wait_until_kept(page)
    wait_for_notice(page, EN["offline.ready"])
    expect(page.locator("#host-notice")).to_contain_text("Brownout at six")
    page.goto(f"{server.url}/profile")
    expect(page.get_by_text(name)).to_be_visible()
    kept = {at: text for cache in kept_on(page).values() for at, text in cache.items()}
    assert not [at for at in kept if at.startswith(("/api/", "/t/", "/profile"))]
    assert not [at for at, text in kept.items() if re.search(f"{name}|{code}|Brownout", text)]

    server.kill()
    assert "frame-ancestors" in page.goto(server.url).headers["content-security-policy"]
    expect(page.locator(".no-signal")).to_have_text(EN["offline.home_kept"])
    expect(page.locator("a[href='/daily']")).to_contain_text(EN["offline.needed"])
    expect(page.locator(".toast, #host-notice:visible")).to_have_count(0)
    assert_accessible(page)
    assert_fits_every_phone(page)
    page.get_by_role("link", name=EN["home.guide.rules"]).click()
    page.get_by_role("link", name="Big Two").click()
    expect(page.locator(".about")).to_have_text(EN["rules.preset.big-two.about"])
    for path in (f"/t/{code}", "/daily", "/g/BCDFGHJKLM", "/rules?bombs=any", "/profile"):
        page.goto(server.url + path)
        expect(page.locator("h1")).to_have_text(EN["offline.needed"])
    assert_accessible(page)

    page.get_by_role("link", name="Home").click()
    page.get_by_role("button", name="Tagalog").click()
    expect(page.locator("html")).to_have_attribute("data-offline", "failed")  # Its guides.
    page.goto(f"{server.url}/faq?lang=tl")
    expect(page.locator("h1")).to_have_text(EN["guides.faq.title"])
    page.goto(f"{server.url}/profile")
    expect(page.locator("h1")).to_have_text(TL["offline.needed"])

    server.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text(name)).to_be_visible()
    expect(page.locator("#host-notice")).to_contain_text("Brownout at six")
    wait_until_kept(page)

    server.process.send_signal(signal.SIGSTOP)  # It takes connections, and never answers.
    page.goto(f"{server.url}/faq")
    expect(page.locator("h1")).to_have_text(TL["guides.faq.title"])
    page.add_init_script(IMPATIENT)
    page.clock.install()
    page.goto(server.url)
    expect(page.locator(".play-now")).to_be_visible()
    page.clock.run_for(8000)
    expect(page.locator(".no-signal")).to_have_text(TL["offline.home_kept"])


def test_a_release_in_the_middle_of_a_match_replaces_the_cache_and_disturbs_nothing(server, visit):
    page = visit(server.url, service_workers="allow")
    start_practice(page)
    wait_until_kept(page)
    move_by_mouse(page, next_step(page))
    next_step(page)
    [old], hand = builds(page), cards_in_hand(page)
    page.evaluate(AWAIT_NEW_WORKER)

    server.kill()
    server.module = "tests.support.next_release"
    server.start()
    other = page.context.new_page()
    other.goto(server.url)
    while not other.evaluate("window.nextRelease"):
        other.reload()  # A server that is slow with its first page loses to the copy that is kept.
    page.evaluate("replaced.then(Boolean)")
    [new] = set(builds(other)) - {old}
    other.close()

    # The old tab goes on to a sheet that it had not loaded, and gets its own release's.
    page.get_by_role("button", name=EN["menu.title"]).click()
    page.get_by_role("button", name=EN["menu.rules"], exact=True).click()
    expect(page.locator("dialog .topic").first).to_be_visible()
    assert page.evaluate("['replaced' in window, window.nextRelease]") == [True, None]
    assert cards_in_hand(page) == hand

    server.kill()
    page.reload()
    next_step(page)
    assert cards_in_hand(page) == hand
    assert page.evaluate("window.nextRelease")
    wait_until_kept(page)
    assert builds(page) == [new]
    scripts = {at: text for at, text in kept_on(page)[new].items() if at.endswith(".js")}
    assert len({at.split("/")[2] for at in scripts}) == 1
    move_by_mouse(page, next_step(page))
    next_step(page)


def test_without_a_service_worker_an_old_page_reloads_only_between_screens(server, visit):
    page = visit()
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # As on plain HTTP.
    page.goto(server.url)
    start_practice(page)
    wait_until_drawn(page)
    server.kill()
    play_together([page])
    page.get_by_role("button", name=EN["menu.title"]).click()
    page.get_by_role("button", name=EN["menu.leave"]).click()
    page.locator("dialog").get_by_role("button", name=EN["results.leave"], exact=True).click()
    expect(page.locator(".no-signal")).to_have_text(EN["offline.home"])

    server.module = "tests.support.next_release"
    server.start()
    assert not page.evaluate("window.nextRelease")
    page.get_by_role("link", name=EN["home.analyse"]).click()
    page.wait_for_function("() => window.nextRelease && location.pathname === '/analyse'")


def test_with_save_data_it_is_a_choice_and_deleting_a_guest_clears_the_device(site, visit):
    page = visit(service_workers="allow")
    page.add_init_script(SAVE_DATA)
    page.goto(site.url)
    start_practice(page)
    wait_for_notice(page, EN["offline.offer"])
    assert not page.evaluate(HAS_WORKER)
    page.goto(site.url)
    page.get_by_role("button", name=EN["settings.title"]).click()
    page.get_by_role("switch", name=re.compile(r"A download of \d{3} KB")).check()
    wait_until_kept(page)
    expect(page.locator("dialog")).to_contain_text(EN["offline.progress.ready"])
    assert_accessible(page)

    before = set(page.evaluate("Object.keys(localStorage)"))
    assert [key for key in before if key.startswith("device-table:")]
    page.goto(f"{site.url}/profile")
    page.get_by_role("button", name=EN["profile.delete"]).click()
    page.locator("dialog").get_by_role("button", name=EN["profile.delete.yes"]).click()
    wait_for_notice(page, EN["profile.delete.done"])
    expect(page.locator(".guest bdi")).to_be_visible()  # Home has made a new guest.
    left = f"async () => (await caches.keys()).length || {HAS_WORKER}"
    until(page, lambda: not page.evaluate(left), "the caches and the worker to go")
    stored = page.evaluate("({ ...localStorage })")
    assert set(stored) <= {"travelling", "chips-seen", "device-player"}
    new = page.request.get(f"{site.url}/api/me").json()
    assert json.loads(stored["device-player"]) == {"name": new["name"], "face": new["face"]}


def test_an_installed_iphone_app_shares_downloads_and_stays_awake_after_a_tap(site, visit):
    page = visit()
    page.add_init_script(AS_AN_IPHONE_APP)
    code = open_table(page, site.url, kind="private", turn_seconds=60, options={"players": 2})
    page.get_by_role("button", name="Start with 1 bot").click()
    expect(page.locator(".side")).to_be_attached()
    play_together([page])
    assert page.evaluate("locks") == 1
    match = page.request.get(f"{site.url}/api/tables/{code}").json()["match"]
    page.goto(f"{site.url}/m/{match}")
    wait_for_script(page, "/downloads.js")
    page.get_by_role("link", name=EN["history.download"]).click()
    page.get_by_role("button", name=EN["offline.share_file"]).click()
    assert page.evaluate("shared[1].text()").startswith("Pusoy Dos record")
    assert page.evaluate("shared[1].name").endswith(f"-{match}.txt")
