"""The one page behind every screen of the browser client, and the page for no such page."""

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from pusoydos.server.pages.rendering import render, translator_for
from pusoydos.server.pages.repeats import kept

routes = web.RouteTableDef()

_LONGEST_NAME = 30


@routes.get("/")
@kept
def public_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    return render(request, "app.html", title=t("site.title"), summary=t("site.summary"))


@routes.get("/learn")
async def lesson_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    return render(request, "app.html", title=t("lesson.preview"), summary=t("lesson.goal"))


@routes.get("/puzzle")
@routes.get("/puzzle/{id}")
async def puzzle_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    return render(request, "app.html", title=t("puzzle.preview"), summary=t("puzzle.challenge"))


@routes.get("/daily")
async def daily_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    return render(request, "app.html", title=t("kind.daily"), summary=t("daily.about"))


@routes.get("/ladder")
async def ladder_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    return render(request, "app.html", title=t("ladder.title"), summary=t("ladder.about"))


@routes.get("/analyse")
@routes.get("/record")
async def analysis_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    title, summary = t("analysis.preview"), t("analysis.challenge")
    return render(
        request, "app.html", title=title, summary=summary, unlisted="hand" in request.query
    )


@routes.get("/house-rules")
async def house_rules_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    title = request.query.get("name", "").strip()[:_LONGEST_NAME] or t("rules.house")
    return render(request, "app.html", title=title, summary=t("house.preview"), unlisted=True)


@routes.get("/history")
@routes.get("/move")
@routes.get("/profile")
@routes.get("/sign-in")
@routes.get("/t/{code:[a-z0-9]{16}}")  # A table on the visitor's own device.
async def personal_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    return render(
        request, "app.html", title=t("site.title"), summary=t("site.summary"), unlisted=True
    )


@routes.get("/m/{id}")
@routes.get(r"/m/{id}/{deal:\d+}")
async def match_screen(request: web.Request) -> web.Response:
    t = translator_for(request)
    title, summary = t("site.match.title"), t("site.match.summary")
    return render(request, "app.html", title=title, summary=summary, unlisted=True)


@web.middleware
async def friendly_not_found(request: web.Request, handler: Handler) -> web.StreamResponse:
    """People get a page; programs, which don't ask for HTML, keep their coded error."""
    try:
        return await handler(request)
    except web.HTTPNotFound:
        if request.path.startswith("/api/") or "text/html" not in request.headers.get(
            hdrs.ACCEPT, ""
        ):
            raise
        return render(request, "not-found.html", status=404, unlisted=True)
