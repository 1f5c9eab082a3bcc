"""Seat a bot at a live table. docs/bots.md has an example."""

from pusoydos.client.playing import Outcome, play, play_async
from pusoydos.client.site import ClientError

__all__ = ["ClientError", "Outcome", "play", "play_async"]
