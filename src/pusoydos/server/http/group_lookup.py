"""Finding the group that a request names, and keeping it from those who are not in it."""

from aiohttp import web

from pusoydos.groups.commands import Command
from pusoydos.groups.group import CODE_LENGTH, Group, no_such_group
from pusoydos.server.http.lookup import guessers
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import GUEST, authenticate
from pusoydos.store.guests import Guest
from pusoydos.tables.names import is_id, read_code


async def find_group(request: web.Request, guest: Guest | None, typed: str = "") -> Group:
    """The group of the route's `{code}`. Its id stands for the code, for those it already knows."""
    typed = typed or request.match_info["code"]
    key = typed if is_id(typed) else read_code(typed, CODE_LENGTH)
    group = await request.app[SERVICES].live_groups.current(key) if key else None
    if group and guest and group.has_member(guest.id):
        return group  # A neighbour's guessing never keeps a member out.
    for rate, guesser in guessers(request, guest):
        rate.check(guesser)
    if group and group.code == key:
        return group
    if group and guest and guest.id in group.people:
        group.check_member(guest.id)
    for rate, guesser in guessers(request, guest):
        rate.spend(guesser)
    raise no_such_group()


async def member_and_group(request: web.Request) -> tuple[str, Group]:
    """The asking guest's id, and the group, of which they must be a member."""
    guest = await authenticate(request)
    group = await find_group(request, guest)
    group.check_member(guest.id)
    return guest.id, group


async def leader_and_group(request: web.Request) -> tuple[str, Group]:
    guest, group = await member_and_group(request)
    group.check_leader(guest)
    return guest, group


async def submit(request: web.Request, group: Group, command: Command) -> Group:
    services = request.app[SERVICES]
    services.limits.group_changes.spend(request[GUEST].id)
    return await services.live_groups.submit(group.id, command)
