"""What a live table is given. It knows nothing else of the server that holds it."""

from collections.abc import Callable
from dataclasses import dataclass

from pusoydos.server.live.background import Background
from pusoydos.server.live.connection import Outbox
from pusoydos.server.live.group_news import GroupNews
from pusoydos.server.live.health import DatabaseHealth
from pusoydos.server.live.peers import Peers
from pusoydos.server.workers.house_bots import HouseBots
from pusoydos.store import Store
from pusoydos.tables.table import House


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    now: Callable[[], float]
    house: House
    store: Store
    health: DatabaseHealth
    bots: HouseBots
    outbox: Outbox
    peers: Peers
    group_news: GroupNews
    background: Background
