"""A long history for a SQLite site, made by copying the rows of matches that it really played."""

import sqlite3
from contextlib import closing
from pathlib import Path

# A copy's ids begin with its own random tag, so that they scatter over the indexes as real ones do.
_RENAMED = {
    "guests": ("id",),
    "devices": ("id", "guest_id"),
    "ledger": ("guest_id", "match_id"),
    "matches": ("id",),
    "match_seats": ("match_id", "guest_id"),
    "deals": ("match_id",),
    "deal_seats": ("match_id",),
}


def grow(database: Path, deals: int) -> int:
    """Multiply the guests, matches, deals and ledger until about so many deals are kept."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("PRAGMA cache_size = -500000")
        connection.executescript("DELETE FROM tables; DELETE FROM holdings; DELETE FROM listings")
        [(kept,)] = connection.execute("SELECT COUNT(*) FROM deals")
        connection.execute("CREATE TEMP TABLE copies (tag TEXT)")
        for _ in range(deals // kept - 1):
            connection.execute("INSERT INTO copies VALUES (lower(hex(randomblob(4))))")
        for table, renamed in _RENAMED.items():
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            values = {name: f"tag || {name}" if name in renamed else name for name in columns}
            if table == "ledger":
                # The word that a reference begins with stays first.
                values |= {"id": "NULL", "reference": "replace(reference, ' ', ' ' || tag)"}
            connection.execute(
                f"INSERT INTO {table} SELECT {', '.join(values.values())} FROM {table}, copies"
            )
        return int(connection.execute("SELECT COUNT(*) FROM deals").fetchone()[0])
