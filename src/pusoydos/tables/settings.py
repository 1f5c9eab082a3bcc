"""What a table is set up to play, checked."""

from msgspec import Struct

from pusoydos.bots import LEVELS
from pusoydos.protocol import Configure, Refused, TableKind
from pusoydos.rules.options import Rules
from pusoydos.tables import daily
from pusoydos.tables.kinds import KINDS, Chips

MAX_STAKE = 100
TURN_SECONDS = range(2, 601)
QUICK_PRESETS = ("spades-high", "diamonds-high")
QUICK_BOTS = {
    10: ("medium", "easy", "medium"),
    50: ("hard", "medium", "medium"),
    100: ("master", "hard", "medium"),
}
"""The stakes of quick tables, each with the levels that fill its empty seats, in order."""


class Settings(Struct, frozen=True):
    rules: Rules = Rules.preset()
    stake: int = 10
    turn_seconds: int = 30
    bots: str = "medium"
    loser_leaves: bool = False


def first_settings(kind: TableKind, asked: Configure) -> Settings:
    traits = KINDS[kind]
    if traits.once_a_day:
        _check_unset(kind, asked, *Configure.__struct_fields__)
        return Settings(daily.RULES, 0, traits.turn_seconds, daily.OPPONENTS)
    if traits.among_strangers:
        _check_quick(asked)
    return changed(Settings(turn_seconds=traits.turn_seconds), asked)


def changed(settings: Settings, asked: Configure) -> Settings:
    try:
        rules = settings.rules if asked.preset is None else Rules.preset(asked.preset)
        rules = rules.replace(**asked.options or {})
    except ValueError as error:
        raise _bad(str(error)) from None
    stake = settings.stake if asked.stake is None else asked.stake
    seconds = settings.turn_seconds if asked.turn_seconds is None else asked.turn_seconds
    level = settings.bots if asked.bots is None else asked.bots
    if not 0 <= stake <= MAX_STAKE:
        raise _bad(f"stake must be 0 to {MAX_STAKE}")
    if seconds and seconds not in TURN_SECONDS:
        raise _bad(f"turn_seconds must be {TURN_SECONDS[0]} to {TURN_SECONDS[-1]}, or 0")
    if level not in LEVELS:
        raise _bad(f"bots must be one of {', '.join(LEVELS)}")
    loser_leaves = settings.loser_leaves if asked.loser_leaves is None else asked.loser_leaves
    return Settings(rules, stake, seconds, level, loser_leaves)


def house_levels(kind: TableKind, settings: Settings) -> tuple[str, ...]:
    """The levels of the bots that a new table may seat."""
    return QUICK_BOTS[settings.stake] if KINDS[kind].chips is Chips.ALWAYS else (settings.bots,)


def lobby_name(settings: Settings) -> str:
    """What the visitors who share a quick table have in common."""
    return f"{settings.rules.name} {settings.stake}"


def _check_unset(kind: TableKind, asked: Configure, *settings: str) -> None:
    for setting in settings:
        if getattr(asked, setting) is not None:
            raise _bad(f"a {kind} table takes no {setting}")


def _check_quick(asked: Configure) -> None:
    _check_unset("quick", asked, "options", "turn_seconds", "bots", "loser_leaves")
    if asked.preset not in (None, *QUICK_PRESETS):
        raise _bad(f"a quick table's preset must be one of {', '.join(QUICK_PRESETS)}")
    if asked.stake not in (None, *QUICK_BOTS):
        raise _bad(f"a quick table's stake must be one of {', '.join(map(str, QUICK_BOTS))}")


def _bad(message: str) -> Refused:
    return Refused("bad_settings", message)
