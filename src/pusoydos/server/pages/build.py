"""What a browser keeps for offline play, worked out from what the server has now."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from yarl import URL

from pusoydos import PRESETS, Rules
from pusoydos.i18n import Translator
from pusoydos.server.pages.assets import ENTRIES, MEDIA_TYPES, PRACTICE_ENTRIES, Asset, Assets
from pusoydos.server.pages.guides.routes import GUIDES, guide_context
from pusoydos.server.pages.rendering import Pages
from pusoydos.server.pages.site import privacy_context
from pusoydos.store.moderation import Notice

WORKER = "service-worker.js"
_FIRST_STYLES = "css/app.css"
_HTML = "text/html; charset=utf-8"
_NAMESPACE = re.compile(rb'\bloadMessages\("(\w+)"\)')
_USUAL = {"preset": str(Rules().name), "players": str(Rules().players)}
"""What a guide's address means by saying nothing. They are left out of the addresses kept."""

Entry = tuple[str, str, str]
"""An address, a media type and the text that is kept there."""


@dataclass(frozen=True, slots=True)
class Build:
    id: str
    """Changes with any byte that is kept."""
    worker: Asset
    packs: dict[str, Asset]
    """Many small texts in one download: `app` for everyone, and the guides by language."""
    weights: dict[str, int]
    """By language, the bytes that it all takes to download."""


def make_build(pages: Pages) -> Build:
    """Slow, since it writes every guide."""
    assets, translators = pages.assets, pages.translators
    # These come one by one: the browser has them already, or they seldom change and are large.
    singles = [*assets.closure(*ENTRIES), _FIRST_STYLES]
    singles += [path for path in assets.files if path.startswith("device/")]
    texts = [
        (assets.url(path), assets.files[path].media_type, assets.files[path].body.decode())
        for path in _needed(assets)
        if path not in singles
    ]
    for t in translators.values():
        about: dict[str, object] = {
            "title": t("site.title"),
            "summary": t("site.summary"),
            "kept": True,
        }
        # These cost no data there, and would otherwise come one after another.
        about["practice_modules"] = assets.closure(*ENTRIES, *PRACTICE_ENTRIES)
        texts.append(_page(pages, t, "/app", "app.html", about))
    packs = {"app": _packed(texts)}
    packs |= {language: _packed(list(_guides(pages, t))) for language, t in translators.items()}
    everything = assets.version.encode() + b"".join(pack.body for pack in packs.values())
    build = hashlib.sha256(everything).hexdigest()[:10]
    described = {
        "id": build,
        "assets": assets.prefix,
        "files": {assets.url(path): _integrity(assets.files[path].body) for path in singles},
        "languages": list(translators),
        "pages": [f"/{name}" for name in (*GUIDES, "privacy")],
        "usual": _USUAL,
    }
    script = f"self.BUILD = {json.dumps(described)};".encode() + assets.files[WORKER].body
    worker = Asset(MEDIA_TYPES[".js"], script, gzip.compress(script, mtime=0))
    shared = sum(
        each.weight for each in (worker, packs["app"], *map(assets.files.__getitem__, singles))
    )
    return Build(build, worker, packs, {code: shared + packs[code].weight for code in translators})


def _needed(assets: Assets) -> Iterator[str]:
    """Even the screens that need a server, so that an open tab never asks one for old code."""
    scripts = b"".join(asset.body for path, asset in assets.files.items() if path.endswith(".js"))
    namespaces = {"app", *map(bytes.decode, _NAMESPACE.findall(scripts))}
    for path, asset in assets.files.items():
        if path.startswith("locales/"):
            is_needed = path.rpartition("/")[2].removesuffix(".json") in namespaces
        elif path.startswith("css/"):
            is_needed = asset.body not in assets.files[_FIRST_STYLES].body
        else:
            is_needed = path.startswith("js/") or path.endswith(".svg")
        if is_needed:
            yield path


def _guides(pages: Pages, t: Translator) -> Iterator[Entry]:
    """Like next to like, where gzip sees what they share."""
    for name in GUIDES:
        for preset in PRESETS:
            context = guide_context(name, {"lang": t.language, "preset": preset}, t)
            yield _page(pages, t, f"/{name}", "guide.html", context, preset=preset)
    yield _page(pages, t, "/privacy", "privacy.html", privacy_context(pages.config))


def _address(path: str, t: Translator, **query: str) -> str:
    """As the service worker's `addressOf` spells it."""
    asked = {"lang": t.language, **query}.items() - _USUAL.items()
    return f"{path}?{urlencode(sorted(asked))}"


def _page(
    pages: Pages, t: Translator, path: str, template: str, context: dict[str, object], **query: str
) -> Entry:
    """With nothing in it that passes, such as the host's notice, or that is any one visitor's."""
    address = _address(path, t, **query)
    lasting = {"origin": "", "notice": Notice({}, None), "coach": "ready"}
    page = pages.templates.get_template(template)
    return address, _HTML, page.render(context, t=t, url=URL(address), **lasting)


def _packed(entries: list[Entry]) -> Asset:
    body = json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode()
    return Asset(MEDIA_TYPES[".json"], body, gzip.compress(body, mtime=0))


def _integrity(body: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(body).digest()).decode()
