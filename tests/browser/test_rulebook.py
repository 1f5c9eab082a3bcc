"""The browser explains any rule set as the server does, from data and with no connection."""

import json
import re
from random import Random
from urllib.parse import urlencode

from playwright.sync_api import expect

from pusoydos import PRESETS
from pusoydos.rules.options import CHOICES, LATER_CHOICES, RANGES
from tests.support.browser import wait_for_notice
from tests.support.friends import button, choose

# Without the marks that only lay text out, and what only the guides show.
COMPARE = """async (queries) => {
  const { boot } = await import(new URL("core/i18n.js", scripts));
  const { explain } = await import(new URL("waiting/topic.js", scripts));
  const plain = (value) => JSON.parse(
    JSON.stringify(value, (key, each) => key === "ours" ? undefined : each)
      .replace(/[\\u2060\\u2068\\u2069]/g, ""));
  return Promise.all(queries.map(async (query) => {
    const served = await (await fetch(`/rules.json?${query}&lang=${boot.lang}`)).json();
    const own = await explain(Object.fromEntries(new URLSearchParams(query))).catch((e) => e);
    return JSON.stringify([served, own].map((reply) => reply.code ?? plain(reply)));
  }));
}"""


def lines(reply):
    return json.dumps(reply, indent=1, sort_keys=True).splitlines()


def queries(rng, count):
    values = {**CHOICES, **LATER_CHOICES, **RANGES}
    for _ in range(count):
        asked = {o: rng.choice(values[o]) for o in rng.sample(sorted(values), rng.randrange(12))}
        suits = {"suits": "".join(rng.sample("CDHS", 4))} if rng.random() < 0.5 else {}
        yield urlencode({"preset": rng.choice(list(PRESETS)), **asked, **suits})


def test_the_rulebook_says_what_the_server_would(visit, site):
    """If it does not, run scripts/browser_rulebook.py."""
    edges = [
        *("", "match_deals=1", "match_loss=37", "preset=Big-Two&suits=shdc&unknown=1"),
        *("players=3&hand_size=17&spare_card=lowest&suits=SHCD", "match_loss=1&match_deals=1"),
        *("preset=constructor", "players=5", "suits=CCCC", "match_deals=41", "wins_needed=0"),
    ]
    for lang, asked in (("en", [*edges, *queries(Random(1), 90)]), ("tl", edges[:5])):
        page = visit(f"{site.url}/?lang={lang}")
        page.evaluate(
            "scripts = new URL(`${JSON.parse(boot.textContent).assets}/js/`, location.href)"
        )
        pairs = [json.loads(pair) for pair in page.evaluate(COMPARE, asked)]
        for query, (served, own) in zip(asked, pairs, strict=True):
            assert lines(own) == lines(served), query
        assert sum(served != "bad_settings" for served, _ in pairs) > len(asked) / 2


def test_practice_rules_can_be_changed_with_no_connection(visit, site):
    page = visit(site.url)
    button(page, "home.practice").tap()
    button(page, "results.change").tap()
    expect(page.locator("[data-option=hand_size]")).to_be_visible()
    page.context.set_offline(True)
    choose(page, "hand_size", "17")
    expect(page.locator("[data-option=spare_card] .example")).to_be_visible()
    button(page, "common.done").tap()
    expect(page.get_by_role("radio", name="3", exact=True)).to_be_checked()
    page.get_by_role("radio", name="4", exact=True).check()
    wait_for_notice(page, re.compile("too few cards for four hands of 17"))
    expect(page.get_by_role("radio", name="Spades high")).to_be_checked()
