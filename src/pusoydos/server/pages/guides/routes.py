"""The guides' addresses."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial

from aiohttp import web

from pusoydos import PRESETS, Rules
from pusoydos.i18n import Translator
from pusoydos.protocol import Refused
from pusoydos.server.pages.guides.choices import choices, values_of
from pusoydos.server.pages.guides.clashes import change
from pusoydos.server.pages.guides.differences import nearest_preset, rule_set_name
from pusoydos.server.pages.guides.faq import questions
from pusoydos.server.pages.guides.tips import tips
from pusoydos.server.pages.guides.topic import as_text
from pusoydos.server.pages.guides.topics import explain
from pusoydos.server.pages.guides.variations import SWITCHED_ON
from pusoydos.server.pages.rendering import localized, render, translator_for
from pusoydos.server.pages.repeats import kept

routes = web.RouteTableDef()

GUIDES = {
    "rules": lambda rules, t: list(explain(rules, t).values()),
    "tips": tips,
    "faq": questions,
}
_TRUTHS = {"true": True, "false": False}


def _rules_in(query: Mapping[str, str]) -> Rules:
    """The rule set that a query names: a `preset`, and any options on top of it."""
    rules = Rules.preset(query["preset"].strip().lower()) if "preset" in query else Rules()
    options: dict[str, object] = {}
    for option in rules.options.keys() & query.keys():
        text = query[option].strip().lower()[:40]
        options[option] = int(text) if text.isdecimal() else _TRUTHS.get(text, text)
    return rules.replace(**options)


def _as_query(changes: Mapping[str, object]) -> dict[str, str]:
    return {option: as_text(value) for option, value in changes.items()}


def _switch_on(rules: Rules, option: str) -> dict[str, str]:
    # The spare card is nothing to read about until there is one.
    needs = {"players": 3, "hand_size": 17} if option == "spare_card" else {}
    return _as_query(needs | change(rules, option, SWITCHED_ON[option]).changes)


def guide_context(name: str, asked: Mapping[str, str], t: Translator) -> dict[str, object]:
    try:
        rules, understood = _rules_in(asked), True
    except ValueError:
        rules, understood = Rules(), False
    # Only what the page understands is carried into its links.
    known = ("lang", *(("preset", *rules.options) if understood else ()))
    return {
        "guide": name,
        "guides": GUIDES,
        "topics": GUIDES[name](rules, t),
        "rules": rules,
        "presets": PRESETS,
        "nearest": nearest_preset(rules)[0],
        "players": [
            (choice, _as_query(choice["changes"])) for choice in values_of(rules, "players", t)
        ],
        "switch_on": partial(_switch_on, rules),
        "understood": understood,
        "query": {key: asked[key] for key in known if key in asked},
    }


@routes.get(f"/{{guide:{'|'.join(GUIDES)}}}")
@kept
def guide(request: web.Request) -> web.Response:
    context = guide_context(request.match_info["guide"], request.query, translator_for(request))
    return render(request, "guide.html", status=200 if context["understood"] else 400, **context)


@routes.get("/rules.json")
@kept
def explained(request: web.Request) -> web.Response:
    t = translator_for(request)
    try:
        rules = _rules_in(request.query)
    except ValueError as error:
        raise Refused("bad_settings", str(error)) from None
    nearest, differences = nearest_preset(rules)
    reply = {
        "name": rule_set_name(rules, t),
        "options": rules.options,
        "nearest": nearest,
        "differences": differences,
        "changes": {o: v for o, v in rules.options.items() if v != getattr(PRESETS[nearest], o)},
        "topics": [asdict(topic) for topic in explain(rules, t).values()],
        "choices": choices(rules, t),
    }
    return localized(request, json.dumps(reply, ensure_ascii=False), "application/json")
