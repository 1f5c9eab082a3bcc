"""Asking a bot that may be broken for its move."""

import traceback

from pusoydos.bots import Bot
from pusoydos.rules.deal import Deal
from pusoydos.rules.legality import IllegalMove

TRACE_FRAMES = 10


class BotFault(Exception):
    """A bot raised, moved illegally or was late. `bot.choose(deal.view(deal.turn))` asks again."""

    def __init__(self, bot: str, cause: str, deal: Deal, trace: str = "") -> None:
        super().__init__(bot, cause, deal, trace)
        self.bot = bot
        self.cause = cause
        self.deal = deal
        self.trace = trace
        """The bot's own stack frames, if it raised or had to be stopped."""

    def __str__(self) -> str:
        return f"{self.bot} {self.cause}"


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:300]


def ask(bot: Bot, name: str, deal: Deal) -> Deal:
    """The deal after the bot's move for the seat on turn. Raises `BotFault`."""
    try:
        move = bot.choose(deal.view(deal.turn))
    except (Exception, SystemExit) as error:
        frames = traceback.format_tb(error.__traceback__)[1:][-TRACE_FRAMES:]
        raise BotFault(name, f"raised {describe(error)}", deal, "".join(frames)) from error
    try:
        return deal.play(move)
    except IllegalMove as refusal:
        raise BotFault(name, f"moved illegally ({refusal.code}): {refusal}", deal) from None
    except ValueError as error:
        raise BotFault(name, f"chose {move!r:.60}, which is no move: {error}", deal) from None
