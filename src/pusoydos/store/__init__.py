"""Everything that the site keeps, in SQLite or PostgreSQL behind one narrow interface."""

from __future__ import annotations

from pusoydos.store.admissions import Admissions
from pusoydos.store.daily import DailyTries
from pusoydos.store.database import CannotOpen, Database
from pusoydos.store.device_matches import DeviceMatches
from pusoydos.store.devices import Devices
from pusoydos.store.groups import Groups
from pusoydos.store.guests import Guests
from pusoydos.store.leases import Leases
from pusoydos.store.ledger import Ledger
from pusoydos.store.matches import Matches
from pusoydos.store.mistakes import Mistakes
from pusoydos.store.moderation import Moderation
from pusoydos.store.orders import Orders
from pusoydos.store.puzzles import Puzzles
from pusoydos.store.ratings import Ratings
from pusoydos.store.sqlite import SQLite
from pusoydos.store.tables import Tables

NEEDS_POSTGRES = 'PostgreSQL needs the postgres extra: in the checkout, pip install ".[postgres]"'


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.admissions = Admissions(database)
        self.daily = DailyTries(database)
        self.device_matches = DeviceMatches(database)
        self.devices = Devices(database)
        self.groups = Groups(database)
        self.guests = Guests(database)
        self.leases = Leases(database)
        self.ledger = Ledger(database)
        self.matches = Matches(database)
        self.mistakes = Mistakes(database)
        self.moderation = Moderation(database)
        self.orders = Orders(database)
        self.puzzles = Puzzles(database)
        self.ratings = Ratings(database)
        self.tables = Tables(database)

    @classmethod
    async def open(cls, location: str, beside_servers: bool = False) -> Store:
        """Open and migrate a SQLite path or a PostgreSQL URL, or raise `CannotOpen`.

        `beside_servers` takes it as it is instead, while they run.
        """
        if not is_postgres(location):
            return cls(await SQLite.open(location, beside_servers))
        try:
            from pusoydos.store.postgres import Postgres
        except ImportError:
            raise CannotOpen(NEEDS_POSTGRES) from None
        return cls(await Postgres.open(location, beside_servers))
