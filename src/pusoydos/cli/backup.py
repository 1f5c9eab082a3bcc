"""`pusoydos backup`."""

from pathlib import Path
from typing import Annotated

import typer

from pusoydos.cli.database_flag import DatabaseFlag, default_database
from pusoydos.cli.errors import CommandError


def backup(
    target: Annotated[Path, typer.Argument(metavar="FILE", help="A new file to write.")],
    database: DatabaseFlag = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Copy a SQLite site consistently, while it runs. To restore, serve the copy."""
    import json

    from pusoydos.store import is_postgres
    from pusoydos.store.backup import back_up
    from pusoydos.store.database import CannotOpen

    if database and is_postgres(database):
        raise CommandError("backup copies SQLite sites: use pg_dump for PostgreSQL")
    try:
        back_up(Path(database).expanduser() if database else default_database(), target)
    except CannotOpen as error:
        raise CommandError(str(error)) from None
    size = target.stat().st_size
    report = {"file": str(target), "bytes": size}
    print(json.dumps(report) if as_json else f"Wrote {str(target)!r}, {size:,} bytes")
