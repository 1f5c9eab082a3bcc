"""The line-by-line display, for pipes, small windows and screen readers."""

import asyncio
import sys
import threading
from contextlib import aclosing, suppress

from rich.text import Text

from pusoydos.cli import render
from pusoydos.cli.terminal import wording
from pusoydos.cli.terminal.controls import Controls
from pusoydos.cli.terminal.game import Game, Scene
from pusoydos.rules.cards import MAX_TEXT_LENGTH
from pusoydos.rules.view import View


class Lines:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._controls = Controls(game)
        self._out = render.console()
        self._wants_input = asyncio.Event()
        self._asked: object = None

    async def run(self) -> None:
        self._say(Text("Pusoy Dos. Type ? for help, or quit.", "dim"))
        tasks = [asyncio.create_task(self._narrate()), asyncio.create_task(self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        done.pop().result()

    async def _listen(self) -> None:
        while not self._controls.has_quit:
            # Piped lines wait for their turn. A person may ask for the rules, or quit, at any time.
            if not sys.stdin.isatty():
                await self._wants_input.wait()
            if (line := await _read_line()) is None:
                self._out.print()
                return
            if not sys.stdin.isatty():
                self._say(render.name(line) if line.strip() else Text())
            self._wants_input.clear()
            reply = await self._controls.enter(line)
            if shown := reply.line or reply.page:
                self._out.print(shown)
                self._prompt()

    async def _narrate(self) -> None:
        async with aclosing(self._game.scenes()) as scenes:
            async for scene in scenes:
                if isinstance(scene, str):
                    self._say(wording.sentence(scene))
                    self._prompt()
                    continue
                before = self._controls.scene
                self._controls.show(scene)
                self._tell(before, scene)
                occasion = (scene.number, scene.view, scene.offer, scene.is_offline, scene.held_up)
                if occasion != self._asked:
                    self._asked = occasion
                    self._prompt()

    def _tell(self, before: Scene | None, scene: Scene) -> None:
        view, old = scene.view, before.view if before else None
        if scene.is_offline:
            self._say(wording.situation(scene))
            return
        if view is None:
            if before is None or before.players != scene.players:
                self._say(wording.situation(scene))
                self._say(_roll(scene))
            return
        if scene.held_up and scene.held_up != (before and before.held_up):
            self._say(wording.situation(scene))
        if view == old:
            return
        if old is None or old.is_over or view.history[: len(old.history)] != old.history:
            old = None
            heading = f"\n{wording.progress(scene)}: {scene.rules.name or 'house rules'}"
            self._say(Text(f"{heading}, {wording.suit_order(scene.rules)}", "bold"))
            self._say(_roll(scene))
        for gift in wording.gifts(scene)[1 + bool(old.history) if old else 0 :]:
            self._say(Text.assemble("  ", gift))
        for seat, move, leads in view.trick_history[len(old.trick_history) if old else 0 :]:
            if leads:
                self._out.print()
            self._say(
                Text.assemble("  ", wording.name(scene, seat), ": ", render.move(move, scene.rules))
            )
        if view.is_over:
            self._tell_result(scene, view)

    def _tell_result(self, scene: Scene, view: View) -> None:
        self._say(Text.assemble("\n", wording.situation(scene)))
        for seat, player in enumerate(scene.players):
            if player is None or view.scores is None or scene.hands is None:
                continue
            paid, total = map(render.stakes, scene.winnings(seat))
            doubled = view.debts and render.doublings(view.debts[seat])
            self._say(
                Text.assemble(
                    *("  ", wording.name(scene, seat), ": ", paid),
                    *(", total ", total, f", won {player.wins}; "),
                    render.cards(scene.hands[seat]) or "out",
                    f" ({doubled})" if doubled else "",
                )
            )

    def _prompt(self) -> None:
        scene = self._controls.scene
        if scene is None or not (scene.is_my_turn or scene.offer):
            self._wants_input.clear()
            return
        if scene.view is not None and scene.is_my_turn:
            counts = [
                Text.assemble(wording.name(scene, seat), f" {count}")
                for seat, count in enumerate(scene.view.counts)
                if seat != scene.seat
            ]
            self._say(Text.assemble("Cards left: ", Text(", ").join(counts), style="dim"))
            self._say(Text.assemble("Your hand: ", render.cards(self._controls.hand)))
            self._say(wording.situation(scene))
        else:
            self._say(Text(f"Press Enter for {scene.offer}.", "yellow"))
        self._out.print("> ", end="")
        self._wants_input.set()

    def _say(self, text: Text) -> None:
        self._out.print(text, soft_wrap=True)


def _roll(scene: Scene) -> Text:
    return Text(", ").join(
        Text.assemble(wording.name(scene, seat), f" ({player.label})" if player.label else "")
        for seat, player in enumerate(scene.players)
        if player is not None
    )


async def _read_line() -> str | None:
    """The next line of input, or None at its end."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()
    # A daemon thread on the unbuffered stream: an executor would keep the process waiting for
    # Enter after the game has ended, and a buffer's lock, still held at exit, would abort it.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)

    def read() -> None:
        line = b""
        with suppress(OSError):
            line = stream.readline(4 * MAX_TEXT_LENGTH + 4)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(lines.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    line = await lines.get()
    return line.decode("utf-8-sig", errors="replace").strip() if line else None
