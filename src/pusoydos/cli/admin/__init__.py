"""`pusoydos admin`."""

import typer

from pusoydos.cli.admin import guests, site

app = typer.Typer(help="Look after a site, while it runs.")
for command in (
    *(guests.find, guests.rename, guests.ban, guests.unban, guests.delete, guests.close),
    *(guests.reports, guests.dismiss, site.words, site.notice, site.players, site.copy_to),
):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _root(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())
