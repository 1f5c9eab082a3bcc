"""The cookie that holds a visitor's language."""

from aiohttp import web

from pusoydos.i18n import translators
from pusoydos.server.http.addresses import is_https

LANGUAGE_COOKIE = "lang"
_YEAR_SECONDS = 365 * 24 * 3600


def confirm_language(request: web.Request, response: web.Response, chosen: object) -> None:
    """Set again the cookie that a page has set: Safari drops a script's after seven days."""
    sent = request.cookies.get(LANGUAGE_COOKIE, "")
    if sent == chosen and sent in translators():
        secure = is_https(request) or None
        response.set_cookie(
            LANGUAGE_COOKIE, sent, max_age=_YEAR_SECONDS, samesite="Lax", secure=secure
        )
