"""Turning a template into a response, in the visitor's language."""

import gzip
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

import jinja2
from aiohttp import hdrs, web

from pusoydos.i18n import Translator, translators
from pusoydos.server.config import Config
from pusoydos.server.http.addresses import public_origin
from pusoydos.server.http.language_cookie import LANGUAGE_COOKIE
from pusoydos.server.http.services import SERVICES
from pusoydos.server.pages.assets import ENTRIES, Assets
from pusoydos.server.pages.languages import choose_language
from pusoydos.server.pages.learning import learning_files

_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Pages:
    """Everything that pages are made from."""

    config: Config
    assets: Assets
    templates: jinja2.Environment
    translators: Mapping[str, Translator]
    """In which `site.title` is the host's name for the site."""


PAGES = web.AppKey("pages", Pages)


@cache
def _shipped_assets() -> Assets:
    return Assets.read(files("pusoydos") / "web", learning_files())


def load_pages(config: Config) -> Pages:
    assets = _shipped_assets()
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("pusoydos", "web/templates"),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.globals |= {
        "assets": assets,
        "bot_delay": config.bot_delay,
        "languages": {code: t("site.language") for code, t in translators().items()},
        "modules": assets.closure(*ENTRIES),
    }
    named = {
        code: replace(t, messages={**t.messages, "site.title": config.site_name})
        for code, t in translators().items()
    }
    return Pages(config, assets, templates, named)


def translator_for(request: web.Request) -> Translator:
    language = choose_language(
        translators(),
        request.query.get("lang", ""),
        request.cookies.get(LANGUAGE_COOKIE, ""),
        request.headers.get(hdrs.ACCEPT_LANGUAGE, ""),
    )
    return request.app[PAGES].translators[language]


def accepts_gzip(request: web.Request) -> bool:
    return bool(_GZIP.search(request.headers.get(hdrs.ACCEPT_ENCODING, "")))


def localized(
    request: web.Request, text: str, media_type: str, *, status: int = 200
) -> web.Response:
    """A response whose words depend on the visitor, compressed where they allow it."""
    body = text.encode()
    headers: dict[str, str] = {
        hdrs.CACHE_CONTROL: "no-cache",
        hdrs.CONTENT_LANGUAGE: translator_for(request).language,
        hdrs.VARY: "Accept-Encoding, Accept-Language, Cookie",
    }
    if accepts_gzip(request):
        body = gzip.compress(body, compresslevel=6, mtime=0)
        headers[hdrs.CONTENT_ENCODING] = "gzip"
    return web.Response(
        body=body, status=status, content_type=media_type, charset="utf-8", headers=headers
    )


def render(
    request: web.Request, template: str, *, status: int = 200, **context: object
) -> web.Response:
    page = request.app[PAGES].templates.get_template(template)
    text = page.render(
        t=translator_for(request),
        origin=public_origin(request),
        url=request.rel_url,
        notice=request.app[SERVICES].notice,
        coach=request.app[SERVICES].compiler.readiness,
        **context,
    )
    return localized(request, text, "text/html", status=status)
