"""One sitting at the terminal: set the game up, show it, and say where things were left."""

import asyncio
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pusoydos.arena import BotFault, load_bot
from pusoydos.cli import render
from pusoydos.cli.errors import CommandError
from pusoydos.cli.fault_report import report_fault
from pusoydos.cli.terminal.game import Game
from pusoydos.cli.terminal.lines import Lines
from pusoydos.cli.terminal.local_game import LocalGame, Rival
from pusoydos.cli.terminal.saving import RecordKeeper, Save
from pusoydos.record.model import MAX_NAME_LENGTH
from pusoydos.record.names import visible
from pusoydos.rules.deal import generator
from pusoydos.rules.options import Rules

_USUAL_DELAY = 0.7
_MIN_COLUMNS, _MIN_ROWS = 54, 21


def play_here(
    rules: Rules,
    specs: Sequence[str],
    name: str | None,
    seed: int | None,
    delay: float | None,
    record: Path | None,
    plain: bool,
) -> None:
    seats = rules.players - 1
    if len(specs) not in (1, seats):
        raise CommandError(f"give --bots once, or once for each of {seats}, not {len(specs)} times")
    if name is not None and len(name) > MAX_NAME_LENGTH:
        raise CommandError(f"a name is limited to {MAX_NAME_LENGTH} characters")
    shuffler = generator(seed)
    # Always three, so that a seed deals the same cards whoever the rivals are.
    seeds = [shuffler.getrandbits(31) for _ in range(3)]
    try:
        seated = [*specs] * (seats // len(specs))
        rivals = [Rival(spec, load_bot(spec, seeds.pop())) for spec in seated]
    except ValueError as error:
        raise CommandError(str(error)) from None
    if delay is None:
        delay = _USUAL_DELAY if sys.stdin.isatty() else 0
    with _keeping(record) as save:
        game = LocalGame(rules, name or "You", rivals, shuffler, delay, save)
        try:
            asyncio.run(_show(game, plain))
        except BotFault as fault:
            report_fault(fault)


def play_at(
    typed_link: str, name: str | None, preset: str | None, record: Path | None, plain: bool
) -> None:
    # Imported here so that a game against bots starts without loading the network library.
    from pusoydos.cli.terminal.live_game import join
    from pusoydos.client import ClientError
    from pusoydos.client.links import read_link

    try:
        link = read_link(typed_link)
    except ValueError as error:
        raise CommandError(f"{error}; to choose your rivals, use --bots") from None
    if link.code and preset:
        raise CommandError("--preset is for a new table: this one has its own rules")
    quick = {"kind": "quick", "preset": preset or "spades-high"}

    async def sit(save: Save | None) -> None:
        async with join(link, name, quick, save) as game:
            try:
                await _show(game, plain)
            finally:
                if game.is_seated:
                    _say(f"Your seat is held. Return to it with: pusoydos play {game.link}")

    with _keeping(record) as save:
        try:
            asyncio.run(sit(save))
        except ClientError as error:
            raise CommandError(str(error)) from None


async def _show(game: Game, plain: bool) -> None:
    if plain or not _has_room():
        await Lines(game).run()
    else:
        from pusoydos.cli.terminal.screen import Screen

        await Screen(game).run()


def _has_room() -> bool:
    """Whether this is a terminal that can show the full-screen display."""
    columns, rows = shutil.get_terminal_size()
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    has_symbols = render.suit("S") != "S"
    return is_terminal and has_symbols and columns >= _MIN_COLUMNS and rows >= _MIN_ROWS


@contextmanager
def _keeping(record: Path | None) -> Iterator[Save | None]:
    keeper = None if record is None else RecordKeeper(record)
    try:
        yield keeper.save if keeper else None
    finally:
        for file in keeper.files.values() if keeper else ():
            _say(f"Saved {file}. Go over it with: pusoydos review {file}")


def _say(line: str) -> None:
    render.console().print(visible(line), soft_wrap=True)
