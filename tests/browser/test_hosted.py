"""What a host sets and does, as players see it."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_legible,
    until,
    wait_for_notice,
    wait_until_drawn,
)
from tests.support.command_line import pusoydos
from tests.support.friends import button, say, sit_by_link
from tests.support.steady import steady_server
from tests.support.table_page import named, next_step

NAME = "Tambayan ni Lola Remedios 2027"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """A site with a name, on a computer without Numba."""
    folder = tmp_path_factory.mktemp("hosted")
    (folder / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    flags = "--site-name", NAME, "--contact", "lola@example.org"
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}
    with steady_server(folder / "site.db", *flags, env=env) as server:
        yield server


def admin(server, *arguments):
    # Playwright holds this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        ran = thread.submit(pusoydos, "admin", *arguments, "--database", server.database).result()
    assert ran.status == 0, ran.err
    return ran.out


def open_table(page, server, **settings):
    code = page.request.post(f"{server.url}/api/tables", data=settings).json()["code"]
    page.goto(f"{server.url}/t/{code}")


@pytest.mark.parametrize("locale", ["en-US", "fil-PH"])
def test_the_sites_name_leads_to_its_privacy_page_and_contact(visit, hosted, locale):
    page = visit(hosted.url, locale=locale)
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(page).to_have_title(NAME)
    assert_legible(page)
    page.get_by_role("link", name=say(page, "home.privacy")).click()
    expect(page.get_by_role("link", name="lola@example.org")).to_be_visible()
    assert_accessible(page)


def test_a_name_is_reported_and_its_guest_is_told_of_their_ban(visit, hosted):
    ana = named(visit(locale="fil-PH"), hosted.url, "Ana")
    ben = named(visit(), hosted.url, "<b>Bastos")
    open_table(ana, hosted, kind="private")
    sit_by_link(ben, ana.url)
    button(ana, "menu.title").click()
    button(ana, "menu.report").click()
    expect(ana.get_by_text(say(ana, "report.which"))).to_be_visible()
    assert_accessible(ana)
    ana.get_by_role("dialog").get_by_role("button", name="<b>Bastos").click()
    button(ana, "report.yes").click()
    wait_for_notice(ana, say(ana, "report.done"))

    [report] = json.loads(admin(hosted, "reports", "--json"))
    admin(hosted, "ban", report["id"])
    expect(ben.get_by_role("heading")).to_have_text(say(ben, "error.banned"))
    expect(ana.get_by_text("Bastos")).to_have_count(0)
    ben.goto(hosted.url)
    expect(ben.get_by_text(say(ben, "error.banned")).first).to_be_visible()


def test_a_notice_reaches_a_table_moves_no_card_and_is_put_away_until_it_is_posted_again(
    visit, hosted
):
    page = named(visit(locale="fil-PH"), hosted.url, "Ana")
    page.clock.install()
    open_table(page, hosted, kind="practice")
    notice, card = page.locator("#host-notice"), page.locator("button[data-card]").first
    next_step(page)
    wait_until_drawn(page)
    before = card.bounding_box()

    def posted():
        return page.request.get(f"{hosted.url}/api/site").json()["notice"]

    admin(hosted, "notice", "Restarting at 9", "--tagalog", "Magre-restart ang site nang alas-9.")
    try:
        until(page, posted, "the notice")
        page.clock.fast_forward("02:01")
        expect(notice).to_have_text("Magre-restart ang site nang alas-9.")
        assert card.bounding_box() == before
        other = visit(hosted.url)
        expect(other.locator("#host-notice button")).to_be_visible()
        assert_accessible(other)
        notice.get_by_role("button").click()
        expect(notice).to_be_hidden()
        page.reload()
        expect(card).to_be_visible()
        expect(notice).to_be_hidden()
        admin(hosted, "notice", "Restarting at 9")
        until(page, lambda: "tl" not in posted(), "the second notice")
        page.reload()
        expect(notice).to_have_text("Restarting at 9")
    finally:
        admin(hosted, "notice", "--clear")
        until(page, lambda: not posted(), "the notice to go")


def test_without_numba_the_table_says_what_is_off(visit, hosted):
    page = named(visit(), hosted.url, "Ana")
    open_table(page, hosted, kind="practice", bots="master")
    wait_for_notice(page, say(page, "coach.stand_in.off"))
    next_step(page)
    page.locator(".hint-button").click()
    wait_for_notice(page, say(page, "error.switched_off"))


def test_a_hint_on_a_new_install_says_why_it_waits(visit, tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with steady_server(tmp_path / "site.db", env=env) as server:
        page = named(visit(locale="fil-PH"), server.url, "Ana")
        open_table(page, server, kind="practice", bots="hard")
        wait_for_notice(page, say(page, "coach.stand_in.compiling"))
        next_step(page)
        page.locator(".hint-button").click()
        expect(page.locator(".hint")).to_have_text(say(page, "coach.compiling"))
