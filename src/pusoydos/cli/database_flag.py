"""`--database`, as `serve` and `backup` both take it."""

from pathlib import Path
from typing import Annotated

import typer

DatabaseFlag = Annotated[
    str | None,
    typer.Option(
        envvar="PUSOYDOS_DATABASE",
        help="A SQLite path or a postgresql:// URL.",
        show_default="a file in your data folder",
    ),
]


def default_database() -> Path:
    from platformdirs import user_data_path

    return user_data_path("pusoydos", appauthor=False) / "pusoydos.db"
