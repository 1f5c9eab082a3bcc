"""The full-screen display, driven by the bytes that a terminal sends for each key."""

import asyncio
import io
import re

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from pusoydos import Deal, Rules
from pusoydos.cli.terminal.game import Player, Scene
from pusoydos.cli.terminal.screen import Screen

RIGHT, LEFT, UP, DOWN, TAB, BACK_TAB, ENTER = (
    "\x1b[C",
    "\x1b[D",
    "\x1b[A",
    "\x1b[B",
    "\t",
    "\x1b[Z",
    "\r",
)
HANDS = ["4D 4C 5S 6D 7S 8C 9D 9S 10C JD QD KH 2S", "3D 3C AS"]
DEAL = Deal.from_hands(Rules(players=2), HANDS).play("3D 3C")


class OneTurn:
    """A game that stands at one turn and notes the move."""

    def __init__(self, rival="Ben", deal=DEAL):
        self.deal = deal
        self.players = (Player("You"), Player(rival))
        self.is_shown = asyncio.Event()
        self.moves = asyncio.Queue()

    async def scenes(self):
        yield Scene(self.deal.rules, self.players, 0, self.deal.view(0), number=1)
        self.is_shown.set()
        await asyncio.Event().wait()

    async def move(self, move):
        self.moves.put_nowait(str(move))


async def press(game, keys, columns=80):
    """The move that the keys make, and all that was drawn."""
    drawn = io.StringIO()
    output = Vt100_Output(drawn, lambda: Size(24, columns), enable_cpr=False)
    with create_pipe_input() as keyboard, create_app_session(keyboard, output):
        running = asyncio.create_task(Screen(game).run())
        await game.is_shown.wait()
        while "Your turn" not in drawn.getvalue() and not running.done():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        keyboard.send_text(keys)
        move = await game.moves.get()
        keyboard.send_text("\x03")
        await running
    return move, drawn.getvalue()


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (f" {RIGHT} {ENTER}", "4D 4C"),
        (f"{LEFT}{UP}{DOWN}{RIGHT}{UP}{RIGHT}{UP}{UP}{ENTER}", "4D 4C"),
        (f"{TAB}{TAB}{ENTER}", "9D 9S"),
        (f"{BACK_TAB}{ENTER}", "9D 9S"),
        (f"9s 9d{ENTER}", "9D 9S"),
        (f"44{ENTER}", "4D 4C"),
        (f"2s{ENTER}p{ENTER}", "pass"),
    ],
    ids=ascii,
)
async def test_keys_make_a_move(keys, move):
    made, _ = await press(OneTurn(), keys)
    assert made == move


@pytest.mark.parametrize("columns", [54, 80])
async def test_the_whole_hand_fits_and_a_name_cannot_drive_the_terminal(columns):
    _, drawn = await press(OneTurn("[b]\x1b]0;x\x07"), f"p{ENTER}", columns)
    assert "\x1b]0;" not in drawn
    text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]| ", "", drawn)
    assert "[b]\\u{1b}" in text
    assert "│4││4││5││6││7││8││9││9││10││J││Q││K││2│" in text


@pytest.mark.parametrize(("columns", "edge"), [(60, ""), (80, "│")])
async def test_nineteen_cards_fit_and_one_is_given_back(columns, edge):
    rules = Rules(players=3, hand_size=17, spare_card="lowest", exchange=True)
    deal = Deal.from_hands(rules, [rules.deck[:18], "9D 2S", "KD"], tribute=(1, 0))
    game = OneTurn(deal=deal)
    game.players += (Player("Cora"),)
    move, drawn = await press(game, f"{LEFT}{LEFT}{UP}{ENTER}", columns)
    text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]| ", "", drawn)
    assert "Bengave2♠toYou" in text
    assert "".join(f"│{card.rank}{edge}" for card in deal.hands[0]) in text
    assert move == "7C"
