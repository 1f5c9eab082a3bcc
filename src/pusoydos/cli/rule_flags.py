"""The flags that choose a rule set, for every command that deals cards."""

from typing import Annotated

import typer

from pusoydos.cli.errors import CommandError
from pusoydos.rules.options import PRESETS, Rules

Preset = Annotated[
    str | None,
    typer.Option("--preset", help=f"One of {', '.join(PRESETS)}.", show_default="spades-high"),
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        "-o",
        metavar="NAME=VALUE",
        help="Change a rule, as in pass_locks=no. Repeatable.",
    ),
]
Players = Annotated[int | None, typer.Option("--players", help="2, 3 or 4.", show_default="4")]


def chosen_rules(preset: str | None, options: list[str] | None, players: int | None) -> Rules:
    from pusoydos.record.rule_text import rules_from

    changes = [change for option in options or () for change in option.split(",")]
    if players is not None:
        changes.append(f"players={players}")
    try:
        return rules_from(preset or "spades-high", changes)
    except ValueError as error:
        raise CommandError(str(error)) from None
