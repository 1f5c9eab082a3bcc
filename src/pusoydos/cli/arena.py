"""`pusoydos arena`."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pusoydos.cli.errors import CommandError
from pusoydos.cli.rule_flags import Options, Players, Preset, chosen_rules

if TYPE_CHECKING:
    from pusoydos.arena import Result

_BOTS_HELP = (
    "random, easy, medium, hard, master, module:Class, file.py:Class or master:WEIGHTS_FILE. "
    "Of two, the first plays alone against the second; or name one for each seat."
)


def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=_BOTS_HELP)],
    boards: Annotated[int, typer.Option(help="Shuffles; each is played from every seat.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    preset: Preset = None,
    option: Options = None,
    players: Players = None,
    workers: Annotated[
        int | None, typer.Option(help="Processes.", show_default="all cores")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each deal's record here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Play bots against each other on duplicate deals."""
    from concurrent.futures.process import BrokenProcessPool

    from pusoydos import record
    from pusoydos.arena import BotFault, run
    from pusoydos.cli.fault_report import report_fault

    rules = chosen_rules(preset, option, players)
    try:
        with _progress_bar(boards) as progress:
            result = run(
                bots,
                rules,
                boards=boards,
                seed=seed,
                workers=workers,
                records=records,
                progress=progress,
            )
    except BotFault as fault:
        if as_json:
            facts = {"bot": fault.bot, "cause": fault.cause, "record": record.dumps([fault.deal])}
            typer.echo(json.dumps({"fault": facts}))
        report_fault(fault)
    except ValueError as error:
        raise CommandError(str(error)) from None
    except OSError as error:
        raise CommandError(f"cannot write {error.filename or records}: {error.strerror}") from None
    except BrokenProcessPool:
        raise CommandError("a bot ended its worker process: see why with --workers 1") from None
    if as_json:
        typer.echo(json.dumps(asdict(result) | {"rules": rules.options, "deals": result.deals}))
    else:
        _print(result)


@contextmanager
def _progress_bar(boards: int) -> Iterator[Callable[[int], None]]:
    from rich import progress

    from pusoydos.cli import render

    out = render.console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "boards")
    with progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=out,
        transient=True,
        refresh_per_second=4,
        disable=not out.is_terminal,
    ) as bar:
        task = bar.add_task("", total=boards)
        yield lambda finished: bar.update(task, completed=finished)


def _print(result: Result) -> None:
    from rich.table import Column, Table

    from pusoydos.cli import render
    from pusoydos.record.rule_text import write_rules

    figures = ("Seats", "Stakes a deal", "95% interval", "Wins", "95% interval")
    columns = [Column(title, justify="right", no_wrap=True) for title in figures]
    table = Table(Column("Bot", overflow="fold"), *columns, box=None, pad_edge=False)
    for standing in result.standings:
        stakes, wins = standing.stakes, standing.win_rate
        table.add_row(
            render.name(standing.name),
            str(standing.seats),
            f"{stakes.mean:+.3f}",
            f"{stakes.low:+.3f} to {stakes.high:+.3f}",
            f"{wins.mean:.1%}",
            f"{wins.low:.1%} to {wins.high:.1%}",
            style="green" if stakes.low > 0 else "red" if stakes.high < 0 else "",
        )
    out = render.console()
    size = f"{result.boards:,} boards, {result.deals:,} deals, seed {result.seed}"
    out.print(f"{write_rules(result.rules)}: {size}", style="dim")
    out.print(table)
