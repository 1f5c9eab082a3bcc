"""How a guest is getting on, and the ratings of those whom they play with."""

from collections import defaultdict
from collections.abc import Sequence

from aiohttp import web

from pusoydos.coach.habits import kind_of
from pusoydos.groups.daily import streak
from pusoydos.protocol import Refused
from pusoydos.protocol.progress import DealOfMatch, Habit, OwnMistake, Progress
from pusoydos.server.http.group_lookup import member_and_group
from pusoydos.server.http.replies import reply
from pusoydos.server.http.routes.tables import guest_and_table
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import authenticate
from pusoydos.store.mistakes import Reviewed

MOST_POSITIONS = 5
"""Of each kind of mistake."""
DEALS_TO_REVIEW = 5

routes = web.RouteTableDef()


def _habits(deals: Sequence[Reviewed]) -> list[Habit]:
    """The commonest first, and of two as common, the costlier."""
    found = defaultdict(list)
    for match, number, at, mistakes in deals:
        for mistake in mistakes:
            if kind := kind_of(mistake.code):
                found[kind].append(
                    OwnMistake(match, number, mistake.index, int(at), mistake.played, mistake.loss)
                )
    order = sorted(found, key=lambda k: (-len(found[k]), -sum(each.loss for each in found[k])))
    return [Habit(kind, len(found[kind]), found[kind][:MOST_POSITIONS]) for kind in order]


@routes.get("/api/me/progress")
async def show(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], (await authenticate(request)).id
    store = services.store
    reviewed = await store.mistakes.of_guest(guest)
    seen = {(deal.match, deal.number) for deal in reviewed}
    latest = await store.mistakes.last_played(guest, DEALS_TO_REVIEW)
    return reply(
        Progress(
            streak=streak(await store.daily.finished_days(guest), services.days.date()),
            puzzles=await store.puzzles.solved_by(guest),
            ladder=await store.matches.characters_beaten(guest),
            reviewed=len(reviewed),
            habits=_habits(reviewed),
            unreviewed=[DealOfMatch(*deal) for deal in latest if deal not in seen],
        )
    )


@routes.get("/api/groups/{code}/ratings")
async def of_members(request: web.Request) -> web.Response:
    services, (guest, group) = request.app[SERVICES], await member_and_group(request)
    services.limits.group_figures.spend(guest)
    known = await services.store.ratings.of_guests(list(group.members))
    return reply({"ratings": {who: round(own.points) for who, own in known.items() if own.deals}})


@routes.get("/api/tables/{code}/ratings")
async def of_seats(request: web.Request) -> web.Response:
    guest, table = await guest_and_table(request)
    if not table.traits.rated or table.seat_of(guest.id) is None:
        raise Refused("not_allowed", "ratings are shown to the players at a quick table")
    return reply({"ratings": await request.app[SERVICES].store.ratings.of_seats(table)})
