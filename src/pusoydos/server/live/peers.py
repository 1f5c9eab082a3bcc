"""The other servers on the same database, and the news that this one trades with them."""

from pusoydos.store.database import Database


class Peers:
    def __init__(self, database: Database, own_id: str) -> None:
        self.own_id = own_id
        self.possible = database.shared
        """Whether another server could change a row. On SQLite, none can."""
        self._database = database

    def tell(self, *words: object) -> None:
        if self.possible:
            self._database.publish(" ".join(map(str, (self.own_id, *words))))

    def read(self, news: str) -> list[str]:
        """The words that another server told. A server hears its own too, which read as none."""
        words = news.split()
        return [] if words[:1] == [self.own_id] else words[1:]
