"""`pusoydos backup`."""

from pathlib import Path
from typing import Annotated

import typer

from pusoydos.cli.database_flag import DatabaseFlag, default_database
from pusoydos.cli.errors import CommandError


def backup(
    target: Annotated[
        Path, typer.Argument(metavar="FILE", help="A new file to write; with --keep, a folder.")
    ],
    database: DatabaseFlag = None,
    keep: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Date the copy, and keep only the latest N."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Copy a SQLite site consistently, while it runs. To restore, serve the copy."""
    import json
    from datetime import UTC, datetime

    from pusoydos.store import is_postgres
    from pusoydos.store.backup import back_up, back_up_dated
    from pusoydos.store.database import CannotOpen

    if database and is_postgres(database):
        raise CommandError("backup copies SQLite sites: use pg_dump for PostgreSQL")
    source = Path(database).expanduser() if database else default_database()
    deleted: list[Path] = []
    try:
        if keep is None:
            back_up(source, target)
        else:
            target, deleted = back_up_dated(source, target, keep, datetime.now(UTC))
    except CannotOpen as error:
        raise CommandError(str(error)) from None
    size = target.stat().st_size
    if as_json:
        print(json.dumps({"file": str(target), "bytes": size, "deleted": list(map(str, deleted))}))
        return
    print(f"Wrote {str(target)!r}, {size:,} bytes")
    for file in deleted:
        print(f"Deleted {str(file)!r}")
