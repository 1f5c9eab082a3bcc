"""The arena's results, as tables for people to read."""

from collections.abc import Iterable, Sequence

from rich.table import Column, Table
from rich.text import Text

from pusoydos.arena import Pairing, Result, RoundRobin, Standing
from pusoydos.cli import render
from pusoydos.record.rule_text import write_rules

_FIGURES = ("Stakes a deal", "95% interval", "Wins", "95% interval")


def print_result(result: Result | RoundRobin) -> None:
    out = render.console()
    size = f"{result.boards:,} boards, {result.deals:,} deals, seed {result.seed}"
    out.print(f"{write_rules(result.rules)}: {size}", style="dim")
    if isinstance(result, Result):
        rows = [([render.name(bot.name), Text(str(bot.seats))], bot) for bot in result.standings]
        out.print(_table(["Bot", "Seats"], rows))
        return
    ranked = sorted(result.standings, key=lambda bot: -bot.stakes.mean)
    rank = {bot.name: place for place, bot in enumerate(ranked)}
    pairings = sorted(result.pairings, key=lambda pair: (rank[pair.bot], rank[pair.rival]))
    out.print(_table(["Bot"], [([render.name(bot.name)], bot) for bot in ranked]))
    out.print()
    out.print(_table(["Alone v the rest"], [([_versus(pair)], pair) for pair in pairings]))


def _versus(pairing: Pairing) -> Text:
    return Text.assemble(render.name(pairing.bot), " v ", render.name(pairing.rival))


def _table(
    titles: Sequence[str], rows: Iterable[tuple[Sequence[Text], Standing | Pairing]]
) -> Table:
    """Each row is its cells under `titles`, and then its figures."""
    columns = [Column(title, justify="right", no_wrap=True) for title in (*titles[1:], *_FIGURES)]
    table = Table(Column(titles[0], overflow="fold"), *columns, box=None, pad_edge=False)
    for cells, figures in rows:
        stakes, wins = figures.stakes, figures.win_rate
        table.add_row(
            *cells,
            f"{stakes.mean:+.3f}",
            f"{stakes.low:+.3f} to {stakes.high:+.3f}",
            f"{wins.mean:.1%}",
            f"{wins.low:.1%} to {wins.high:.1%}",
            style="green" if stakes.low > 0 else "red" if stakes.high < 0 else "",
        )
    return table
