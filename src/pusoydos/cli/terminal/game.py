"""What the terminal needs from a game, whether it is played here or at a site."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Protocol

from pusoydos.rules.cards import Card
from pusoydos.rules.moves import Move
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View


@dataclass(frozen=True)
class Player:
    name: str
    label: str = ""
    """Such as `medium bot` or `away`."""
    wins: int = 0
    total: int = 0
    paid: tuple[int, int] | None = None
    """Chips for the last deal and for the match, where a site says what it paid."""


@dataclass(frozen=True)
class Scene:
    """All that the person at the keyboard may see, at one moment."""

    rules: Rules
    players: tuple[Player | None, ...]
    seat: int | None
    view: View | None = None
    """None until the first deal."""
    number: int = 0
    hands: tuple[tuple[Card, ...], ...] | None = None
    """The cards left, once the deal is over."""
    winner: int | None = None
    """Of the match, once it is over."""
    tiebreak: bool = False
    offer: str | None = None
    """What Enter does between deals, such as `the next deal`; None while others are awaited."""
    deadline: float | None = None
    """When the table stops waiting, by `time.monotonic`."""
    stake: int | None = None
    """None unless the table plays for chips."""
    link: str | None = None
    is_offline: bool = False
    held_up: str | None = None
    """Why the player may not move just now, even on their turn."""

    @property
    def is_my_turn(self) -> bool:
        if self.view is None or self.is_offline or self.held_up:
            return False
        return not self.view.is_over and self.view.turn == self.seat

    def winnings(self, seat: int) -> tuple[int, int]:
        """For the deal, once it is over, and for the match: in chips, or else in stakes."""
        player, worth = self.players[seat] or Player(""), self.stake or 1
        score = self.view.scores[seat] if self.view and self.view.scores else 0
        return player.paid or (score * worth, player.total * worth)


class Game(Protocol):
    def scenes(self) -> AsyncGenerator[Scene | str, None]:
        """Each new scene, and between them any notice."""

    async def move(self, move: Move) -> None:
        """Make a move that is legal in the last scene."""

    async def proceed(self) -> None:
        """Take up the last scene's offer."""

    async def leave(self) -> None:
        """Give up the seat for good."""
