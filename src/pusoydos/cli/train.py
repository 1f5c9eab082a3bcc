"""`pusoydos train`."""

from __future__ import annotations

import json
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pusoydos.cli.errors import CommandError
from pusoydos.cli.rule_flags import Options, Players, Preset, chosen_rules

if TYPE_CHECKING:
    from pusoydos.training.run import Run

_START_HELP = (
    "Tune these weights rather than start afresh: a file, 'master' for those shipped, "
    "or an earlier run's folder, which keeps its critic too."
)


def train(
    folder: Annotated[Path, typer.Argument(help="Holds the run. One found there is resumed.")],
    deals: Annotated[int, typer.Option(min=1, max=10**10, help="Deals in all.")] = 500_000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same weights.")] = 0,
    preset: Preset = None,
    option: Options = None,
    players: Players = None,
    start: Annotated[str | None, typer.Option(metavar="WEIGHTS", help=_START_HELP)] = None,
    report_every: Annotated[
        int, typer.Option(min=1, metavar="DEALS", help="How often to evaluate and save.")
    ] = 50_000,
    threads: Annotated[int, typer.Option(min=1, max=256, help="Cores to use.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Report as lines of JSON.")] = False,
) -> None:
    """Train a bot by self-play: for the rules given, or with none given, for all of them."""
    given = preset is not None or option or players is not None
    rules = chosen_rules(preset, option, players) if given else None
    if find_spec("torch") is None:
        raise CommandError("training needs PyTorch: install pusoydos with its extra 'train'")

    from filelock import FileLock, Timeout

    from pusoydos.bots.master import weights as master_weights
    from pusoydos.training.run import Run
    from pusoydos.training.settings import Settings

    try:
        named = master_weights.SHIPPED if start == "master" else start
        source = None if named is None else Path(named).expanduser()
        origin = source if source is None or source.is_dir() else master_weights.load(source)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", timeout=0):
            run = Run(folder, Settings(deals=deals, seed=seed, rules=rules), origin)
            _follow(run, report_every, threads, as_json)
    except Timeout:
        raise CommandError(f"another run is training in {folder}") from None
    except ValueError as error:
        raise CommandError(str(error)) from None
    except OSError as error:
        raise CommandError(f"cannot write {error.filename or folder}: {error.strerror}") from None


def _follow(run: Run, report_every: int, threads: int, as_json: bool) -> None:
    from rich import progress

    from pusoydos.cli import render
    from pusoydos.record.names import visible
    from pusoydos.training.run import WEIGHTS

    out = render.console()
    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "deals",
        progress.TimeRemainingColumn(),
        console=out,
        transient=True,
        refresh_per_second=1,
        speed_estimate_period=120,
        disable=as_json or not out.is_terminal,
    ) as bar:
        task = bar.add_task("", total=run.settings.deals, completed=run.deals)
        for report in run.train(report_every, threads):
            bar.update(task, completed=run.deals)
            if report and as_json:
                typer.echo(json.dumps(report._asdict()))
            elif report:
                out.print(
                    f"{report.deals:>11,} deals {report.cpu_seconds:>6.0f} CPU s   stakes a deal: "
                    f"{report.against_easy:+.2f} from easy, "
                    f"{report.against_planner:+.2f} from the planner",
                    soft_wrap=True,
                )
    if not as_json:
        path = visible(str(run.folder / WEIGHTS))
        out.print(
            f"Trained on {run.deals:,} deals. The bot's name is master:{path}", soft_wrap=True
        )
