"""Who belongs to a group, and who leads it."""

from msgspec.structs import replace

from pusoydos.groups import night, standings
from pusoydos.groups.commands import Join
from pusoydos.groups.group import (
    MAX_FORMER_MEMBERS,
    MAX_MEMBERS,
    Group,
    Person,
    Role,
    no_such_group,
)
from pusoydos.groups.night import DAY
from pusoydos.protocol import Refused
from pusoydos.tables import names

LEADERLESS_SECONDS = 30 * DAY
"""How long every leader may stay away before a member leads too, so that a lost phone cannot
leave a group without one."""


def join(group: Group, command: Join, now: float) -> Group:
    guest = command.guest
    if group.role_of(guest) is not Role.LEFT:
        group.check_member(guest)
        return group
    if command.code not in (None, group.code):
        raise no_such_group()
    if len(group.members) >= MAX_MEMBERS:
        raise Refused("group_full", f"a group may have {MAX_MEMBERS} members", name=group.name)
    person = Person("", 0, command.is_program, Role.MEMBER, int(now), int(now))
    group = replace(group, people={**group.people, guest: person})
    return _with_a_leader(rename(group, guest, command.name))


def rename(group: Group, guest: str, name: str) -> Group:
    if guest not in group.people:
        return group
    others = (p.label for other, p in group.people.items() if other != guest and p.is_member)
    return group.changing(guest, name=name, namesake=names.namesake(name, others))


def is_noted(group: Group, guest: str, now: float) -> bool:
    """Whether a visit now would tell the group nothing."""
    return now < group.people[guest].seen_at + DAY


def visit(group: Group, guest: str, now: float) -> Group:
    if is_noted(group, guest, now):
        return group
    group, long_ago = group.changing(guest, seen_at=int(now)), now - LEADERLESS_SECONDS
    active = {g: p for g, p in group.people.items() if p.is_member and p.seen_at > long_ago}
    heirs = [g for g, p in active.items() if p.since <= long_ago and not p.is_program]
    if heirs and not any(person.role is Role.LEADER for person in active.values()):
        return group.changing(min(heirs, key=lambda g: active[g].since), role=Role.LEADER)
    return group


def appoint(group: Group, member: str, leader: bool) -> Group:
    _check_has(group, member)
    group = group.changing(member, role=Role.LEADER if leader else Role.MEMBER)
    if not _is_led(group):
        raise Refused("not_allowed", "a group needs a leader: appoint another first")
    return group


def part(group: Group, guest: str, role: Role, now: float) -> Group:
    """End a membership. The standing is kept, so that leaving and joining does not wipe it."""
    if guest not in group.people:
        raise _no_such_member()
    if group.role_of(guest) is role:
        return group
    group = group.changing(guest, role=role, since=int(now))
    group = replace(group, night=group.night and night.check_out(group.night, guest))
    champions = {champion for season in group.past_seasons for champion in season.champions}
    former = [g for g, p in group.people.items() if not p.is_member and g not in champions]
    if len(former) > MAX_FORMER_MEMBERS:
        # Those who left go first, since forgetting a removal would let that guest back in.
        people = group.people
        group = forget(group, min(former, key=lambda g: (-people[g].role, people[g].since)))
    return _with_a_leader(group)


def readmit(group: Group, guest: str) -> Group:
    """Let a removed guest join again, if they choose to."""
    return group.changing(guest, role=Role.LEFT) if group.role_of(guest) is Role.REMOVED else group


def forget(group: Group, guest: str) -> Group:
    if guest not in group.people:
        return group
    season, evening = group.season, group.night and night.check_out(group.night, guest)
    group = replace(
        group,
        people={other: person for other, person in group.people.items() if other != guest},
        season=replace(season, standings=standings.without(season.standings, guest)),
        night=evening and replace(evening, standings=standings.without(evening.standings, guest)),
    )
    return _with_a_leader(group)


def pass_standing(group: Group, old: str, new: str, now: float) -> Group:
    """The old guest is removed, since whoever has the lost phone could still use it."""
    _check_has(group, new)
    if old == new:
        raise Refused("bad_request", "a standing passes from one guest to another")
    if old not in group.people:
        raise _no_such_member()
    season = group.season
    group = replace(
        group.changing(new, role=max(group.role_of(old), group.role_of(new))),
        season=replace(season, standings=standings.passed_on(season.standings, old, new)),
        night=group.night and night.pass_on(group.night, old, new),
        past_seasons=tuple(
            replace(past, champions=tuple({new if g == old else g: 0 for g in past.champions}))
            for past in group.past_seasons
        ),
    )
    return rename(part(group, old, Role.REMOVED, now), new, group.people[new].name)


def closed(group: Group) -> Group:
    """With nothing left of it but what finds its tables."""
    return Group(group.id, group.code, "", standings.Season(0, 0), group.changed_at, group.version)


def _with_a_leader(group: Group) -> Group:
    """The person who has been a member longest inherits a group. With no member, it closes."""
    if _is_led(group):
        return group
    people = group.people
    heir = min(group.members, key=lambda g: (people[g].is_program, people[g].since), default=None)
    return group.changing(heir, role=Role.LEADER) if heir else closed(group)


def _is_led(group: Group) -> bool:
    return any(person.role is Role.LEADER for person in group.people.values())


def _check_has(group: Group, member: str) -> None:
    if not group.has_member(member):
        raise _no_such_member()


def _no_such_member() -> Refused:
    return Refused("no_such_member", "no member of this group has that id")
