"""Telling a bot's author what their bot did, and how to see it again."""

from typing import NoReturn

import typer

from pusoydos import record
from pusoydos.arena import BotFault
from pusoydos.cli import render
from pusoydos.record.model import default_name
from pusoydos.record.names import visible

BOT_FAULT = 1


def report_fault(fault: BotFault) -> NoReturn:
    out = render.console(stderr=True)
    out.print(f"pusoydos: {visible(str(fault))}", style="bold red", soft_wrap=True)
    lines = [
        *map(visible, fault.trace.splitlines()),
        "",
        f"It was {default_name(fault.deal.turn)}, on turn at the end of this record:",
        "",
        record.dumps([fault.deal]),
        "To ask it again, save the record as fault.txt and run:",
        "",
        "  from pusoydos import arena, record",
        "  [deal] = record.load('fault.txt')",
        f"  deal.play(arena.load_bot({fault.bot!r}).choose(deal.view(deal.turn)))",
    ]
    out.print("\n".join(lines), soft_wrap=True)
    raise typer.Exit(BOT_FAULT)
