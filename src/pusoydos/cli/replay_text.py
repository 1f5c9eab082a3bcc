"""A record, laid out for reading: a column for each player, a row for each time around."""

from collections.abc import Iterable, Iterator, Sequence

from rich.segment import Segments
from rich.table import Column, Table
from rich.text import Text

from pusoydos.cli import render
from pusoydos.record import Record
from pusoydos.record.rule_text import write_rules
from pusoydos.record.writing import tricks
from pusoydos.rules.cards import Card
from pusoydos.rules.deal import Deal
from pusoydos.rules.position import Turn

_LONGEST_HEADING = 16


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
        lines = _deal_lines(match[number - 1], names, match.stand_ins(number - 1))
        out.print(Segments(part for line in lines for part in line.render(out, "\n")), crop=False)
    if not match:
        out.print("The record holds no deal.")
    elif len(numbers) > 1:
        out.print()
        out.rule(Text("Match", "bold"), align="left", style="dim")
        out.print(_totals(match, names))


def _deal_lines(deal: Deal, names: Sequence[Text], made_up: frozenset[Card]) -> Iterator[Text]:
    hands = [[names[s], render.known_cards(hand, made_up)] for s, hand in enumerate(deal.dealt)]
    if deal.removed:
        hands.append([Text("Already played", "dim"), render.cards(deal.removed)])
    yield from _aligned(hands)
    if deal.exchange:
        yield from render.gifts(deal.exchange, names)

    moves = [[Text(), *map(_heading, names)]]
    for number, trick in enumerate(tricks(deal), 1):
        for index, row in enumerate(_rows(trick, len(names))):
            moves.append([Text("" if index else f"{number:2}", "dim"), *row])
    if deal.scores is not None:
        moves.append([Text("Stakes"), *map(render.stakes, deal.scores)])
    yield from (Text(), *_aligned(moves), Text())
    if not deal.is_over:
        yield Text.assemble("Unfinished: ", names[deal.turn], " is on turn.")
        return
    yield Text.assemble(names[deal.out[0]], " won the deal. Left with:")
    left = []
    for seat, hand in enumerate(deal.hands):
        if hand:
            left.append([names[seat], render.known_cards(hand, made_up)])
        if doubled := deal.debts and render.doublings(deal.debts[seat]):
            left.append([Text(), Text(doubled, "dim")])
    yield from _aligned(left)


def _heading(name: Text) -> Text:
    heading = Text(name.plain, "bold")
    heading.truncate(_LONGEST_HEADING, overflow="ellipsis")
    return heading


def _aligned(rows: Sequence[Sequence[Text]]) -> Iterator[Text]:
    """Rich's own tables take several times as long, which a long match makes felt."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        line, gap = Text(), 0
        for cell, width in zip(row, widths, strict=True):
            if cell:
                line.append(" " * gap).append_text(cell)
                gap = 0
            gap += width - cell.cell_len + 2
        yield line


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
