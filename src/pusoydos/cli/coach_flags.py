"""The flags of every command that asks the coach."""

from typing import Annotated

import typer

from pusoydos.cli.errors import CommandError

Language = Annotated[str, typer.Option("--lang", help="Of the reasons: en or tl.")]
Effort = Annotated[
    int, typer.Option("--effort", min=1, max=1000, help="Multiplies the redeals, and the time.")
]


def chosen_language(typed: str) -> str:
    from pusoydos.i18n import translators

    if (language := typed.strip().lower()) not in (known := translators()):
        raise CommandError(f"--lang must be one of {', '.join(known)}, not {language!r:.40}")
    return language
