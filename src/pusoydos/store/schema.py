"""Numbered migrations. A released one is never edited: a change is a new file."""

import re
from importlib.resources import files

from pusoydos.store.database import CannotOpen

_FOLDER = files(__package__) / "migrations"
_FILES = sorted((f for f in _FOLDER.iterdir() if re.fullmatch(r"\d{3}_\w+\.sql", f.name)), key=str)
VERSION = len(_FILES)


def require_current(found: int) -> None:
    """For a visitor, which must not migrate a database from under a running server."""
    if not found:
        raise CannotOpen("there is no site in that database: name yours with --database")
    if upgrade_script(found, serial_key=""):
        raise CannotOpen("the database is from an earlier release: serve it with this one first")


def upgrade_script(found: int, serial_key: str) -> str:
    """The SQL that brings a schema of version `found` up to date; empty if it already is."""
    if found > VERSION:
        raise CannotOpen(
            f"the database is from a newer release (schema {found}; this one knows {VERSION}) "
            "and was left untouched: upgrade pusoydos"
        )
    if found == VERSION:
        return ""
    scripts = [file.read_text(encoding="utf-8") for file in _FILES[found:]]
    return "\n".join(
        [
            "CREATE TABLE IF NOT EXISTS schema_version (version INTEGER NOT NULL);",
            *(script.replace("{serial_key}", serial_key) for script in scripts),
            "DELETE FROM schema_version;",
            f"INSERT INTO schema_version VALUES ({VERSION});",
        ]
    )
