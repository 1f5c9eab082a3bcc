"""The `pusoydos` command. Each command's module keeps its heavy imports inside its function."""

import sys

import typer

from pusoydos import __version__
from pusoydos.cli import admin, analyse, arena, backup, bench, play, replay, review, serve, train
from pusoydos.cli.errors import run

app = typer.Typer(
    help="Pusoy Dos: host the site, play in a terminal, and build bots.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(arena.arena)
app.command()(analyse.analyse)
app.command()(review.review)
app.command()(replay.replay)
app.command()(bench.bench)
app.command()(train.train)
app.command()(backup.backup)
app.add_typer(admin.app, name="admin")


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context, version: bool = typer.Option(False, "--version", help="Show it.")
) -> None:
    if version:
        typer.echo(f"pusoydos {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main() -> None:
    sys.exit(run(app))
