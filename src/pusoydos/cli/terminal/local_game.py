"""A match against bots in this process."""

import asyncio
import datetime
from collections.abc import AsyncGenerator, Sequence
from random import Random
from typing import NamedTuple

from pusoydos import record
from pusoydos.arena.faults import ask
from pusoydos.bots import Bot
from pusoydos.cli.terminal.game import Player, Scene
from pusoydos.cli.terminal.saving import Save
from pusoydos.rules.deal import Deal
from pusoydos.rules.match import Match
from pusoydos.rules.moves import Move
from pusoydos.rules.options import Rules

_BOT_NAMES = ("Ben", "Cora", "Dado")


class Rival(NamedTuple):
    spec: str
    bot: Bot


class LocalGame:
    """The person has seat 0."""

    def __init__(
        self,
        rules: Rules,
        name: str,
        rivals: Sequence[Rival],
        shuffler: Random,
        delay: float,
        save: Save | None,
    ) -> None:
        self._rules = rules
        self._names = [name, *_BOT_NAMES[: len(rivals)]]
        self._rivals = rivals
        self._shuffler = shuffler
        self._delay = delay
        self._save = save
        self._moves: asyncio.Queue[Move] = asyncio.Queue()
        self._proceeding = asyncio.Event()
        self._is_waiting = False

    async def move(self, move: Move) -> None:
        # A key that is held down can send a second move before the next scene is drawn.
        if self._is_waiting:
            self._is_waiting = False
            self._moves.put_nowait(move)

    async def proceed(self) -> None:
        self._proceeding.set()

    async def leave(self) -> None:
        """There is no seat to give up."""

    async def scenes(self) -> AsyncGenerator[Scene | str, None]:
        match, matches = Match(self._rules), 1
        deals: list[Deal] = []
        while True:
            deal = match.next_deal(self._shuffler)
            while not deal.is_over:
                self._is_waiting = deal.turn == 0
                yield self._scene(match, deal)
                deal = (
                    deal.play(await self._moves.get()) if deal.turn == 0 else await self._bot(deal)
                )
            match = match.add(deal)
            deals.append(deal)
            if self._save is not None:
                text = record.dumps(deals, names=self._names, date=datetime.date.today())
                self._save(str(matches), text)
            self._proceeding.clear()
            yield self._scene(match, deal)
            await self._proceeding.wait()
            if match.is_over:
                match, matches, deals = Match(self._rules), matches + 1, []

    async def _bot(self, deal: Deal) -> Deal:
        spec, bot = self._rivals[deal.turn - 1]
        after, _ = await asyncio.gather(
            asyncio.to_thread(ask, bot, spec, deal), asyncio.sleep(self._delay)
        )
        return after

    def _scene(self, match: Match, deal: Deal) -> Scene:
        labels = ["", *[f"{rival.spec[-24:]} bot" for rival in self._rivals]]
        offer = "a rematch" if match.is_over else "the next deal"
        return Scene(
            self._rules,
            tuple(map(Player, self._names, labels, match.wins, match.totals)),
            seat=0,
            view=deal.view(0),
            number=len(match.winners) + (not deal.is_over),
            hands=deal.hands if deal.is_over else None,
            winner=match.winner,
            tiebreak=match.tiebreak,
            offer=offer if deal.is_over else None,
        )
