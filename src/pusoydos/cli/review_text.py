"""Reviews and analyses, laid out for reading."""

from collections.abc import Iterable, Sequence

from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from pusoydos.cli import render
from pusoydos.coach import Line, Note, Reason, key_moments
from pusoydos.record import Record
from pusoydos.rules.cards import spell
from pusoydos.rules.deal import Deal
from pusoydos.rules.view import View


def print_review(
    match: Record, reviews: Iterable[tuple[int, int, list[Note]]], language: str
) -> None:
    out, last = render.console(), None
    typed = match.names or [""] * match.rules.players
    names = [render.name(name, seat).plain for seat, name in enumerate(typed)]
    for number, seat, notes in reviews:
        if number != last:
            out.rule(Text(f"Deal {number}", "bold"), align="left", style="dim")
        last = number
        out.print(Text.assemble((names[seat], "bold"), ": ", _summary(notes)))
        for note in key_moments(notes):
            moment = _moment(match[number - 1].at(note.index), note, names, language)
            out.print(Padding(moment, (1, 0, 0, 2), expand=False))
        out.print()
    if not match:
        out.print("The record holds no deal.")


def print_analysis(view: View, lines: Sequence[Line], language: str) -> None:
    out = render.console()
    figures = [Column(title, justify="right") for title in ("Stakes", "Margin", "Out first")]
    table = Table("Move", *figures, box=None, pad_edge=False)
    for line in lines:
        wins = "sure" if line.sure else f"{line.wins:.0%}"
        move = render.move(line.move, view.rules)
        table.add_row(move, f"{line.stakes:+.2f}", f"{line.margin:.2f}", wins)
    out.print(table)
    # Last, where a long list cannot scroll it away.
    out.print()
    out.print(Text.assemble(("Best: ", "bold"), render.move(lines[0].move, view.rules)))
    if lines[0].reason:
        out.print(_sentence(lines[0].reason, (), language))


def _summary(notes: list[Note]) -> str:
    verdicts = [note.verdict for note in notes]
    counts = {"decision": len(notes)} | {v: verdicts.count(v) for v in ("mistake", "close_call")}
    return ", ".join(f"{n} {what.replace('_', ' ')}{'s' * (n != 1)}" for what, n in counts.items())


def _moment(deal: Deal, note: Note, names: Sequence[str], language: str) -> Table:
    rivals = [f"{names[s]} {held}" for s, held in enumerate(deal.counts) if s != deal.turn]
    facing = (
        Text.assemble("to beat ", render.move(deal.to_beat, deal.rules))
        if deal.to_beat
        else ("to give a card back" if deal.is_exchanging else "to lead")
    )
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_row(f"Move {note.index + 1}", facing)
    grid.add_row("Hand", render.cards(deal.hands[deal.turn]))
    grid.add_row("Others", Text(", ".join(rivals)))
    grid.add_row("Gave" if deal.is_exchanging else "Played", render.move(note.played, deal.rules))
    grid.add_row("Cost", Text(f"{note.loss:.2f} stakes, give or take {note.margin:.2f}", "red"))
    grid.add_row("Why", _sentence(note.reason, names, language) if note.reason else "")
    grid.add_row("Better", render.move(note.best, deal.rules))
    grid.add_row("", _sentence(note.merit, names, language))
    return grid


def _sentence(reason: Reason, names: Sequence[str], language: str) -> Text:
    text = reason.text(language, names)
    if not reason.cards:
        return Text(text)
    return render.cards(reason.cards).join(map(Text, text.split(spell(reason.cards))))
