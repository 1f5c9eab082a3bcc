"""A scene as a picture: the players, the cards on the table and the hand."""

import math
import re
import time
import unicodedata
from collections.abc import Collection, Sequence

from rich.table import Column, Table
from rich.text import Text

from pusoydos.cli import render
from pusoydos.cli.terminal import wording
from pusoydos.cli.terminal.game import Player, Scene
from pusoydos.record.names import visible
from pusoydos.record.writing import tricks
from pusoydos.rules.cards import Card
from pusoydos.rules.layout import laid_out
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View

ROOMY_WIDTH = 68
"""From this many columns, thirteen cards fit at their full width."""
_CARD_WIDTHS = (5, 4, 3)
"""At the last, each card's right edge is under the next card."""
_HURRY_SECONDS = 10
_MOST_DOTS = 5
_MODIFIER = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")


def measurable(text: str) -> str:
    """The text without joiners, selectors and skin tones, which terminals measure differently.

    The screen is redrawn cell by cell, so one name of a disputed width would garble its line.
    """
    return "".join(
        character
        for character in unicodedata.normalize("NFC", visible(text))
        if unicodedata.category(character) not in ("Cf", "Me") and not _MODIFIER.match(character)
    )


def title(scene: Scene) -> Table:
    facts = [wording.progress(scene)] if scene.number else []
    facts += [scene.rules.name or "house rules", wording.suit_order(scene.rules)]
    if scene.stake is not None:
        facts.append(f"stake {scene.stake}")
    clock = Text()
    if scene.deadline is not None:
        left = max(0, math.ceil(scene.deadline - time.monotonic()))
        clock = Text(f"{left} s", "bold red" if left <= _HURRY_SECONDS else "dim")
    bar = Table.grid(Column(no_wrap=True), Column(justify="right", no_wrap=True), expand=True)
    bar.add_row(
        Text.assemble(("Pusoy Dos", "bold yellow"), ("   ".join(["", *facts]), "dim")), clock
    )
    return bar


def players(scene: Scene, is_roomy: bool) -> list[Text]:
    """A line for each seat: whose turn it is, their wins and total, cards held and last move."""
    rows = [_player_cells(scene, seat, is_roomy) for seat in range(len(scene.players))]
    for column in zip(*rows, strict=True):
        width = max(cell.cell_len for cell in column)
        for cell in column:
            cell.align("left", width)
    return [Text("  " if is_roomy else " ").join(filter(None, row)) for row in rows]


def _player_cells(scene: Scene, seat: int, is_roomy: bool) -> list[Text]:
    player, view = scene.players[seat], scene.view
    is_on_turn = view is not None and not view.is_over and view.turn == seat
    name = wording.name(scene, seat) if player else Text("empty seat", "dim")
    player = player or Player("")
    name.truncate(20 if is_roomy else 10, overflow="ellipsis")
    if seat == scene.seat:
        name.stylize("yellow")
    label = Text(player.label if is_roomy else "bot" * ("bot" in player.label), "dim")
    cells = [Text(">" if is_on_turn else " ", "bold yellow"), name, label]
    if view is None:
        return cells
    paid, total = map(render.stakes, scene.winnings(seat))
    cells += [_wins(player.wins, scene.rules), total]
    if view.scores is not None and scene.hands is not None:
        return [
            *cells,
            Text.assemble("(", paid, ")"),
            render.cards(scene.hands[seat]) or Text("out"),
        ]
    count = view.counts[seat]
    backs = ("▮" * count).ljust(scene.rules.hand_size) if is_roomy else ""
    held = Text.assemble((f"{count:2} ", "bold"), backs, style="red" if count <= 2 else "cyan")
    move = _last_move(view, seat)
    return [*cells, held, Text() if move is None else render.laid(move)]


def _wins(wins: int, rules: Rules) -> Text:
    if rules.match_deals or rules.match_loss:
        return Text()  # Only the total counts.
    if (needed := rules.wins_needed) > _MOST_DOTS:
        return Text(f"{wins}/{needed}", "yellow")
    return Text.assemble(("●" * wins, "yellow"), ("○" * (needed - wins), "dim"))


def _last_move(view: View, seat: int) -> Move | None:
    # A finished trick stays in view until the next lead, or its last pass would never be seen.
    trick = tricks(view)[-1] if view.trick_history else []
    return next((turn.move for turn in reversed(trick) if turn.seat == seat), None)


def table(scene: Scene, width: int) -> list[Text]:
    """A caption and the last play, in five lines. Until the first play, any exchange."""
    plays = [turn for turn in scene.view.trick_history if turn.move.cards] if scene.view else []
    if scene.view is None or not plays:
        return [*wording.gifts(scene), *[Text()] * 5][:5]
    seat, play, _ = plays[-1]
    assert isinstance(play, Play)
    is_taken = scene.view.to_beat is None
    caption = f": {render.kind(play, scene.rules)}" + ", takes the trick" * is_taken
    lines = [
        Text.assemble(wording.name(scene, seat), caption),
        *faces(laid_out(play), (), width)[1:],
    ]
    if is_taken:
        for line in lines:
            line.stylize("dim not bold")
    return lines


def doublings(scene: Scene) -> list[Text]:
    """A line for each payment that twos doubled, in the five lines where the hand was."""
    debts = (scene.view and scene.view.debts) or ()
    lines = [
        Text.assemble(wording.name(scene, seat), f": {doubled}")
        for seat, doubled in enumerate(map(render.doublings, debts))
        if doubled
    ]
    return [Text(), *lines, *[Text()] * 4][:5]


def faces(cards: Sequence[Card], raised: Collection[Card], width: int) -> list[Text]:
    """Cards side by side in five lines, the raised ones a line higher than the rest."""
    inner = max(width - 2, 2)
    lines = [Text() for _ in range(5)]
    for card in cards:
        edge, ink = "bold yellow" if card in raised else "dim", render.ink(card)
        side = ("│", edge)
        picture = [
            Text(f"╭{'─' * inner}╮", edge),
            Text.assemble(side, (card.rank.ljust(inner), ink), side),
            Text.assemble(side, (render.suit(card.suit).center(inner), ink), side),
            Text(f"╰{'─' * inner}╯", edge),
        ]
        picture.insert(4 if card in raised else 0, Text(" " * (inner + 2)))
        for line, part in zip(lines, picture, strict=True):
            line.append(part[:width] if card != cards[-1] else part)
    return lines


def card_width(rules: Rules, columns: int) -> int:
    """The widest at which the largest hand of these rules fits between the margins."""
    most = rules.hand_size + rules.deals_spare_card + rules.exchange
    return next((width for width in _CARD_WIDTHS if width * most <= columns - 2), _CARD_WIDTHS[-1])
