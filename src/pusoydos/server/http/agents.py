"""Naming a device from its User-Agent, so that a guest can tell their devices apart."""

from collections.abc import Mapping

from aiohttp import hdrs, web

from pusoydos.store.tokens import Agent

# Each claims to be those after it too, so the first that matches is the one.
_BROWSERS = {
    "Messenger": ("Orca-Android", "Messenger"),
    "Facebook": ("FBAN", "FBAV", "FB_IAB"),
    "Instagram": ("Instagram",),
    "Samsung Internet": ("SamsungBrowser",),
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Opera": ("OPR/", "OPT/", "Opera"),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
}
_SYSTEMS = {
    "iPad": ("iPad",),
    "iPhone": ("iPhone",),
    "Android": ("Android",),
    "Chromebook": ("CrOS",),
    "Windows": ("Windows",),
    "Mac": ("Macintosh",),
    "Linux": ("Linux",),
}


def agent_of(request: web.Request) -> Agent:
    """Only names from the lists above are kept, never the header's own text."""
    header = request.headers.get(hdrs.USER_AGENT, "")

    def first(names: Mapping[str, tuple[str, ...]]) -> str:
        return next((name for name, marks in names.items() if any(m in header for m in marks)), "")

    return Agent(first(_BROWSERS), first(_SYSTEMS))
