"""What a group asks of its tables: opening a night's, and putting right those that are open."""

from collections.abc import Iterator

from msgspec.structs import replace

from pusoydos.groups.group import Group
from pusoydos.groups.night import Night, Reports
from pusoydos.rules.options import Rules
from pusoydos.tables import commands, machine, names
from pusoydos.tables.kinds import KINDS
from pusoydos.tables.settings import Settings
from pusoydos.tables.table import PROGRAM, House, Phase, Seat


def night_settings(usual: Settings, players: int, deals: int) -> Settings:
    """For no chips, and never without a timer, so that nobody holds up the others."""
    hand_size = Rules.hand_size if players == 4 else usual.rules.hand_size
    rules = usual.rules.replace(
        players=players, hand_size=hand_size, match_deals=deals, match_loss=0
    )
    return Settings(rules, 0, usual.turn_seconds or KINDS["night"].turn_seconds)


def night_tables(group: Group, night: Night, now: float, house: House) -> list[machine.Outcome]:
    """The tables of the match that has just been seated."""
    opened, usual = [], group.house_rules.settings()
    for table in night.tables:
        seats: list[Seat] = []
        for guest in table.players:
            person, missing = group.people[guest], guest in night.missing
            namesake = person.namesake or names.namesake(person.name, (s.label for s in seats))
            seat = Seat(person.name, guest, PROGRAM if person.is_program else None, away_since=now)
            seats.append(replace(seat, namesake=namesake, absent=missing, covered=missing))
        settings = night_settings(usual, len(seats), night.deals)
        opened.append(
            machine.open_seated(table.code, "night", settings, group.id, seats, now, house)
        )
    return opened


def corrections(group: Group, reports: Reports) -> Iterator[tuple[str, commands.Command]]:
    """By table code, what must be done to agree with the group. Doing it twice does no harm."""
    night = group.night
    ended = {table.code: table.ended for table in night.tables} if night else {}
    for code, report in reports.items():
        if KINDS[report.kind].seated_by_site:
            # A finished table stays to be looked at, until the next match or the next night.
            if code not in ended or (ended[code] and report.phase is not Phase.MATCH_OVER):
                yield code, commands.Close()
            elif night:
                yield from (
                    (code, commands.Leave(g)) for g in report.holders if g not in night.players
                )
        elif group.is_closed:
            yield code, commands.Close()
        else:
            people = *report.holders, *report.queue
            yield from ((code, commands.Leave(g)) for g in people if not group.has_member(g))
