"""A bot at a live table, from sitting down to the end of the match."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from pusoydos import record
from pusoydos.bots import Bot
from pusoydos.client.connection import PATIENCE_SECONDS, Connection, Dropped, connect
from pusoydos.client.links import read_link
from pusoydos.client.site import ClientError, visit
from pusoydos.client.views import move_message, rules_of, view_of, winner_of
from pusoydos.protocol import Back, Ready, Start
from pusoydos.protocol.from_server import ErrorMessage
from pusoydos.protocol.state import State
from pusoydos.rules.options import Rules

_PASSING_REFUSALS = ("rate_limited", "unavailable")
_RETRY_SECONDS = 1.0


@dataclass(frozen=True)
class Outcome:
    """How a match ended."""

    seat: int
    wins: tuple[int, ...]
    """Deals won, by seat."""
    totals: tuple[int, ...]
    """Stakes by seat, summed over the match."""
    record: record.Record
    winner: int | None = None
    """The seat that won the match. Left out, it is the one with the most wins."""

    @property
    def won(self) -> bool:
        if self.winner is not None:
            return self.seat == self.winner
        return self.wins[self.seat] == max(self.wins)


def play(
    link: str,
    bot: Bot,
    *,
    name: str | None = None,
    matches: int = 1,
    rules: Rules | None = None,
    against: str = "medium",
    patience: float = PATIENCE_SECONDS,
    queue: bool = False,
) -> Outcome:
    """Seat the bot at the link's table, play `matches` matches, leave, and give the last outcome.

    A link to a site's home opens a practice table under `rules`, with bots of level `against`.
    A lost connection is retried for `patience` seconds; then, or if refused, `ClientError`.
    With `queue`, a full table is no refusal: the bot waits for the next seat.
    """
    return asyncio.run(
        play_async(
            link,
            bot,
            name=name,
            matches=matches,
            rules=rules,
            against=against,
            patience=patience,
            queue=queue,
        )
    )


async def play_async(
    link: str,
    bot: Bot,
    *,
    name: str | None = None,
    matches: int = 1,
    rules: Rules | None = None,
    against: str = "medium",
    patience: float = PATIENCE_SECONDS,
    queue: bool = False,
) -> Outcome:
    """`play` for code that already runs an event loop, such as a notebook."""
    address, code = read_link(link)
    if isinstance(bot, type) or not isinstance(bot, Bot):
        raise ValueError(f"bot must be an object with a choose(view) method, not {bot!r:.60}")
    if matches < 1:
        raise ValueError(f"matches must be at least 1, not {matches}")
    if code is not None and rules is not None:
        raise ValueError("a table has its own rules: to choose them, give only the site's address")
    options = (rules or Rules()).written_options
    practice = {"kind": "practice", "bots": against, "options": options}
    async with visit(address) as site:
        await site.sign_in(name, bot=True)
        if queue and code is not None:
            await site.queue(code)
        else:
            code = await site.sit(code, practice)
        try:
            async with connect(site, code, patience) as connection:
                state = await _Player(connection, bot).play(matches)
            assert state.seat is not None
            assert state.match is not None
            text = await site.record(state.match)
            standing = tuple(state.wins), tuple(state.totals)
            return Outcome(state.seat, *standing, record.loads(text), winner_of(state))
        finally:
            # Nobody else has this guest's token, so the seat would only keep the others waiting.
            with suppress(ClientError):
                await site.leave(code)


class _Player:
    def __init__(self, connection: Connection, bot: Bot) -> None:
        self._connection = connection
        self._bot = bot
        # A state also comes when someone joins or drops, which must not prompt a second answer.
        self._answered: object = None

    async def play(self, matches: int) -> State:
        """Answer the table until enough matches have ended, and give the last one's last state."""
        begun: set[str | None] = set()
        state = None
        while True:
            message = await self._connection.receive()
            if isinstance(message, State):
                state = message
                rules_of(state)  # Better to leave before the first deal than in the middle of it.
                if state.seat is None:
                    if state.position:
                        continue
                    raise ClientError("not_seated", "the bot's seat has been freed")
                if state.phase in ("playing", "deal_over"):
                    begun.add(state.match)
                elif state.phase == "match_over" and len(begun) >= matches:
                    return state
                await self._answer(state)
            elif isinstance(message, Dropped):
                self._answered = None
            elif isinstance(message, ErrorMessage) and message.code in _PASSING_REFUSALS and state:
                await asyncio.sleep(_RETRY_SECONDS)
                self._answered = None
                await self._answer(state)

    async def _answer(self, state: State) -> None:
        due = _due(state)
        occasion = (bool(state.legal), due, state.phase, state.match, state.deal, state.step)
        answered, self._answered = self._answered, occasion
        if occasion == answered:
            return
        if state.legal:
            view = view_of(state)
            # In a thread, so that a slow bot does not miss the socket's heartbeat.
            move = view.check(await asyncio.to_thread(self._bot.choose, view))
            await self._connection.send(move_message(state.step, move))
        elif due is not None:
            await self._connection.send(due)


def _due(state: State) -> Back | Start | Ready | None:
    """What the table is waiting for from this seat, other than a move."""
    own = state.own
    if own is None or state.legal:
        return None
    if own.covered:
        return Back()
    if state.phase == "waiting":
        # The host's role can pass to a bot, and then nobody else may start.
        return Start() if state.table.host == state.seat and all(state.seats) else None
    return Ready() if state.phase != "playing" and not own.ready else None
