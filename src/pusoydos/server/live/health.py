"""Whether the database is taking writes, logged once when that changes."""

import logging

from pusoydos.server import metrics
from pusoydos.store.database import Unavailable

log = logging.getLogger(__name__)


class DatabaseHealth:
    def __init__(self) -> None:
        self.is_up = True
        metrics.DATABASE_UP.set(1)

    def failed(self, error: Unavailable) -> None:
        if self.is_up:
            log.error("database_away", extra={"cause": str(error)})
        self._set(False)

    def succeeded(self) -> None:
        if not self.is_up:
            log.info("database_back")
        self._set(True)

    def _set(self, is_up: bool) -> None:
        self.is_up = is_up
        metrics.DATABASE_UP.set(is_up)
