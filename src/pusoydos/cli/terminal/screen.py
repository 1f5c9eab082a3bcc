"""The full-screen display: pick cards with the arrow keys, or type them."""

import asyncio
import io
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import replace

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from pusoydos.cli import render
from pusoydos.cli.terminal import drawing, wording
from pusoydos.cli.terminal.controls import Controls, Reply
from pusoydos.cli.terminal.game import Game, Scene
from pusoydos.cli.terminal.typed import typed_cards
from pusoydos.rules.cards import Card
from pusoydos.rules.legality import IllegalMove
from pusoydos.rules.moves import Play

_BOARD_ROWS = 19
_KEY_HELP = (
    ("← →", "move along your hand"),
    ("Space, ↑ ↓", "pick a card, or put it back"),
    ("Tab", "step through your legal plays; Shift+Tab steps back"),
    ("Enter", "play what is picked or typed"),
    ("Esc", "put every card back"),
)
_FOOTER = " ←→ Space pick  Tab next  Enter play  p pass  ? help"


class Screen:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._controls = Controls(game, _KEY_HELP)
        self._reply = Reply()
        self._cursor = 0
        self._input = Buffer(multiline=False, on_text_changed=self._on_typing)
        prompt = BufferControl(self._input, input_processors=[BeforeInput(" > ")])
        windows = [
            Window(FormattedTextControl(self._picture), height=self._rows),
            Window(prompt, height=1),
            Window(FormattedTextControl(_FOOTER), style="dim"),
        ]
        self._app: Application[None] = Application(
            Layout(HSplit(windows), prompt),
            key_bindings=self._keys(),
            full_screen=True,
            refresh_interval=0.5,
        )
        # How long a lone Esc might yet turn out to begin an arrow key's sequence, or a chord.
        self._app.ttimeoutlen = 0.05

    async def run(self) -> None:
        follower = asyncio.create_task(self._follow())
        try:
            await self._app.run_async(pre_run=lambda: follower.add_done_callback(self._on_end))
        finally:
            follower.cancel()
            await asyncio.wait([follower])
        if not follower.cancelled():
            follower.result()

    def _on_end(self, _: object = None) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    async def _follow(self) -> None:
        async with aclosing(self._game.scenes()) as scenes:
            async for scene in scenes:
                if isinstance(scene, str):
                    self._reply.line = wording.sentence(drawing.measurable(scene))
                else:
                    players = [
                        replace(p, name=drawing.measurable(p.name)) if p else None
                        for p in scene.players
                    ]
                    self._controls.show(replace(scene, players=tuple(players)))
                    self._reply.line = None
                self._app.invalidate()

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_not_typing = Condition(lambda: not self._input.text)
        actions = {
            "left": lambda: self._step(-1),
            "right": lambda: self._step(1),
            "space": lambda: self._pick(None),
            "up": lambda: self._pick(True),
            "down": lambda: self._pick(False),
            "?": lambda: self._submit("?"),
            "c-d": self._on_end,
        }
        always = {
            "tab": lambda: self._cycle(1),
            "s-tab": lambda: self._cycle(-1),
            "escape": self._clear,
            "enter": lambda: self._submit(self._input.text),
            "c-c": self._on_end,
        }
        for key, action in (actions | always).items():

            def press(_: KeyPressEvent, action: Callable[[], None] = action) -> None:
                is_reading = self._reply.page is not None
                self._reply = Reply()
                # The key that closes a page must not also play a card.
                if not is_reading or action == self._on_end:
                    action()

            keys.add(key, filter=key in always or is_not_typing, eager=True)(press)
        return keys

    def _step(self, by: int) -> None:
        if hand := self._controls.hand:
            self._cursor = (min(self._cursor, len(hand) - 1) + by) % len(hand)

    def _pick(self, wanted: bool | None) -> None:
        if hand := self._controls.hand:
            card, selected = hand[min(self._cursor, len(hand) - 1)], self._controls.selected
            if wanted is None:
                wanted = card not in selected
            (selected.add if wanted else selected.discard)(card)

    def _cycle(self, by: int) -> None:
        view = self._controls.scene and self._controls.scene.view
        self._input.text = ""
        if view and (plays := [set(move.cards) for move in view.legal_moves() if move.cards]):
            selected = self._controls.selected
            index = plays.index(selected) + by if selected in plays else min(by, 0)
            self._controls.selected = plays[index % len(plays)]

    def _clear(self) -> None:
        self._input.text = ""
        self._controls.selected = set()

    def _on_typing(self, _: Buffer) -> None:
        self._reply = Reply()

    def _submit(self, text: str) -> None:
        async def submit() -> None:
            self._reply = await self._controls.enter(text)
            self._app.invalidate()
            if self._controls.has_quit:
                self._on_end()

        self._input.text = ""
        self._app.create_background_task(submit())

    def _rows(self) -> int:
        """A page may take the whole window, as the list of many house rules needs."""
        if self._reply.page is None:
            return _BOARD_ROWS
        return max(_BOARD_ROWS, self._app.output.get_size().rows - 2)

    def _picture(self) -> ANSI:
        width = min(self._app.output.get_size().columns, 100)
        text = io.StringIO()
        out = Console(
            file=text,
            width=width,
            force_terminal=True,
            color_system="standard",
            legacy_windows=False,
            markup=False,
            emoji=False,
            highlight=False,
        )
        scene = self._controls.scene
        parts = self._board(scene, width) if scene else [Text("Connecting...", "dim")]
        out.print(Padding(Group(*parts), (0, 1)))
        return ANSI(text.getvalue().rstrip("\n"))

    def _board(self, scene: Scene, width: int) -> list[RenderableType]:
        if self._reply.page is not None:
            closing = Text.assemble(wording.situation(scene), ("\nEnter goes back.", "dim"))
            return [drawing.title(scene), "", self._reply.page, "", closing]
        is_roomy = width >= drawing.ROOMY_WIDTH
        hand, raised = self._controls.hand, self._raised(scene)
        seats = drawing.players(scene, is_roomy)
        is_playing = scene.view is not None and not scene.view.is_over
        card, cursor = drawing.card_width(scene.rules, width), min(self._cursor, len(hand) - 1)
        hidden = max(0, cursor + 1 - (width - 2) // card)  # The hand scrolls in a narrow window.
        indent = (cursor - hidden) * card + (card - 1) // 2
        offer = Text(f"Press Enter for {scene.offer}.", "yellow") if scene.offer else None
        lines = [
            *seats,
            *[Text()] * (5 - len(seats)),
            *drawing.table(scene, card),
            *(
                drawing.faces(hand[hidden:], raised, card)
                if is_playing
                else drawing.doublings(scene)
            ),
            Text(" " * indent + "^" if hand and is_playing else "", "bold yellow"),
            wording.situation(scene),
            self._reply.line or offer or _verdict(scene, raised),
        ]
        for line in lines:
            line.no_wrap, line.overflow = True, "crop"
        return [drawing.title(scene), *lines]

    def _raised(self, scene: Scene) -> set[Card]:
        """The typed cards rise as they are typed; a half-typed last card is left out."""
        text = self._input.text
        if not text or scene.view is None:
            return self._controls.selected
        for attempt in (text, text[:-1], text[:-2]):
            with suppress(ValueError):
                return set(typed_cards(attempt, scene.view))
        return set()


def _verdict(scene: Scene, raised: set[Card]) -> Text:
    """What the raised cards make, and whether Enter would play them."""
    if not raised or scene.view is None or not scene.is_my_turn:
        return Text("You are watching." if scene.seat is None else "", "dim")
    try:
        play = scene.view.check(raised)
    except IllegalMove as refusal:
        return wording.sentence(f"{refusal}.")
    assert isinstance(play, Play)
    if scene.view.is_exchanging:
        return Text("Enter gives this card back.", "green")
    return Text(f"Enter plays this {render.kind(play, scene.rules)}.", "green")
