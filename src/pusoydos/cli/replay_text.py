"""A record, laid out for reading: a column for each player, a row for each time around."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from pusoydos.cli import render
from pusoydos.record import Record
from pusoydos.record.rule_text import write_rules
from pusoydos.record.writing import tricks
from pusoydos.rules.deal import Deal
from pusoydos.rules.position import Turn


def print_record(match: Record, numbers: Sequence[int]) -> None:
    out = render.console()
    typed = match.names or [""] * match.rules.players
    names = [render.name(name, seat) for seat, name in enumerate(typed)]
    particulars = [write_rules(match.rules)]
    if match.stake is not None:
        particulars.append(f"stake {match.stake}")
    if match.date is not None:
        particulars.append(match.date.isoformat()[:10])
    out.print("; ".join(particulars), style="dim")
    for number in numbers:
        out.print()
        out.rule(Text(f"Deal {number}", "bold"), align="left", style="dim")
        _print_deal(out, match[number - 1], names)
    if not match:
        out.print("The record holds no deal.")
    elif len(numbers) > 1:
        out.print()
        out.rule(Text("Match", "bold"), align="left", style="dim")
        out.print(_totals(match, names))


def _print_deal(out: Console, deal: Deal, names: Sequence[Text]) -> None:
    hands = Table.grid(padding=(0, 2))
    for name, hand in zip(names, deal.dealt, strict=True):
        hands.add_row(name, render.cards(hand))
    if deal.removed:
        hands.add_row(Text("Already played", "dim"), render.cards(deal.removed))
    out.print(hands)

    columns = [Column(name, overflow="fold") for name in names]
    moves = Table(Column(justify="right"), *columns, box=box.SIMPLE, pad_edge=False)
    for number, trick in enumerate(tricks(deal), 1):
        for index, row in enumerate(_rows(trick, len(names))):
            moves.add_row(Text("" if index else str(number), "dim"), *row)
    if deal.scores is not None:
        moves.add_row()
        moves.add_row("Left", *[render.cards(hand) or Text("out", "dim") for hand in deal.hands])
        moves.add_row("Stakes", *map(render.stakes, deal.scores))
    out.print(moves)
    if deal.winner is not None and deal.is_over:
        out.print(Text.assemble(names[deal.winner], " won the deal."))
    else:
        out.print(Text.assemble("Unfinished: ", names[deal.turn], " is on turn."))


def _rows(trick: Iterable[Turn], players: int) -> Iterator[list[Text]]:
    row, last = [Text()] * players, -1
    for seat, move, _ in trick:
        if seat <= last:
            yield row
            row = [Text()] * players
        row[seat], last = render.laid(move), seat
    yield row


def _totals(match: Record, names: Sequence[Text]) -> Table:
    titles = ("Deals won", "Stakes", *(["Chips"] if match.stake else []))
    table = Table("", *[Column(t, justify="right") for t in titles], box=None, pad_edge=False)
    finished = [(deal.winner, deal.scores) for deal in match if deal.scores is not None]
    for seat, name in enumerate(names):
        total = sum(scores[seat] for _, scores in finished)
        chips = [render.stakes(total * match.stake)] if match.stake else []
        wins = sum(winner == seat for winner, _ in finished)
        table.add_row(name, str(wins), render.stakes(total), *chips)
    return table
