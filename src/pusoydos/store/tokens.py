"""The secrets that sign a device in, and the hashes that are stored in their place."""

import hashlib
import secrets
from typing import NamedTuple

from pusoydos.store.database import Step


class Agent(NamedTuple):
    """What a device is, as far as its owner needs to tell it from their others."""

    browser: str = ""
    system: str = ""


UNKNOWN_AGENT = Agent()


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    # The weakest secret, a recovery phrase, is 95 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def device_id(token: str) -> str:
    """Stands for a token, and cannot be turned back into it."""
    return hashed(token)[:24]


def add_device(guest: str, token: str, agent: Agent, now: float, seen_at: float | None) -> Step:
    return Step(
        "INSERT INTO devices (id, token_hash, guest_id, browser, system, signed_in_at, seen_at) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (device_id(token), hashed(token), guest, *agent, now, seen_at),
    )
