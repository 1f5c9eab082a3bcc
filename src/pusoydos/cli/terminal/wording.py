"""The sentences that both kinds of display say."""

import re

from rich.text import Text

from pusoydos.cli import render
from pusoydos.cli.terminal.game import Scene
from pusoydos.record.names import visible
from pusoydos.rules.cards import Card
from pusoydos.rules.options import Rules
from pusoydos.rules.ranking import RUNS

TYPING_HELP = (
    ("3d 3s", "play those cards"),
    ("33", "play by rank alone: the weakest that will do"),
    ("p, pass", "pass"),
    ("h, hint", "what the medium bot would do"),
    ("m, moves", "every legal move"),
    ("s, sort", "sort by suit, or by rank again"),
    ("r, rules", "this table's rules"),
    ("quit", "leave the table"),
)
_SCORING = {
    "places": "Take a stake from each player placed below you; pay one to each above.",
    "winner": "Everyone pays the winner one stake.",
    "cards": "Pay the winner a stake a card left: double at 10 to 12, triple at 13.",
}
_MOST_MOVES_LISTED = 40


def name(scene: Scene, seat: int) -> Text:
    player = scene.players[seat]
    return render.name(player.name if player else "", seat, "bold")


def sentence(message: object) -> Text:
    """An error or a notice, made harmless, with its cards in colour."""
    text, shown = visible(str(message)), Text()
    parts = re.split(r"\b((?:10|[2-9JQKA])[CDHS])\b", text[:1].upper() + text[1:])
    for index, part in enumerate(parts):
        shown.append(render.cards([Card(part)]) if index % 2 else part)
    return shown


def suit_order(rules: Rules) -> str:
    return " < ".join(map(render.suit, rules.suits))


def rule_lines(rules: Rules) -> list[str]:
    # The ranking lists a run with its top card last, which is not how anyone says 23456.
    runs = ["-".join(run).replace("3-4-5-6-2", "2-3-4-5-6") for run in RUNS[rules.straights]]
    return [
        f"Ranks run from 3 up to A, then 2. Suits: {suit_order(rules)}.",
        "Play a single, a pair, a triple or five cards; answer with as many, higher.",
        "Five cards: straight < flush < full house < four of a kind < straight flush.",
        f"The lowest straight is {runs[0]}, and the highest {runs[-1]}.",
        "Flushes go by suit, then top card."
        if rules.flushes == "suit"
        else "Flushes go by their top card.",
        "If you pass, you sit out the rest of the trick."
        if rules.pass_locks
        else "If you pass, you may still answer a later play.",
        "The lowest card opens the first deal; then the last winner leads."
        if rules.winner_leads
        else "The lowest card opens every deal.",
        "A deal goes on until only one player holds cards."
        if rules.play_on
        else "A deal ends when the first player is out.",
        _SCORING[rules.scoring],
        f"The first to win {rules.wins_needed} takes the match.",
    ]


def situation(scene: Scene) -> Text:
    """What is going on, or what the player has to do."""
    view = scene.view
    if scene.is_offline:
        return Text("The connection is lost. Reconnecting...", "bold red")
    if view is None:
        return Text(f"Waiting for players. Invite them with {scene.link}")
    if view.is_over:
        winner = view.out[0]
        prize = "the match!" if scene.is_match_over else f"deal {scene.number}."
        if winner == scene.seat:
            return Text(f"You win {prize}", "bold green")
        return Text.assemble(name(scene, winner), f" wins {prize}")
    if not scene.is_my_turn:
        return Text.assemble(name(scene, view.turn), " is thinking...", style="dim")
    turn = ("Your turn. ", "bold yellow")
    if view.must_include:
        return Text.assemble(
            turn, "Open with a play that holds ", render.cards([view.must_include])
        )
    if view.to_beat is None:
        return Text.assemble(turn, "Lead anything.")
    if len(view.legal_moves()) == 1:
        return Text.assemble(turn, "Nothing beats ", render.laid(view.to_beat), ": Enter passes.")
    return Text.assemble(turn, "Beat ", render.laid(view.to_beat), " or pass.")


def legal_moves(scene: Scene) -> Text:
    moves = scene.view.legal_moves() if scene.view else []
    shown = [render.laid(move) for move in moves[:_MOST_MOVES_LISTED]]
    if more := len(moves) - len(shown):
        shown.append(Text(f"and {more} more", "dim"))
    return Text(",  ").join(shown) or Text("It is not your turn.")
