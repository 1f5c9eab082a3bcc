"""A group's page, and a game night, as its members use them."""

import csv
import io
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.barkada import recount_deal, tallies
from tests.support.browser import (
    assert_accessible,
    assert_fits_every_phone,
    until,
    wait_for_notice,
)
from tests.support.friends import button, from_menu, play_together, say, start
from tests.support.table_page import named

LONG_NAME = "Ma. Concepción Wowwy"
SLOW_HISTORY = """() => {
  const go = history.go.bind(history);
  history.go = (steps) => setTimeout(go, 300, steps);
}"""
NINE = "Ana", "Ben", "Cora", "Dino", "Ely", "Fe", "Gina", "Hugo", "Isko"


def gather(visit, url, *names, **options):
    """A group that the first of them leads: its path under /api, then their pages, open on it."""
    pages = [named(visit(**options), url, name) for name in names]
    group = pages[0].request.post(f"{url}/api/groups", data={"name": "Pamilya Reyes"}).json()
    for page in pages:
        assert page.request.post(f"{url}/api/groups/{group['code']}/members", data={}).ok
        page.goto(f"{url}/g/{group['code']}")
    expect(pages[0].locator(".names li")).to_have_count(len(names))
    return f"{url}/api/groups/{group['id']}", *pages


def in_sheet(page, key, **values):
    return page.get_by_role("dialog").last.get_by_role(
        "button", name=say(page, key, **values), exact=True
    )


def open_member(page, name):
    # Exactly, or "Ana" would be found in anyone's "panalo".
    page.locator(".season .ranking button", has=page.get_by_text(name, exact=True)).first.click()


def offers_reaction(page, words):
    """Leaves the sheet open if so. The group's own arrive after the table."""
    button(page, "table.react").first.tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    return page.get_by_role("button", name=words).count() or page.keyboard.press("Escape")


def look_over(*pages):
    for page in pages:
        assert_fits_every_phone(page)
        assert_accessible(page)


def test_a_group_is_started_joined_with_one_tap_and_plays_by_its_own_rules(site, visit):
    ana = named(visit(), site.url, "Ana")
    ana.goto(site.url)
    button(ana, "home.friends").tap()
    button(ana, "home.start_group").tap()
    ana.get_by_role("textbox", name="The group’s name").fill("<b>Reyes</b> & Co")
    ana.keyboard.press("Enter")
    expect(ana.locator("h1")).to_have_text("<b>Reyes</b> & Co")
    from_menu(ana, "group.rules")
    ana.get_by_role("radio", name="2", exact=True).check()
    ana.get_by_label("Length").select_option(label="3 deals")
    look_over(ana)
    ana.keyboard.press("Escape")
    from_menu(ana, "group.reactions")
    ana.get_by_label("Reaction 2").fill("Kain muna!")
    in_sheet(ana, "common.save").tap()
    button(ana, "group.invite").tap()
    link = ana.locator(".link-text").inner_text()
    look_over(ana)
    ana.keyboard.press("Escape")

    lola = named(visit(locale="fil-PH"), site.url, LONG_NAME)
    lola.goto(link)
    expect(lola.locator("h1")).to_have_text("<b>Reyes</b> & Co")
    assert "Ana" not in lola.content()
    look_over(lola)
    button(lola, "group.join").tap()
    expect(ana.locator(".names li")).to_have_text(["Ana", LONG_NAME])
    button(ana, "group.open_table").tap()
    expect(lola.locator(".table-card li")).to_have_text(["Ana", "Bakante"])
    look_over(lola)
    button(lola, "quick.sit").tap()
    expect(ana.locator(".sitter:not(.vacant, .absent)")).to_have_count(2)
    start(ana, lola)
    for page in ana, lola:
        until(page, lambda page=page: offers_reaction(page, "Kain muna!"), "the group's reaction")
    ana.keyboard.press("Escape")
    lola.get_by_role("button", name="Kain muna!").tap()
    wait_for_notice(ana, "Kain muna!")
    for deal in range(2):
        for page in (ana, lola) * deal:
            page.locator(".results .next").tap()
        for page in ana, lola:
            expect(page.locator(".results")).to_be_hidden()
        play_together([ana, lola])

    button(lola, "menu.title").tap()
    lola.get_by_role("link", name=say(lola, "menu.group")).tap()
    expect(lola).to_have_url(link)
    expect(lola.locator(".season .ranking small").first).to_contain_text("2 bigay")
    expect(lola.locator(".race polyline")).to_have_count(2)
    look_over(lola)
    with lola.expect_download() as saving:
        lola.get_by_role("link", name=say(lola, "season.export")).tap()
    rows = csv.DictReader(io.StringIO(saving.value.path().read_text("utf-8-sig")))
    assert {row["name"]: row["deals"] for row in rows} == {"Ana": "2", LONG_NAME: "2"}
    open_member(lola, "Ana")
    expect(lola.locator(".rivals tbody th")).to_have_text(LONG_NAME)
    look_over(lola)
    lola.goto(site.url)
    lola.get_by_role("link", name="<b>Reyes</b> & Co").tap()
    expect(lola).to_have_url(link)

    ana.goto(link)
    from_menu(ana, "season.end")
    in_sheet(ana, "season.end").tap()
    expect(lola.locator(".season h2")).to_have_text("Season 2")
    expect(lola.locator(".champions li")).to_have_count(1)
    expect(lola.locator(".race")).to_be_hidden()


def test_what_a_leader_does_shows_at_once_on_the_others_pages(site, visit):
    _, ana, ben, new_ben, cora = gather(visit, site.url, "Ana", "Ben", "Benjie", "Cora")
    old_link = ana.url
    from_menu(ana, "group.new_link")
    in_sheet(ana, "group.new_link").tap()
    expect(cora).not_to_have_url(old_link)
    expect(ana.locator(".link-text")).to_have_text(cora.url)
    ana.keyboard.press("Escape")
    expect(visit(old_link).locator("h1")).to_contain_text("Its link may have been replaced")

    open_member(ana, "Cora")
    in_sheet(ana, "member.remove").tap()
    in_sheet(ana, "member.remove").tap()
    expect(cora.locator("h1")).to_have_text("This is only for the group’s members.")
    cora.reload()
    expect(cora.locator("h1")).to_have_text("A leader has removed you from this group.")
    from_menu(ana, "group.removed")
    expect(in_sheet(ana, "group.readmit")).to_be_visible()
    look_over(ana)
    in_sheet(ana, "group.readmit").tap()
    expect(ana.get_by_text("Nobody is barred")).to_be_visible()
    ana.keyboard.press("Escape")
    cora.reload()
    button(cora, "group.join").tap()

    open_member(ana, "Ben")
    in_sheet(ana, "member.appoint").tap()
    expect(button(ben, "night.plan")).to_be_visible()
    look_over(ana)
    in_sheet(ana, "member.pass").tap()
    ana.get_by_role("dialog").get_by_role("button", name="Benjie").tap()
    in_sheet(ana, "member.pass.yes").tap()
    expect(button(new_ben, "night.plan")).to_be_visible()
    expect(ben.locator(".group-page")).to_have_count(0)

    from_menu(ana, "group.leave")
    in_sheet(ana, "group.leave").tap()
    expect(button(ana, "home.play")).to_be_visible()
    expect(cora.locator(".ranking bdi")).to_have_count(2)


def test_a_nights_time_is_shown_in_each_members_zone_and_goes_into_a_calendar(site, visit):
    api, ana = gather(visit, site.url, "Ana", timezone_id="Asia/Manila")
    ben = named(visit(timezone_id="Asia/Dubai"), site.url, "Ben")
    ben.goto(ana.url)
    button(ben, "group.join").tap()
    day = datetime.now(UTC) + timedelta(days=3)
    button(ana, "night.plan").tap()
    ana.locator("#night-at").fill(f"{day:%Y-%m-%d}T20:30")
    look_over(ana)
    in_sheet(ana, "common.save").tap()
    expect(ana.locator(".night-time")).to_contain_text("8:30")
    expect(ben.locator(".night-time")).to_contain_text("4:30")
    button(ben, "night.check_in").tap()
    expect(ana.locator(".night .names li")).to_have_text("Ben")
    expect(button(ana, "night.start")).to_be_disabled()
    look_over(ana)
    with ben.expect_download() as saving:
        ben.get_by_role("link", name="Add to calendar").tap()
    assert f"DTSTART:{day:%Y%m%d}T123000Z" in saving.value.path().read_text()
    elsewhere = visit(api.replace("/api/groups/", "/g/"))
    expect(elsewhere.locator("h1")).to_contain_text("This link is for members")
    expect(elsewhere.get_by_role("link", name=say(elsewhere, "group.sign_in"))).to_be_visible()
    look_over(elsewhere)

    button(ana, "night.check_in").tap()
    button(ana, "night.start").tap()
    expect(ana.get_by_role("dialog")).to_contain_text("It is planned for")
    ana.keyboard.press("Escape")

    button(ana, "night.change").tap()
    in_sheet(ana, "night.call_off").tap()
    in_sheet(ana, "night.call_off").tap()
    expect(ben.get_by_text("None is planned")).to_be_visible()


def test_a_slow_phone_and_a_reloaded_tab_both_reach_the_next_match(site, visit):
    api, ana, ben = gather(visit, site.url, "Ana", "Ben")
    assert ana.request.post(f"{api}/night", data={"matches": 3, "deals": 1}).ok
    ana.evaluate(SLOW_HISTORY)
    for page in ana, ben:
        button(page, "night.check_in").tap()
    button(ana, "night.start").tap()
    tables = []
    for number in 1, 2, 3:
        while (night := ana.request.get(f"{api}/night").json())["match"] < number:
            ana.request.post(f"{api}/night/next", data={})
            ana.wait_for_timeout(100)
        tables.append(f"{site.url}/t/{night['table']}")
        if number == 2:
            ben.goto(tables[0])
        ana.wait_for_timeout(1000)  # For a late journey to land.
        for page in ana, ben:
            expect(page).to_have_url(tables[-1])
            expect(page.locator(".hand [data-card]").first).to_be_visible()
        play_together([ana, ben])


def test_nine_play_a_night_with_a_latecomer_a_dropout_and_a_killed_server(server, visit):
    api, *everyone = gather(visit, server.url, *NINE)
    leader, wanderer, *_, dropout, late = everyone
    matches = set()

    def be_seated(pages, number):
        def night():
            return leader.request.get(f"{api}/night").json()

        def is_seated():
            leader.request.post(f"{api}/night/next", data={})
            return night()["match"] == number

        def have_all_come():
            seats = [seat for table in night()["tables"] for seat in table["seats"]]
            return sum(seat["connected"] for seat in seats) == len(pages)

        until(leader, is_seated, f"match {number}")
        for page in pages:
            code = page.request.get(f"{api}/night").json()["table"]
            expect(page).to_have_url(f"{server.url}/t/{code}")
        # The address changes before the socket opens, and a bot would cover for whoever is slow.
        until(leader, have_all_come, "everyone to reach their table")
        if number == 2:
            # Only the table of the one who has gone is still waiting.
            waiting = [t["code"] for t in night()["tables"] if "Hugo" in str(t["seats"])]
            stuck = next(page for page in pages if page.url.endswith(waiting[0]))
            expect(stuck.locator(".arrivals .empty bdi")).to_have_text("Hugo")
            look_over(stuck)
        if number > 1:
            assert leader.request.post(f"{api}/night/deal", data={}).ok
        for page in pages:
            expect(page.locator(".hand [data-card]").first).to_be_visible()
        for table in night()["tables"]:
            state = leader.request.get(f"{server.url}/api/tables/{table['code']}").json()
            matches.add(state["match"])

    button(leader, "night.plan").tap()
    leader.get_by_label("Deals in each").select_option("1")
    in_sheet(leader, "common.save").tap()
    for page in everyone[:8]:
        button(page, "night.check_in").tap()
    expect(leader.locator(".night .names li")).to_have_count(8)
    wanderer.goto(server.url)
    expect(wanderer.get_by_text("Game night: check in now")).to_be_visible()
    button(leader, "night.start").tap()
    be_seated(everyone[:8], 1)

    button(late, "night.join_late").tap()
    expect(late.get_by_text("You play from the next match.")).to_be_visible()
    expect(late.locator(".table-card")).to_have_count(2)
    look_over(late)
    early = [page for page in everyone[:8] if page.url == leader.url]
    others = [page for page in everyone[:8] if page not in early]
    play_together(early)
    expect(leader.get_by_text("One table is still playing.").last).to_be_visible()
    look_over(leader)
    button(leader, "night.watch_another").tap()
    expect(leader).to_have_url(others[0].url)
    expect(leader.locator(".table.watching")).to_be_visible()
    expect(leader.locator("[data-card]")).to_have_count(0)
    look_over(leader)
    play_together(others)
    expect(late.locator(".night-clock")).to_be_visible()

    server.kill()
    dropout.close()
    server.start()
    staying = [page for page in everyone if page is not dropout]
    for number in 2, 3:
        be_seated(staying, number)
        play_together(staying)

    for page in staying:
        expect(button(page, "night.podium")).to_be_visible()
    button(late, "night.podium").tap()
    expect(late.locator(".podium")).to_be_in_viewport()
    look_over(late)

    expected = {}
    for match in matches:
        text = leader.request.get(f"{server.url}/api/matches/{match}/record").text()
        told = leader.request.get(f"{server.url}/api/matches/{match}/deals/1").json()
        recount_deal(expected, text, told, 1)
    deals = {name: total["deals"] for name, total in expected.items()}
    assert deals == dict.fromkeys(NINE, 3) | {"Hugo": 1, "Isko": 2}
    assert tallies(leader.request.get(api).json()["members"]) == expected
    for part in ".night", ".season":
        rows = late.locator(f"{part} .ranking :is(bdi, .amount)").all_inner_texts()
        shown = dict(zip(rows[::2], rows[1::2], strict=True))
        assert {name: int(text.replace("−", "-")) for name, text in shown.items()} == {
            name: total["stakes"] for name, total in expected.items()
        }

    button(late, "group.share_picture").first.tap()
    with late.expect_download() as saving:
        late.get_by_role("link", name="Save the picture").tap()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    assert "Traceback" not in server.log
