"""The waiting room."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, wait_for_notice
from tests.support.friends import button, sit_by_link
from tests.support.table_page import listen, named, open_table, wait_to_hear

MESSENGER = (
    "Mozilla/5.0 (Linux; Android 13; wv) Chrome/120.0 Mobile [FB_IAB/Orca-Android;FBAV/440.0;]"
)
CAN_SHARE = "navigator.share = async (shared) => { window.shared = shared; };"


def table(page, site, code):
    return page.request.get(f"{site.url}/api/tables/{code}").json()["table"]


def test_the_host_frees_a_seat_and_the_role_passes_on_when_they_leave(visit, site):
    ana, ben, cora = (named(visit(), site.url, name) for name in ("Ana", "Ben", "Cora"))
    link = f"{site.url}/t/{open_table(ana, site.url, kind='private')}"
    sit_by_link(ben, link)
    sit_by_link(cora, link)
    expect(ana.get_by_role("radio", name="2")).to_be_disabled()
    expect(ben.get_by_text("Waiting for Ana to start")).to_be_visible()
    expect(ben.get_by_role("combobox")).to_have_count(0)
    assert_accessible(ben)

    listen(cora)
    button(ana, "waiting.free.label", name="Cora").tap()
    button(ana, "waiting.free.yes").tap()
    wait_to_hear(cora, "The host freed your seat")
    expect(cora.locator(".waiting-actions")).to_contain_text("sit again if they let you")
    expect(button(cora, "quick.sit")).to_have_count(0)
    assert_accessible(cora)
    button(ana, "people.admit").tap()
    expect(button(cora, "quick.sit")).to_be_visible()

    button(ben, "name.title").tap()
    ben.get_by_role("textbox").fill("Benjie")
    ben.keyboard.press("Enter")
    expect(ana.locator(".sitters")).to_contain_text("Benjie")

    button(ana, "results.leave").tap()
    listen(cora)
    ben.get_by_label("Stake").select_option("50 chips")
    wait_to_hear(cora, "Benjie set the stake to 50 chips.")
    expect(cora.get_by_text("Benjie changed these settings while standing in")).to_be_visible()
    expect(ben.get_by_text("Standing in as host")).to_be_visible()
    assert ben.evaluate("localStorage['house-rules']") is None
    button(ben, "waiting.start_with_bots.other", count=3).tap()
    expect(ben.locator("button[data-card]")).to_have_count(13)


def test_the_hosts_choices_reach_the_table_and_are_remembered(visit, site):
    host = visit(device=DESKTOP)
    code = open_table(host, site.url, kind="private", options={"players": 3})
    host.get_by_label("Bots").select_option("Hard")
    host.get_by_label("Stake").select_option("None")
    expect(host.locator(".chips-note")).to_contain_text("Not for chips")
    button(host, "waiting.change_rules").click()
    host.get_by_role("radio", name="Big Two").check()
    expect(host.get_by_role("radio", name="By cards left")).to_be_checked()

    # From the keyboard, and to a choice that cannot go with scoring by cards.
    host.get_by_role("radio", name="At the first out").focus()
    host.keyboard.press("ArrowRight")
    expect(host.get_by_role("radio", name="By places")).to_be_checked()
    expect(host.get_by_role("radio", name="Play on", exact=True)).to_be_focused()
    chosen = table(host, site, code)
    assert (chosen["bots"], chosen["stake"], chosen["preset"]) == ("hard", 0, None)
    assert [chosen["rules"][o] for o in ("players", "winner_leads", "play_on")] == [3, True, True]

    host.goto(site.url)
    button(host, "home.friends").click()
    button(host, "home.create").click()
    again = host.locator(".table-code").inner_text()
    assert again != code
    assert table(host, site, again) == chosen | {"code": again}


@pytest.mark.parametrize("locale", ["en-US", "fil-PH"])
def test_the_room_and_its_sheets_are_accessible(visit, site, locale):
    host = visit(locale=locale)
    open_table(host, site.url, kind="private")
    expect(host.locator(".plain-rules li")).to_have_count(8)
    assert host.locator(".qr").evaluate("qr => qr.decode().then(() => true)")
    assert_accessible(host)
    for key in ("waiting.change_rules", "waiting.examples"):
        button(host, key).tap()
        expect(host.locator("dialog .example").first).to_be_visible()
        assert_accessible(host)
        button(host, "common.close").tap()


def test_share_and_copy_are_offered_only_where_they_work(visit, site):
    host = visit(permissions=["clipboard-read", "clipboard-write"])
    host.add_init_script(CAN_SHARE)
    link = f"{site.url}/t/{open_table(host, site.url, kind='private')}"
    button(host, "waiting.share").tap()
    button(host, "waiting.copy").tap()
    wait_for_notice(host, "Link copied.")
    assert host.evaluate("navigator.clipboard.readText()") == host.evaluate("shared.url") == link

    host.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()); }")
    button(host, "waiting.copy").tap()
    expect(button(host, "waiting.copy")).to_have_count(0)
    assert host.evaluate("String(getSelection())").strip() == link

    in_messenger, over_plain_http = visit(user_agent=MESSENGER), visit()
    in_messenger.add_init_script(CAN_SHARE)
    over_plain_http.add_init_script(
        "delete Navigator.prototype.clipboard; delete Navigator.prototype.share;"
    )
    for page in (in_messenger, over_plain_http):
        sit_by_link(page, link)
        expect(page.locator(".link-text")).to_have_text(link)
        expect(page.locator(".link-box button")).to_have_count(0)
