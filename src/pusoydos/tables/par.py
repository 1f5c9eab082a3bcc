"""Par: a day's deals with a bot in the player's seat, kept as a match like any other."""

from random import SystemRandom

from pusoydos import bots
from pusoydos.protocol import Configure
from pusoydos.rules.match import Match
from pusoydos.tables import daily, dealing, names
from pusoydos.tables.settings import first_settings
from pusoydos.tables.table import BY_BOT, House, Phase, Seat, Table

NO_CODE = ""


def play_day(day: daily.Day, now: float) -> list[Table]:
    """The table at the end of each deal. It loads the kernel, so it belongs in a worker."""
    house, level = House(0, 0, SystemRandom()), daily.PAR_LEVEL
    players = {name: bots.create(name, seed=0) for name in (level, daily.OPPONENTS)}
    table = Table(
        NO_CODE,
        "daily",
        first_settings("daily", Configure()),
        (None,) * daily.RULES.players,
        Match(daily.RULES),
        since=now,
        changed_at=now,
        match_id=names.new_id(house.rng),
        day=day,
    ).with_seat(daily.SEAT, Seat(level.title(), bot=level))
    ends = []
    while table.phase is not Phase.MATCH_OVER:
        table = dealing.next_deal(table, now, house)
        while table.deal and (on_turn := table.bot_on_turn()):
            seat = table.deal.turn
            move = players[on_turn].choose(table.deal.view(seat))
            table = dealing.play(table, seat, move, BY_BOT, now)
        ends.append(table)
    return ends
