"""`pusoydos arena`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from pusoydos.cli.errors import CommandError
from pusoydos.cli.rule_flags import Options, Players, Preset, chosen_rules

_BOTS_HELP = (
    "random, easy, medium, hard, master, module:Class, file.py:Class or master:WEIGHTS_FILE. "
    "Of two, the first plays alone against the second; or name one for each seat; "
    "or any number, with --round-robin."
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
    move_time: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="A slower move is a fault.", show_default="no limit"),
    ] = None,
    all_pairs: Annotated[
        bool, typer.Option("--round-robin", help="Play each bot alone against each of the others.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Play bots against each other on duplicate deals."""
    from concurrent.futures.process import BrokenProcessPool

    from pusoydos import record
    from pusoydos.arena import BotFault, round_robin, run
    from pusoydos.cli.arena_text import print_result
    from pusoydos.cli.fault_report import report_fault

    rules = chosen_rules(preset, option, players)
    play = round_robin if all_pairs else run
    try:
        with _progress_bar(boards) as progress:
            result = play(
                bots,
                rules,
                boards=boards,
                seed=seed,
                workers=workers,
                records=records,
                progress=progress,
                move_time=move_time,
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
        flags = "--workers 1" if move_time is None else "--workers 1 and no --move-time"
        raise CommandError(f"a bot ended its worker process: see why with {flags}") from None
    if as_json:
        typer.echo(json.dumps(asdict(result) | {"rules": rules.options, "deals": result.deals}))
    else:
        print_result(result)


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
