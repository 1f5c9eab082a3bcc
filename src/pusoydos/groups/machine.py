"""`apply`: the one way in which a group changes."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from pusoydos.groups import commands, counting, membership, night, standings, tabling
from pusoydos.groups.commands import Command, Edit, Join, LeaderCommand, NightCommand
from pusoydos.groups.group import (
    CODE_LENGTH,
    IDLE_SECONDS,
    MAX_NAME_LENGTH,
    MAX_REACTION_LENGTH,
    MAX_REACTIONS,
    Group,
    HouseRules,
    Role,
    no_such_group,
)
from pusoydos.groups.night import NightPhase
from pusoydos.groups.standings import Meeting, Season
from pusoydos.protocol import Refused
from pusoydos.tables import machine, names, settings
from pusoydos.tables.table import House


class Outcome(NamedTuple):
    """The next group, and what to record with it."""

    before: Group
    group: Group
    tables: Sequence[machine.Outcome] = ()
    """Those that it opens."""
    meetings: Sequence[Sequence[Meeting]] = ()
    """For each deal that the season has counted."""
    passed: tuple[str, str] | None = None
    """The guest whose standing has passed, and the guest who has it now."""


def found(name: str, founder: Join, now: float, rng: Random) -> Outcome:
    name = names.clean_name(name, MAX_NAME_LENGTH)
    empty = Group(names.new_id(rng), names.new_code(rng, CODE_LENGTH), name, Season(1, now), now)
    return Outcome(empty, replace(membership.join(empty, founder, now), version=1))


def due_at(group: Group) -> float:
    """When the group next needs a `Tick`."""
    idle = group.changed_at + IDLE_SECONDS
    return min(idle, group.night.due_at) if group.night else idle


def apply(group: Group, command: Command, now: float, house: House) -> Outcome:
    """Carry out a command or raise `Refused`. One with no effect gives the same group back."""
    if group.is_closed:
        raise no_such_group()
    after = _carry_out(group, command, now, house.rng)
    # Deals that count for nobody must still be struck off, which takes a version.
    if after == group and not isinstance(command, commands.Count):
        return Outcome(group, group)
    outcome = Outcome(group, replace(after, version=group.version + 1, changed_at=now))
    if isinstance(command, commands.Count):
        scores = (counting.season_scores(group, deal) for deal in command.deals)
        return outcome._replace(meetings=list(filter(None, map(standings.meetings, scores))))
    if isinstance(command, commands.PassStanding):
        return outcome._replace(passed=(command.old, command.new))
    if group.night and after.night and len(after.night.seatings) > len(group.night.seatings):
        return outcome._replace(tables=tabling.night_tables(after, after.night, now, house))
    return outcome


def _carry_out(group: Group, command: Command, now: float, rng: Random) -> Group:
    if isinstance(command, commands.ByMember):
        group.check_member(command.guest)
    match command:
        case commands.Join():
            return membership.join(group, command, now)
        case commands.Visit():
            return membership.visit(group, command.guest, now)
        case commands.Leave():
            return membership.part(group, command.guest, Role.LEFT, now)
        case commands.Rename():
            return membership.rename(group, command.guest, command.name)
        case commands.Forget():
            return membership.forget(group, command.guest)
        case commands.CheckIn():
            return replace(group, night=night.check_in(group.the_night(), command.guest, now))
        case commands.CheckOut():
            own = command.player == command.guest
            (group.check_member if own else group.check_leader)(command.guest)
            return replace(group, night=night.check_out(group.the_night(), command.player))
        case commands.Count():
            for deal in command.deals:
                group = counting.count(group, deal, now)
            return group
        case commands.Tick():
            return _tick(group, command, now, rng)
        case commands.Close():
            return membership.closed(group)
    group.check_leader(command.guest)
    return _lead(group, command, now, rng)


def _lead(group: Group, command: LeaderCommand, now: float, rng: Random) -> Group:
    match command:
        case commands.Edit():
            return _edit(group, command)
        case commands.ReplaceLink():
            return replace(group, code=names.new_code(rng, CODE_LENGTH))
        case commands.Remove():
            role = Role.LEFT if command.member == command.guest else Role.REMOVED
            return membership.part(group, command.member, role, now)
        case commands.Readmit():
            return membership.readmit(group, command.member)
        case commands.Appoint():
            return membership.appoint(group, command.member, command.leader)
        case commands.PassStanding():
            return membership.pass_standing(group, command.old, command.new, now)
        case commands.EndSeason():
            return counting.end_season(group, now)
    evening = _run_night(group, command, now, rng)
    return replace(group, night=evening, nights=evening.number if evening else group.nights)


def _run_night(group: Group, command: NightCommand, now: float, rng: Random) -> night.Night | None:
    if isinstance(command, commands.PlanNight):
        terms = command.matches, command.deals, command.at
        return night.plan(group.night, group.nights + 1, *terms, now)
    evening = group.the_night()
    match command:
        case commands.StartNight():
            return night.start(evening, now, rng)
        case commands.SkipBreak():
            return night.next_match(evening, now, rng) if evening.in_break else evening
        case commands.EndNight():
            return None if evening.phase is NightPhase.GATHERING else night.end(evening, now)
    assert_never(command)


def _tick(group: Group, tick: commands.Tick, now: float, rng: Random) -> Group:
    if group.changed_at + IDLE_SECONDS <= now:
        return membership.closed(group)
    if group.night is None or group.night.has_lapsed(now):
        return replace(group, night=None)
    return replace(group, night=night.advance(group.night, tick.reports, tick.up_since, now, rng))


def _edit(group: Group, edit: Edit) -> Group:
    if edit.name is not None:
        group = replace(group, name=names.clean_name(edit.name, MAX_NAME_LENGTH))
    if edit.reactions is not None:
        typed = filter(str.strip, edit.reactions)
        reactions = {names.clean_name(text, MAX_REACTION_LENGTH, "reaction"): 0 for text in typed}
        if len(reactions) > MAX_REACTIONS:
            raise Refused("bad_settings", f"a group may have {MAX_REACTIONS} reactions of its own")
        group = replace(group, reactions=tuple(reactions))
    if edit.settings is not None:
        chosen = settings.changed(group.house_rules.settings(), edit.settings)
        group = replace(group, house_rules=HouseRules.of(chosen))
    return group
