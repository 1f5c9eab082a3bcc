"""Pages about the site itself: what it keeps of people, and what a crawler may read."""

import re

from aiohttp import hdrs, web

from pusoydos.groups import group
from pusoydos.i18n import translators
from pusoydos.server.config import CONFIG, Config
from pusoydos.server.pages.guides.routes import GUIDES
from pusoydos.server.pages.rendering import render
from pusoydos.server.pages.static import FOR_A_DAY
from pusoydos.store import guests, moderation

routes = web.RouteTableDef()


def _link(contact: str) -> str | None:
    if re.fullmatch(r"https?://\S+", contact):
        return contact
    return f"mailto:{contact}" if re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", contact) else None


def privacy_context(config: Config) -> dict[str, object]:
    periods = {
        "newcomer": guests.NEWCOMER_SECONDS,
        "idle": guests.IDLE_SECONDS,
        "wallet": guests.WALLET_SECONDS,
        "group": group.IDLE_SECONDS,
        "report": moderation.REPORT_SECONDS,
    }
    days = {what: seconds // guests.DAY for what, seconds in periods.items()}
    return {"days": days, "contact": config.contact, "link": _link(config.contact or "")}


@routes.get("/privacy")
async def privacy(request: web.Request) -> web.Response:
    return render(request, "privacy.html", status=200, **privacy_context(request.app[CONFIG]))


@routes.get("/robots.txt")
async def robots(request: web.Request) -> web.Response:
    # Tables and matches are left open, or a chat could show no preview. Each says noindex itself.
    lines = ["User-agent: *"]
    for guide in GUIDES:
        lines += [f"Allow: /{guide}?lang={language}$" for language in translators()]
        lines.append(f"Disallow: /{guide}?")  # The rule sets that they link to have no end.
    lines += ["Disallow: /rules.json", "Disallow: /api/", ""]
    return web.Response(text="\n".join(lines), headers={hdrs.CACHE_CONTROL: FOR_A_DAY})
