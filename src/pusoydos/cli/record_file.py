"""Reading the record that a command was given."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pusoydos import record
from pusoydos.cli.errors import CommandError
from pusoydos.record.model import MAX_SIZE

RecordFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A record, or - for standard input.")
]


def read_record(path: Path) -> record.Record:
    """The record in a file, or on standard input for `-`. Any fault is a `CommandError`."""
    try:
        if str(path) == "-":
            return record.loads(sys.stdin.buffer.read(MAX_SIZE + 1))
        return record.load(path)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None
    except record.RecordError as error:
        raise CommandError(f"{path}: {error}") from None
