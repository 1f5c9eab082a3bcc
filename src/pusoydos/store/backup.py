"""A consistent copy of a SQLite site, taken while it runs."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from pusoydos.store.database import CannotOpen
from pusoydos.store.sqlite import schema_version


def back_up(source: Path, target: Path) -> None:
    """Write one self-contained file, which appears whole or not at all."""
    if not source.is_file():
        raise CannotOpen(f"there is no database at {source}")
    if target.exists():
        raise CannotOpen(f"{target} already exists: name a new file")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            partial = Path(folder, "copy")
            partial.touch(0o600)
            with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as live:
                if not schema_version(live):
                    raise CannotOpen(f"{source} is empty")
                live.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("r+b") as copy:
                os.fsync(copy.fileno())
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotOpen(f"cannot copy {source} to {target}: {cause}") from None
