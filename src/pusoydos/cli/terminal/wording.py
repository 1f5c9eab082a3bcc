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
    "cards": "Pay the winner a stake a card left: double from 10, triple from {size}.",
}
_BOMBED = {"twos": "a single 2", "any": "any smaller play"}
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
        f"Play a single, a pair{', a triple' * rules.triples}{', four' * rules.fours} or five "
        "cards; answer with as many, higher.",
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
        _SCORING[rules.scoring].format(size=rules.hand_size),
        *_house_lines(rules),
        _ending(rules),
    ]


def _house_lines(rules: Rules) -> list[str]:
    bombed = _BOMBED.get(rules.bombs)
    lines = {
        f"Each player is dealt {rules.hand_size} cards.": rules.hand_size != Rules.hand_size,
        "Whoever has the lowest card also gets the spare one.": rules.deals_spare_card,
        "Four cards: two pair, by the higher pair < four of a kind alone.": rules.fours,
        f"Four of a kind with a fifth card, or a straight flush, bombs {bombed}.": bombed,
        "If the next player has one card, your only single is your highest: no pass.": (
            rules.last_card
        ),
        "The last loser gives its winner their highest card, and gets any card back.": (
            rules.exchange
        ),
        "Every payment doubles for each 2 in the winner's last play.": rules.twos_finish,
        "Your payment doubles for each 2 that you still hold.": rules.twos_left,
    }
    return [line for line, applies in lines.items() if applies]


def _ending(rules: Rules) -> str:
    if rules.match_deals:
        return f"The highest total after deal {rules.match_deals} wins; a tie plays on."
    if rules.match_loss:
        return f"The highest total wins once anyone is {rules.match_loss} down; a tie plays on."
    return f"The first to win {rules.wins_needed} takes the match."


def progress(scene: Scene) -> str:
    """The deal's number, and how near the match is to an ending by totals."""
    rules, deal = scene.rules, f"Deal {scene.number}"
    if scene.tiebreak:
        return f"{deal}, tiebreak" if scene.winner is None else deal
    if rules.match_deals:
        return f"{deal} of {rules.match_deals}"
    return f"{deal}, to -{rules.match_loss}" if rules.match_loss else deal


def gifts(scene: Scene) -> list[Text]:
    if scene.view is None or scene.view.exchange is None:
        return []
    names = [name(scene, seat) for seat in range(len(scene.players))]
    return render.gifts(scene.view.exchange, names)


def situation(scene: Scene) -> Text:
    """What is going on, or what the player has to do."""
    view = scene.view
    if scene.is_offline:
        return Text("The connection is lost. Reconnecting...", "bold red")
    if view is None:
        return Text(f"Waiting for players. Invite them with {scene.link}")
    if scene.held_up:
        return Text(scene.held_up, "yellow")
    if view.is_over:
        winner = view.out[0] if scene.winner is None else scene.winner
        prize = f"deal {scene.number}." if scene.winner is None else "the match!"
        if winner == scene.seat:
            return Text(f"You win {prize}", "bold green")
        return Text.assemble(name(scene, winner), f" wins {prize}")
    if not scene.is_my_turn:
        return Text.assemble(name(scene, view.turn), " is thinking...", style="dim")
    turn = ("Your turn. ", "bold yellow")
    if view.exchange and view.is_exchanging:
        return Text.assemble(turn, "Give any card back to ", name(scene, view.exchange.loser), ".")
    if view.must_play:
        must = render.cards([view.must_play])
        return Text.assemble(turn, "One card is next: no single but ", must, ", and no pass.")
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
