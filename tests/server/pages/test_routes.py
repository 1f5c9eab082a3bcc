import io
import json
import struct
from html.parser import HTMLParser

import pytest
import segno

from pusoydos import PRESETS
from tests.support.messages import LANGUAGES, messages, namespaces

AS_A_BROWSER = {"Accept": "text/html,*/*"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.boot = [], "", None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.tags and self.tags[-1][1].get("id") == "boot" and data.strip():
            self.boot = json.loads(data)
        else:
            self.text += data.replace("\u2060", "")

    def all(self, name, /, **wanted):
        return [a for tag, a in self.tags if tag == name and wanted.items() <= a.items()]

    def preview(self, field):
        return self.all("meta", property=f"og:{field}")[0]["content"]


@pytest.fixture
def fetch(plain):
    async def fetch(path, status=200, **headers):
        async with plain.http.get(plain.url + path, headers=AS_A_BROWSER | headers) as response:
            body = await response.read()
        assert response.status == status, path
        return response.headers, body

    return fetch


@pytest.fixture
def page(fetch):
    async def page(path, status=200, **headers):
        return Page((await fetch(path, status, **headers))[1].decode())

    return page


def png_size(body):
    assert body.startswith(b"\x89PNG")
    return struct.unpack(">II", body[16:24])


async def test_every_screen_gets_the_shell_and_all_that_it_names_is_there(page, fetch):
    paths = ["/t/KMT4QX", "/history", "/m/abc", "/m/abc/2", "/move", "/profile", "/sign-in"]
    paths += ["/ladder", "/learn", "/puzzle", "/"]
    for path in paths:
        shell = await page(path)
        assert shell.boot["messages"] == namespaces("en")["app"]
    assert shell.boot["languages"] == {"en": "English", "tl": "Tagalog"}
    preloaded = [link["href"] for link in shell.all("link", rel="modulepreload")]
    assert f"{shell.boot['assets']}/js/table/screen.js" in preloaded
    assert not [href for href in preloaded if "/waiting/" in href or "/history/" in href]
    for address in {link["href"] for link in shell.all("link")} - {"/api/me"}:
        await fetch(address)


async def test_the_query_outranks_the_cookie_which_outranks_the_browser(page):
    filipino = {"Accept-Language": "fil-PH,en;q=0.8"}
    pages = [
        await page("/", **filipino),
        await page("/", **filipino, Cookie="lang=en"),
        await page("/?lang=tl", Cookie="lang=en"),
        await page("/?lang=klingon"),
    ]
    assert [each.all("html")[0]["lang"] for each in pages] == ["tl", "en", "tl", "en"]
    assert pages[0].boot["messages"] == namespaces("tl")["app"]


async def test_static_files_cache_for_ever_and_no_code_comes_under_an_old_hash(page, fetch):
    assets = (await page("/")).boot["assets"]
    headers, body = await fetch(f"{assets}/js/main.js")
    assert headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]
    for refusing in ("identity", "gzip;q=0, identity"):
        headers, plain = await fetch(f"{assets}/js/main.js", **{"Accept-Encoding": refusing})
        assert plain == body
        assert "Content-Encoding" not in headers
    for path in ("js/main.js", "css/app.css", "locales/en/app.json"):
        await fetch(f"/static/old/{path}", 404)
    headers, _ = await fetch("/static/old/icons/preview.png")
    assert headers["Cache-Control"] == "no-store"
    for path in ("js/nothing.js", "js", "..%2Ftemplates%2Fapp.html", "..%2F..%2F__init__.py"):
        await fetch(f"{assets}/{path}", 404)


async def test_a_wrong_address_gets_a_page_for_people_and_a_code_for_programs(page, fetch):
    assert messages("tl")["site.lost.title"] in (await page("/nowhere?lang=tl", 404)).text
    for path, accept in (("/nowhere", "*/*"), ("/api/nowhere", "text/html")):
        _, body = await fetch(path, 404, Accept=accept)
        assert json.loads(body)["code"] == "not_found"


async def test_each_guide_is_served_for_each_preset_and_language_with_working_links(page, fetch):
    links = set()
    for guide in ("rules", "tips", "faq"):
        for language in LANGUAGES:
            for name, rules in PRESETS.items():
                shown = await page(f"/{guide}?preset={name}&lang={language}")
                assert messages(language)[f"guides.{guide}.title"] in shown.text
                assert "2" + {"S": "♠", "D": "♦"}[rules.suits[-1]] in shown.text
                [current] = shown.all("a", **{"aria-current": "true"})
                assert current["href"] == f"/{guide}?lang={language}&preset={name}"
        sections = {f"#{section['id']}" for section in shown.all("section")}
        links |= {a["href"] for a in shown.all("a")} - sections
    for link in links:
        await fetch(link)


async def test_a_guide_explains_house_rules_as_they_are_typed(page):
    shown = await page(
        "/rules?preset=Big-Two&straights=no_twos&PLAYERS=9&players=3&pass_locks=True"
    )
    english = messages("en")
    for key in ("straights.no_twos", "pass_locks.true", "scoring.cards"):
        assert english[f"rules.{key}.text"].format(size=13) in shown.text
    assert "The other 13 cards" in shown.text
    assert english["guides.house"].format(preset="Big Two") in shown.text


@pytest.mark.parametrize("query", ["preset=%22%3E%3Cimg%3E", "players=9", "players=%C2%B2"])
async def test_rules_that_do_not_exist_are_refused_by_name(page, fetch, query):
    shown = await page(f"/rules?{query}", 400)
    assert messages("en")["guides.not_understood"] in shown.text
    assert len(shown.all("img")) == 1
    problem = json.loads((await fetch(f"/rules.json?{query}", 400))[1])
    assert problem["code"] == "bad_settings"
    assert query.partition("=")[0] in problem["message"]


async def test_changes_come_in_one_order_so_that_a_rule_set_has_one_link(fetch):
    changes = {"players": 3, "hand_size": 17, "match_deals": 5, "bombs": "any", "fours": True}
    query = "&".join(f"{option}={value}" for option, value in sorted(changes.items()))
    reply = json.loads((await fetch(f"/rules.json?{query}"))[1])
    assert list(reply["changes"].items()) == list(changes.items())


async def test_an_invitation_previews_its_host_as_text(plain, page, fetch):
    name = '"><img src=x>{code}ñ'
    host = await plain.player(name=name)
    await host.open_table("private", preset="big-two", options={"players": 3})
    shown = await page(f"/t/{host.code.lower()}")
    assert shown.preview("title") == f"{name} invites you to Pusoy Dos"
    assert shown.preview("description").startswith("Big Two. 2 seats are free")
    assert not shown.all("img")
    assert shown.all("meta", name="robots", content="noindex")
    _, picture = await fetch(shown.preview("image").removeprefix(plain.url))
    assert png_size(picture) == (1200, 630)

    await host.send("start")
    await host.until(lambda state: state["phase"] == "playing")
    assert "magmiron" in (await page(f"/t/{host.code}?lang=tl")).preview("description")


async def test_a_table_with_no_host_is_previewed_by_its_code(plain, page):
    player = await plain.player()
    await player.open_table("quick")
    assert player.code in (await page(f"/t/{player.code}")).preview("title")


async def test_qr_codes_hold_their_links(plain, fetch):
    def modules(link):
        picture = io.BytesIO()
        segno.make_qr(link, error="m", mask=2).save(picture, kind="svg")
        return Page(picture.getvalue().decode()).all("path")[-1]["d"]

    headers, body = await fetch("/t/kmt4qx/qr.svg")
    assert headers["Content-Type"] == "image/svg+xml"
    assert Page(body.decode()).all("path")[-1]["d"] == modules(f"{plain.url}/t/KMT4QX")
    await fetch("/t/KMT4QX/qr.svg", 400, Host="x" * 500)

    player = await plain.player()
    drawn = await player.ask("POST", "/move/qr.svg", {"secret": "a-B_9"})
    assert Page(drawn).all("path")[-1]["d"] == modules(f"{plain.url}/move#a-B_9")
    for secret in ("", "a b", "a" * 129, 7):
        await player.ask("POST", "/move/qr.svg", {"secret": secret}, status=400)


async def test_the_manifest_has_icons_of_the_sizes_that_it_states(page, fetch):
    [link] = (await page("/?lang=tl")).all("link", rel="manifest")
    manifest = json.loads((await fetch(link["href"]))[1])
    assert (manifest["lang"], manifest["display"]) == ("tl", "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        assert "{}x{}".format(*png_size((await fetch(icon["src"]))[1])) == icon["sizes"]
    assert png_size((await fetch("/favicon.ico"))[1]) == (192, 192)
