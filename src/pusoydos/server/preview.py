"""A table as a shared link shows it."""

from typing import Any

import msgspec
from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.server.lookup import find_table
from pusoydos.server.site import SITE
from pusoydos.store.database import Unavailable
from pusoydos.tables.messages import onlooker_state


async def table_preview(request: web.Request, code: str) -> dict[str, Any] | None:
    """The onlooker's state, if there is such a table and it may be looked up now."""
    hall = request.app[SITE].hall
    try:
        table = await find_table(request, code, None)
    except (Refused, Unavailable):
        return None
    return msgspec.json.decode(onlooker_state(table, hall.now(), hall.house), type=dict[str, Any])
