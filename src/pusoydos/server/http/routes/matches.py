"""Past matches: their lists, deals and records. Only finished deals are ever stored as such."""

import asyncio
import re
from datetime import UTC, datetime

from aiohttp import web
from msgspec.structs import asdict

from pusoydos import record
from pusoydos.protocol import Refused
from pusoydos.server.http.downloads import download
from pusoydos.server.http.leisure import check_at_leisure
from pusoydos.server.http.lookup import check_may_see_day
from pusoydos.server.http.match_info import describe, record_names
from pusoydos.server.http.replies import reply
from pusoydos.server.http.routes.tables import guest_and_table
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import GUEST, authenticate
from pusoydos.store.matches import StoredDeal, StoredMatch
from pusoydos.store.snapshots import read_rules
from pusoydos.tables import notation
from pusoydos.tables.names import read_code

PAGE_LENGTH = 20

routes = web.RouteTableDef()


async def _stored_match(request: web.Request, match_id: str) -> StoredMatch:
    plausible = re.fullmatch("[0-9a-z]{1,32}", match_id)
    if not (match := plausible and await request.app[SERVICES].store.matches.get(match_id)):
        raise Refused("no_such_match", "no match has that id")
    return await _as_shown(request, match)


async def _as_shown(request: web.Request, match: StoredMatch, if_own: bool = True) -> StoredMatch:
    """Someone who has left a group still has the deals of its matches that are their own."""
    if match.day:
        await check_may_see_day(request, match.day, match.id, request[GUEST])
    last = await request.app[SERVICES].store.groups.shows_up_to(match.id, request[GUEST].id)
    if last is None:
        return match
    if not (last and if_own):
        raise Refused("not_member", "this match is for the members of a group")
    return match._replace(deals=last, paid_deals=min(last, match.paid_deals))


async def find_match(request: web.Request, match_id: str) -> StoredMatch:
    """The match, if this release can follow its rules."""
    match = await _stored_match(request, match_id)
    read_rules(match.options)
    return match


async def find_deal(request: web.Request) -> tuple[StoredMatch, StoredDeal]:
    """The finished deal that the route's `{id}` and `{number}` name."""
    match = await find_match(request, request.match_info["id"])
    typed = request.match_info["number"]
    number = int(typed) if re.fullmatch("[0-9]{1,4}", typed) else 0
    if not (deal := await request.app[SERVICES].store.matches.deal(match, number)):
        raise Refused("no_such_deal", f"this match has {match.deals} finished deals")
    return match, deal


async def find_deal_to_study(request: web.Request) -> tuple[StoredMatch, StoredDeal]:
    """As `find_deal`, for the coach. A device can report any cards, such as those in its hand."""
    match, deal = await find_deal(request)
    if match.from_device:
        await check_at_leisure(request, request[GUEST])
    return match, deal


@routes.get("/api/me/matches")
async def history(request: web.Request) -> web.Response:
    guest, before = await authenticate(request), float("inf")
    if last_seen := request.query.get("before"):
        before = (await _stored_match(request, last_seen)).started_at
    found = await request.app[SERVICES].store.matches.of_guest(guest.id, before, PAGE_LENGTH + 1)
    page = [describe(match, guest.id) for match in found[:PAGE_LENGTH]]
    return reply({"matches": page, "more": len(found) > PAGE_LENGTH})


@routes.get("/api/matches/{id}")
async def show(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    match = await find_match(request, request.match_info["id"])
    results = await request.app[SERVICES].store.matches.results(match)
    return reply(asdict(describe(match, guest.id)) | {"results": [r._asdict() for r in results]})


@routes.get("/api/matches/{id}/deals/{number}")
async def show_deal(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    match, stored = await find_deal(request)
    deal = stored.deal
    return reply(
        {
            "match": describe(match, guest.id, stored.holders),
            "number": stored.number,
            "dealt": [notation.card_list(hand) for hand in deal.dealt],
            "exchange": notation.exchange(deal),
            "tricks": notation.tricks(deal),
            "debts": notation.debts(deal),
            "scores": deal.scores,
            "places": deal.places,
            "paid": stored.paid,
            "authors": stored.authors,
        }
    )


@routes.get("/api/matches/{id}/record")
async def match_record(request: web.Request) -> web.Response:
    await authenticate(request)
    return await _record_of(request, await find_match(request, request.match_info["id"]))


@routes.get("/api/tables/{code}/record")
async def table_record(request: web.Request) -> web.Response:
    try:
        _, table = await guest_and_table(request)
    except Refused as refused:
        code = read_code(request.match_info["code"]) if refused.code == "table_closed" else None
        if not (last := code and await request.app[SERVICES].store.matches.last_at(code)):
            raise
        return await _record_of(request, await _as_shown(request, last, if_own=False))
    if table.match_id is None:
        return _download(record.Record((), table.settings.rules), table.code)
    return await _record_of(request, await find_match(request, table.match_id))


async def _record_of(request: web.Request, match: StoredMatch) -> web.Response:
    deals = await request.app[SERVICES].store.matches.deals(match)
    # A record's stake turns every deal's stakes into chips.
    stake = match.stake if match.for_chips and match.paid_deals == match.deals else None
    day = datetime.fromtimestamp(match.started_at, UTC).date()
    whole = record.Record(tuple(deals), match.rules, record_names(match), stake, day)
    return await asyncio.to_thread(_download, whole, f"{day}-{match.id}")


def _download(whole: record.Record, name: str) -> web.Response:
    return download(record.dumps(whole).encode(), "text/plain", f"{name}.txt")
