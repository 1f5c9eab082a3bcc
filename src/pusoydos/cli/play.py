"""`pusoydos play`."""

from pathlib import Path
from typing import Annotated

import typer

from pusoydos.cli.errors import CommandError
from pusoydos.cli.rule_flags import Options, Players, Preset, chosen_rules

_MAX_DELAY = 60
_LINK_HELP = "A table's link, or a site's address for a quick table. Without one, play bots here."
_BOTS_HELP = "A level, module:Class or master:WEIGHTS_FILE. Give one, or repeat it for each rival."


def play(
    link: Annotated[str | None, typer.Argument(help=_LINK_HELP, show_default=False)] = None,
    bots: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help=_BOTS_HELP, show_default="medium")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name at the table.")] = None,
    preset: Preset = None,
    option: Options = None,
    players: Players = None,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same cards.")] = None,
    bot_delay: Annotated[
        float | None, typer.Option(help="Seconds a bot seems to think.", show_default="0.7")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the match here after each deal.")
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Print line by line, as for a screen reader.")
    ] = False,
) -> None:
    """Play in the terminal: against bots, or at a table given its link."""
    from pusoydos.cli.terminal import sitting

    if link is None:
        if bot_delay is not None and not 0 <= bot_delay <= _MAX_DELAY:
            raise CommandError(f"--bot-delay must be 0 to {_MAX_DELAY} seconds, not {bot_delay}")
        rules = chosen_rules(preset, option, players)
        sitting.play_here(rules, bots or ["medium"], name, seed, bot_delay, record, plain)
        return
    local = {
        "bots": bots,
        "option": option,
        "players": players,
        "seed": seed,
        "bot-delay": bot_delay,
    }
    for flag, value in local.items():
        if value is not None:
            raise CommandError(f"--{flag} is for playing without a link: a table sets its own")
    sitting.play_at(link, name, preset and chosen_rules(preset, None, None).name, record, plain)
