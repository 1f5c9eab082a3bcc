"""A table as a shared link shows it."""

from typing import Any

import msgspec
from aiohttp import web

from pusoydos.protocol import Refused
from pusoydos.server.http.lookup import find_table
from pusoydos.server.http.services import SERVICES
from pusoydos.store.database import Unavailable
from pusoydos.tables.messages import onlooker_state


async def table_preview(request: web.Request, code: str) -> dict[str, Any] | None:
    """The onlooker's state, if there is such a table and it may be looked up now."""
    context = request.app[SERVICES].context
    try:
        table = await find_table(request, code, None)
    except (Refused, Unavailable):
        return None
    return msgspec.json.decode(
        onlooker_state(table, context.now(), context.house), type=dict[str, Any]
    )
