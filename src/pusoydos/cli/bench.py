"""`pusoydos bench`."""

import json
import time
from collections.abc import Callable
from typing import Annotated, Any

import typer

from pusoydos.cli.rule_flags import Options, Players, Preset, chosen_rules
from pusoydos.rules.deal import Deal

_MAX_DEALS = 20_000_000
_MAX_THREADS = 1024


def bench(
    deals: Annotated[
        int, typer.Option(min=1, max=_MAX_DEALS, help="Deals in each measurement.")
    ] = 1_000_000,
    threads: Annotated[
        int | None,
        typer.Option(
            min=1, max=_MAX_THREADS, help="Compared with one thread.", show_default="all cores"
        ),
    ] = None,
    preset: Preset = None,
    option: Options = None,
    players: Players = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Measure how fast the simulator plays on this machine."""
    rules = chosen_rules(preset, option, players)
    from pusoydos import sim
    from pusoydos.cli import render
    from pusoydos.record.rule_text import write_rules
    from pusoydos.sim.simulate import usable_cores

    opening = Deal.shuffled(rules, seed=1)
    view = opening.view(opening.turn)
    workloads: dict[str, Callable[[int, int], sim.Result]] = {
        "random deals": lambda count, on: sim.random_deals(rules, count, 1, on),
        "random playouts": lambda count, on: sim.playouts(view, count, 1, on),
        "planned playouts": lambda count, on: sim.playouts(view, count, 1, on, policy="planned"),
    }
    rows: list[dict[str, Any]] = []
    with render.console(stderr=True).status("Compiling, which is slow only once") as status:
        for name, play in workloads.items():
            play(1, 1)
            for on in sorted({1, threads or usable_cores()}):
                status.update(f"Playing {name}")
                wall, cpu = time.perf_counter(), time.process_time()
                moves = int(play(deals, on).moves.sum())
                wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
                rows.append(
                    {
                        "workload": name,
                        "threads": on,
                        "moves": moves,
                        "seconds": wall,
                        "cpu_seconds": cpu,
                        "deals_per_second": deals / wall,
                        "moves_per_second": moves / wall,
                    }
                )
    if as_json:
        typer.echo(json.dumps({"rules": rules.written_options, "deals": deals, "results": rows}))
    else:
        _print(f"{write_rules(rules)}: {deals:,} deals each", rows)


def _print(heading: str, rows: list[dict[str, Any]]) -> None:
    from rich.table import Column, Table

    from pusoydos.cli import render

    figures = ("Threads", "Deals a second", "Moves a second", "Speed-up")
    table = Table(
        "", *[Column(title, justify="right") for title in figures], box=None, pad_edge=False
    )
    alone = {row["workload"]: row["seconds"] for row in rows if row["threads"] == 1}
    for row in rows:
        table.add_row(
            row["workload"],
            str(row["threads"]),
            f"{row['deals_per_second']:,.0f}",
            f"{row['moves_per_second']:,.0f}",
            f"{alone[row['workload']] / row['seconds']:.2f}",
        )
    out = render.console()
    out.print(heading, style="dim")
    out.print(table)
