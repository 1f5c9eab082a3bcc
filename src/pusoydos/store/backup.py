"""A consistent copy of a SQLite site, taken while it runs."""

import os
import re
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from pusoydos.store.database import CannotOpen
from pusoydos.store.sqlite import schema_version


def back_up(source: Path, target: Path) -> None:
    """Write one self-contained file, which appears whole or not at all."""
    if target.exists():
        raise CannotOpen(f"{target} already exists: name a new file, or use --keep with a folder")
    _copy(source, target)


def back_up_dated(source: Path, folder: Path, keep: int, now: datetime) -> tuple[Path, list[Path]]:
    """Add a copy to a folder, then delete all but the latest. Gives the copy, and what went."""
    target = folder / f"{source.stem}-{now.astimezone(UTC):%Y-%m-%d-%H%M%S}Z.db"
    dated = re.compile(re.escape(source.stem) + r"-\d{4}-\d\d-\d\d-\d{6}Z\.db")
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        _copy(source, target)
        others = [
            file for file in folder.iterdir() if dated.fullmatch(file.name) and file != target
        ]
        old = sorted(others, reverse=True)[keep - 1 :]
        for file in old:
            file.unlink(missing_ok=True)
    except FileExistsError:
        raise CannotOpen(f"{folder} is a file: --keep takes a folder") from None
    except OSError as error:
        raise CannotOpen(f"cannot keep copies in {folder}: {error.strerror}") from None
    return target, old


def _copy(source: Path, target: Path) -> None:
    if not source.is_file():
        raise CannotOpen(f"there is no database at {source}")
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
