from contextlib import AsyncExitStack
from urllib.robotparser import RobotFileParser

import pytest

from pusoydos.groups import group
from pusoydos.store import guests, moderation
from tests.support.command_line import pusoydos
from tests.support.hosting import start_site


@pytest.fixture
async def visitor(http, tmp_path):
    async with AsyncExitStack() as stack:

        async def arrive(**config):
            return await (await start_site(stack, http, str(tmp_path / "db"), **config)).player()

        yield arrive


async def test_the_hosts_name_for_the_site_is_everywhere_and_stays_text(visitor):
    ana = await visitor(site_name="Lola's <b>")
    for path in "/", "/rules", "/privacy":
        page = await ana.get(path)
        assert 'og:site_name" content="Lola&#39;s &lt;b&gt;"' in page
        assert "Lola's <b>" not in page
    assert '"short_name": "Lola\'s <b>"' in await ana.get("/manifest.webmanifest")
    assert (await ana.get("/api/site"))["name"] == "Lola's <b>"
    await ana.ask("PATCH", "/api/me", {"name": "lolas b"}, 400)


@pytest.mark.parametrize("language", ["en", "tl"])
async def test_the_privacy_page_takes_its_periods_from_the_code(visitor, monkeypatch, language):
    monkeypatch.setattr(guests, "NEWCOMER_SECONDS", 771 * guests.DAY)
    monkeypatch.setattr(guests, "IDLE_SECONDS", 772 * guests.DAY)
    monkeypatch.setattr(guests, "WALLET_SECONDS", 773 * guests.DAY)
    monkeypatch.setattr(moderation, "REPORT_SECONDS", 774 * guests.DAY)
    monkeypatch.setattr(group, "IDLE_SECONDS", 775 * guests.DAY)
    page = await (await visitor()).get(f"/privacy?lang={language}")
    assert [days for days in range(771, 776) if f" {days} " not in page] == []


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("ana@example.org", '<a href="mailto:ana@example.org">ana@example.org</a>'),
        ("https://example.org/?a&b", '<a href="https://example.org/?a&amp;b">'),
        ("javascript:alert(1)", "<p>javascript:alert(1)</p>"),
        (None, "Ask whoever sent you the link"),
    ],
)
async def test_a_contact_is_a_link_only_if_it_is_an_address(visitor, contact, shown):
    assert shown in await (await visitor(contact=contact)).get("/privacy")


async def test_crawlers_may_preview_a_table_but_make_no_guest(visitor):
    robots = RobotFileParser()
    robots.parse((text := await (await visitor()).get("/robots.txt")).splitlines())
    paths = "/", "/t/BCDFGH", "/privacy", "/api/me", "/rules.json"
    assert [robots.can_fetch("any", path) for path in paths] == [True, True, True, False, False]
    assert {"Disallow: /rules?", "Allow: /rules?lang=tl$"} < set(text.splitlines())


@pytest.mark.parametrize("flag", ["--site-name", "--contact"])
def test_too_long_a_text_is_refused(flag, tmp_path):
    assert flag in pusoydos("serve", flag, "x" * 201, "--database", tmp_path / "db").refusal()
