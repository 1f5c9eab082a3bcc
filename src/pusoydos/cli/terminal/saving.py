"""Keeping the records of the matches played in one sitting."""

import os
from collections.abc import Callable
from pathlib import Path

from pusoydos.cli.errors import CommandError

Save = Callable[[str, str], None]
"""Takes what tells a match from the others, and its record so far."""


class RecordKeeper:
    """The first match goes to the file named, and later ones to `NAME-2`, `NAME-3` and so on."""

    def __init__(self, first: Path) -> None:
        # Checked now, since finding out after the first deal would lose it.
        if os.path.lexists(first):
            raise CommandError(f"{first} already exists: name a new file for the record")
        try:
            first.touch()
            first.unlink()
        except OSError as error:
            raise CommandError(f"cannot write {first}: {error.strerror}") from None
        self._first = first
        self.files: dict[str, Path] = {}

    def save(self, match: str, text: str) -> None:
        file = self.files.get(match) or self._unused_name()
        partial = file.with_name(f"{file.name}.partial")
        try:
            partial.write_text(text, encoding="utf-8")
            partial.replace(file)
        except OSError as error:
            raise CommandError(f"cannot write {file}: {error.strerror}") from None
        self.files[match] = file

    def _unused_name(self) -> Path:
        file, number = self._first, 1
        while file.exists():
            number += 1
            file = self._first.with_stem(f"{self._first.stem}-{number}")
        return file
