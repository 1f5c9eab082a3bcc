"""What the player's input does, on either kind of display."""

from dataclasses import dataclass

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from pusoydos import bots
from pusoydos.cli import render
from pusoydos.cli.terminal import wording
from pusoydos.cli.terminal.game import Game, Scene
from pusoydos.cli.terminal.typed import command, typed_cards
from pusoydos.rules.cards import Card
from pusoydos.rules.legality import IllegalMove
from pusoydos.rules.moves import PASS, MoveLike
from pusoydos.rules.view import View


@dataclass
class Reply:
    """What to show after an input. With neither a line nor a page, the game has moved on."""

    line: Text | None = None
    page: RenderableType | None = None


class Controls:
    def __init__(self, game: Game, key_help: tuple[tuple[str, str], ...] = ()) -> None:
        self._game = game
        self._key_help = key_help
        self._by_suit = False
        self._advised_to_pass: View | None = None
        self.scene: Scene | None = None
        self.selected: set[Card] = set()
        self.has_quit = False

    @property
    def hand(self) -> list[Card]:
        """The player's cards, in the order that they like to see them."""
        if self.scene is None or self.scene.view is None:
            return []
        suits = self.scene.rules.suits
        return sorted(self.scene.view.hand, key=lambda c: self._by_suit and suits.index(c.suit))

    def show(self, scene: Scene) -> None:
        """Move on to a scene. Cards that were picked ahead of the turn stay picked."""
        is_same_deal = self.scene is not None and self.scene.number == scene.number
        self.scene = scene
        self.selected = self.selected.intersection(self.hand) if is_same_deal else set()

    async def enter(self, text: str) -> Reply:
        """Act on a typed line, or with an empty one, on the selected cards."""
        word = command(text)
        if word == "quit":
            self.has_quit = True
            await self._game.leave()
            return Reply()
        if word == "help":
            keys = Table.grid(padding=(0, 3))
            for key, meaning in (*self._key_help, *wording.TYPING_HELP):
                keys.add_row(Text(key, "bold"), meaning)
            return Reply(page=keys)
        if (scene := self.scene) is None:
            return Reply(Text("The table is not ready yet."))
        if word == "rules":
            return Reply(page=Text("\n".join(wording.rule_lines(scene.rules))))
        if word == "moves":
            return Reply(page=wording.legal_moves(scene))
        if word == "sort":
            self._by_suit = not self._by_suit
            return Reply(Text(f"Sorted by {'suit' if self._by_suit else 'rank'}."))
        if scene.is_offline:
            return Reply(Text("Nothing can be sent until the connection is back."))
        if scene.is_my_turn:
            return await self._take_turn(scene, text, word)
        if scene.offer is None:
            return Reply(Text("It is not your turn."))
        if text.strip():
            return Reply(Text(f"Press Enter for {scene.offer}, or type quit."))
        await self._game.proceed()
        return Reply()

    async def _take_turn(self, scene: Scene, text: str, word: str | None) -> Reply:
        assert scene.view is not None
        view = scene.view
        if word == "hint":
            hint = view.check(bots.create("medium").choose(view))
            self.selected = set(hint.cards)
            self._advised_to_pass = None if hint.cards else view
            return Reply(
                Text.assemble("Hint: ", render.move(hint, view.rules), (". Enter takes it.", "dim"))
            )
        try:
            chosen: MoveLike = PASS if word == "pass" else typed_cards(text, view) or self.selected
            if not chosen and view.legal_moves() != [PASS] and view != self._advised_to_pass:
                return Reply(
                    Text("Choose some cards, or type p to pass, h for a hint, ? for help.")
                )
            move = view.check(chosen)
        except (IllegalMove, ValueError) as refusal:
            line = wording.sentence(f"{refusal}.")
            line.style = "red"
            return Reply(line)
        self.selected = set()
        await self._game.move(move)
        return Reply()
