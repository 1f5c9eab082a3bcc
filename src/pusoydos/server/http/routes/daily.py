"""A guest's results at the daily deals. Nobody else's name is here but their groups'."""

import datetime

from aiohttp import web
from msgspec.structs import replace

from pusoydos import coach
from pusoydos.coach.puzzles import DAILY_PUZZLES
from pusoydos.groups.daily import average, percentile, streak
from pusoydos.protocol import Refused
from pusoydos.protocol.progress import Daily, DailyDeal, DailyGroup, DailyMember, Today
from pusoydos.server.http.replies import reply
from pusoydos.server.http.services import SERVICES, Services
from pusoydos.server.http.sign_in import authenticate
from pusoydos.tables.daily import DEALS

PAR_SECONDS = 30
"""How long a request waits for a par that is still being played."""

routes = web.RouteTableDef()


@routes.get("/api/me/today")
async def show_today(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], (await authenticate(request)).id
    store, today = services.store, services.days.date()
    date = today.isoformat()
    own = await store.daily.of_guest(guest, date)
    puzzles = [coach.daily_puzzle(today, preset).number for preset in DAILY_PUZZLES]
    return reply(
        Today(
            date=date,
            streak=streak(await store.daily.finished_days(guest), today),
            deals=own.deals if own else 0,
            of=DEALS,
            puzzle_solved=date in [await store.puzzles.last_solved(guest, n) for n in puzzles],
        )
    )


@routes.get("/api/daily")
async def show(request: web.Request) -> web.Response:
    services, guest = request.app[SERVICES], (await authenticate(request)).id
    services.limits.daily_results.spend(guest)
    tries, today = services.store.daily, services.days.date()
    date = _asked_date(request, today)
    own = await tries.of_guest(guest, date)
    daily = Daily(
        date=date,
        today=date == today.isoformat(),
        streak=streak(await tries.finished_days(guest), today),
        of=DEALS,
        deals=[],
        begun=own is not None,
        table=own.resumable_at if own else None,
    )
    if not (own and own.deals):
        return reply(daily)
    stakes = await tries.stakes(own)
    par = await services.days.par(date, 0 if request.query.get("wait") == "false" else PAR_SECONDS)
    others = (await services.days.field(date)).without(stakes)
    daily = replace(
        daily,
        deals=[
            DailyDeal(
                stakes=taken,
                par=par.stakes[index] if par else None,
                others=others.deals[index].total(),
                average=average(others.deals[index]),
            )
            for index, taken in enumerate(stakes)
        ],
        match=own.match,
        par_coming=not par and services.context.bots.can_set_par,
    )
    if not own.is_finished:
        return reply(daily)
    return reply(
        replace(
            daily,
            percentile=percentile(sum(stakes), others.totals),
            players=others.totals.total() + 1,
            par_match=par.match if par else None,
            groups=await _groups(services, guest, date),
        )
    )


def _asked_date(request: web.Request, today: datetime.date) -> str:
    try:
        date = datetime.date.fromisoformat(request.query.get("date", today.isoformat()))
    except ValueError:
        raise Refused("bad_request", "date must be written as YYYY-MM-DD") from None
    if date > today:
        raise Refused("bad_request", f"date must be {today} or earlier")
    return date.isoformat()


async def _groups(services: Services, guest: str, date: str) -> list[DailyGroup]:
    found = []
    for key in await services.store.groups.joined_by(guest):
        if (group := await services.live_groups.current(key)) and group.has_member(guest):
            finished = await services.store.daily.finished_among(group.members, date)
            members = [
                DailyMember(
                    name=group.people[who].label, stakes=stakes, match=match, you=who == guest
                )
                for who, stakes, match in finished
            ]
            found.append(DailyGroup(id=group.id, name=group.name, members=members))
    return sorted(found, key=lambda group: (-len(group.members), group.name))
