"""A seat at a site's table."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from pusoydos.cli.terminal import tokens
from pusoydos.cli.terminal.game import Player, Scene
from pusoydos.cli.terminal.saving import Save
from pusoydos.client.connection import Connection, Dropped, connect
from pusoydos.client.links import Link
from pusoydos.client.site import ClientError, SiteClient, visit
from pusoydos.client.views import move_message, rules_of, view_of, winner_of
from pusoydos.protocol import Back, ClientMessage, Cover, Ready, Resume, Start
from pusoydos.protocol.from_server import ErrorMessage, Reacted
from pusoydos.protocol.state import SeatInfo, State
from pusoydos.record.model import default_name
from pusoydos.record.names import visible
from pusoydos.rules.cards import parse_cards
from pusoydos.rules.moves import Move

_UNSEATED = {
    "freed": "The host freed your seat.",
    "handed_over": "The host handed your seat to someone else.",
    "lost": "You lost the match, so your seat went to the next in the queue.",
}


class _Queue:
    """Asking for the next seat, which is done over HTTP."""


class LiveGame:
    def __init__(
        self, site: SiteClient, code: str, connection: Connection, save: Save | None
    ) -> None:
        self._site = site
        self._code = code
        self._connection = connection
        self._save = save
        self._state: State | None = None
        self._is_leaving = False
        self.link = str(Link(site.address, code))
        self.is_seated = False

    async def move(self, move: Move) -> None:
        if self._state is not None:
            await self._connection.send(move_message(self._state.step, move))

    async def proceed(self) -> None:
        if self._state is None or not (offer := _offer(self._state)):
            return
        if not isinstance(offer[0], _Queue):
            await self._connection.send(offer[0])
            return
        try:
            await self._site.queue(self._code)
        except ClientError as refusal:
            await self._connection.report(refusal)

    async def leave(self) -> None:
        self._is_leaving = True
        with suppress(ClientError):
            await self._site.leave(self._code)
            self.is_seated = False

    async def scenes(self) -> AsyncGenerator[Scene | str, None]:
        saved = scene = None
        while True:
            try:
                message = await self._connection.receive()
            except ClientError:
                self.is_seated = False
                if self._is_leaving:  # The last to leave closes the table, and may hear that first.
                    return
                raise
            if isinstance(message, State):
                before, self._state = self._state, message
                # A quick table that has yet to start deals nobody in who has gone.
                is_held = (message.table.kind, message.phase) != ("quick", "waiting")
                self.is_seated = is_held and message.seat is not None
                is_new_result = message.hands and saved != (message.match, message.deal)
                if self._save is not None and message.match and is_new_result:
                    # A failure here is made good after the next deal, as a record holds them all.
                    with suppress(ClientError):
                        self._save(message.match, (await self._site.record(message.match)).decode())
                        saved = message.match, message.deal
                try:
                    scene = self._scene(message)
                except (ValueError, TypeError, IndexError) as error:
                    cause = f"cannot follow this table; pusoydos may need upgrading: {error}"
                    raise ClientError("unreachable", cause) from None
                yield scene
                if before is not None and (news := _news(before, message)):
                    yield news
            elif isinstance(message, Dropped):
                if scene is not None:
                    yield replace(scene, is_offline=True, offer=None, deadline=None)
            elif isinstance(message, ErrorMessage):
                yield f"Refused: {message.message}"
            elif isinstance(message, Reacted) and self._state is not None:
                yield _reaction(self._state, message)

    def _scene(self, state: State) -> Scene:
        players = [
            Player(occupant.name, _label(occupant), wins, total, _paid(state, occupant))
            if occupant
            else None
            for occupant, wins, total in zip(state.seats, state.wins, state.totals, strict=True)
        ]
        offer = _offer(state)
        return Scene(
            rules_of(state),
            tuple(players),
            state.seat,
            view=None if state.phase == "waiting" else view_of(state),
            number=state.deal,
            hands=None if state.hands is None else tuple(map(parse_cards, state.hands)),
            winner=winner_of(state),
            tiebreak=bool(state.tiebreak),
            offer=offer and offer[1],
            deadline=None if state.seconds_left is None else time.monotonic() + state.seconds_left,
            stake=state.table.stake if state.table.for_chips else None,
            link=self.link,
            held_up=_held_up(state),
        )


def _offer(state: State) -> tuple[ClientMessage | _Queue, str] | None:
    """What Enter would ask for, and the words for it."""
    if state.own is None:
        if state.position or state.freed or state.table.kind == "practice":
            return None
        stake = f", at a stake of {state.table.stake}" if state.table.stake else ""
        return _Queue(), f"the next seat{stake}"
    is_host = state.table.host == state.seat
    if state.paused and is_host:
        return Resume(), "play to go on"
    if state.phase == "waiting":
        is_alone = state.table.kind == "quick" and sum(map(bool, state.seats)) == 1
        may_start = is_alone or is_host
        return (Start(), "the first deal, with bots in any empty seats") if may_start else None
    if state.phase == "playing":
        may_return = state.own.covered and not state.legal and not _held_up(state)
        if may_return:
            return Back(), "your seat back"
        if is_host and state.turn is not None and (absent := _stalling(state)):
            return Cover(state.turn), f"a bot to cover for {visible(absent.name)}"
        return None
    if state.own.ready:
        return None
    return Ready(), "a rematch" if state.phase == "match_over" else "the next deal"


def _stalling(state: State) -> SeatInfo | None:
    """The player on turn, if they are away and no timer will move for them."""
    player = None if state.turn is None else state.seats[state.turn]
    if player is None or player.connected or player.covered or player.left:
        return None
    return None if state.table.turn_seconds else player


def _held_up(state: State) -> str | None:
    if state.paused:
        return "The host has paused the table."
    if state.phase == "playing" and state.own and state.own.on_house and state.table.for_chips:
        return "You missed the start of this deal, so a bot plays it for the house."
    if absent := _stalling(state):
        return f"Waiting for {visible(absent.name)} to come back."
    return None


def _news(before: State, after: State) -> str:
    """What has changed about the player's own place, and who has joined the queue."""
    lines = []
    if after.seat is None and before.seat is not None and after.unseated:
        lines.append(_UNSEATED.get(after.unseated, ""))
    if after.seat is not None and before.seat is None:
        lines.append("You have a seat.")
    if after.position and after.position != before.position:
        lines.append(f"You are number {after.position} in the queue.")
    lines += [
        f"{name} is waiting for a seat."
        for position, name in enumerate(after.waiting, 1)
        if position != after.position and name not in before.waiting
    ]
    return " ".join(lines)


def _paid(state: State, occupant: SeatInfo) -> tuple[int, int] | None:
    # Release 0.1 says neither who is staked nor what was paid.
    is_told = any(seat.staked is not False or seat.chips for seat in state.seats if seat)
    return (occupant.paid, occupant.chips) if state.table.for_chips and is_told else None


def _label(occupant: SeatInfo) -> str:
    if occupant.left:
        return "left"
    if occupant.covered:
        return "bot covering"
    if occupant.bot:
        return "bot" if occupant.bot == "program" else f"{occupant.bot} bot"
    return "" if occupant.connected else "away"


def _reaction(state: State, message: Reacted) -> str:
    name = message.name or ""
    if message.seat is not None:
        occupant = state.seats[message.seat]
        name = occupant.name if occupant else default_name(message.seat)
    return f"{name}: {message.reaction.replace('_', ' ').capitalize()}!"


@asynccontextmanager
async def join(
    link: Link,
    name: str | None,
    quick: Mapping[str, object],
    save: Save | None,
) -> AsyncIterator[LiveGame]:
    """Sit at the link's table, or else watch it; a site's home means a quick table."""
    async with visit(link.site, tokens.recall(link.site)) as site:
        if not await _is_known(site):
            await site.sign_in(name, bot=False)
            tokens.remember(link.site, site.token or "")
        elif name is not None:
            await site.request("PATCH", "/api/me", {"name": name})
        try:
            code = await site.sit(link.code, quick)
        except ClientError as refusal:
            if refusal.code not in ("table_full", "seat_freed") or link.code is None:
                raise
            code = link.code
        async with connect(site, code) as connection:
            yield LiveGame(site, code, connection, save)


async def _is_known(site: SiteClient) -> bool:
    if site.token is None:
        return False
    try:
        await site.request("GET", "/api/me")
    except ClientError as refusal:
        if refusal.code != "unauthorized":
            raise
        return False
    return True
