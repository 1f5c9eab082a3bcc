"""Whether this site allows a name, of a guest or a group."""

from aiohttp import web

from pusoydos.server.config import CONFIG
from pusoydos.server.http.services import SERVICES
from pusoydos.tables import refused_names


async def check_name(request: web.Request, name: str, of_group: bool = False) -> None:
    words = await request.app[SERVICES].store.moderation.words()
    refused_names.check(name, request.app[CONFIG].site_name, words, of_group)
