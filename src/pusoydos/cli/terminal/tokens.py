"""The terminal's guest at each site, kept so that a seat and chips outlive the window."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

import platformdirs


def _file(site: str) -> Path:
    name = hashlib.sha256(site.encode()).hexdigest()[:32]
    return platformdirs.user_data_path("pusoydos", appauthor=False) / "guests" / name


def recall(site: str) -> str | None:
    try:
        token = _file(site).read_text(encoding="ascii").strip()
    except (OSError, UnicodeDecodeError):
        return None
    return token if re.fullmatch(r"[!-~]{1,200}", token) else None


def remember(site: str, token: str) -> None:
    # Without a writable home the game still works, with a new guest each time.
    with suppress(OSError):
        file = _file(site)
        file.parent.mkdir(parents=True, exist_ok=True)
        with open(file, "w", encoding="ascii", opener=_for_owner_only) as stream:
            stream.write(token)


def _for_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
