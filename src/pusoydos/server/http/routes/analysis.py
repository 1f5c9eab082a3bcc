"""The analysis board, pasted records, hints for a device, and playing on from a finished deal."""

from functools import partial
from hashlib import sha256
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from pusoydos.protocol import Refused
from pusoydos.rules.deal import Deal
from pusoydos.server.http.leisure import check_at_leisure
from pusoydos.server.http.limits import MAX_RECORD_LENGTH, RECORD_PATH
from pusoydos.server.http.replies import read_body, reply, result_or_progress
from pusoydos.server.http.routes.matches import find_deal, find_deal_to_study
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import authenticate
from pusoydos.server.workers import findings, studies
from pusoydos.store.guests import Guest

routes = web.RouteTableDef()


class Pasted(Struct, frozen=True):
    text: str
    deal: int = 1
    seat: int | None = None


class Branch(Struct, frozen=True):
    index: int
    seat: int
    moves: Annotated[list[studies.Cards], Meta(max_length=studies.MOST_MOVES)] = []


async def _guest_at_leisure(request: web.Request) -> Guest:
    await check_at_leisure(request, guest := await authenticate(request))
    return guest


@routes.post("/api/analyses")
async def analyse(request: web.Request) -> web.Response:
    guest = await _guest_at_leisure(request)
    view = studies.view_of(await read_body(request, studies.Described))
    outcome = await request.app[SERVICES].analyses.ask(
        guest.id, view, lambda: [partial(studies.analysed, view)]
    )
    return result_or_progress(outcome)


@routes.post(RECORD_PATH)
async def review_record(request: web.Request) -> web.Response:
    guest = await _guest_at_leisure(request)
    pasted = await read_body(request, Pasted)
    if len(pasted.text) > MAX_RECORD_LENGTH:
        raise Refused("too_large", f"a pasted record may have {MAX_RECORD_LENGTH} characters")
    job = partial(studies.reviewed_record, pasted.text, pasted.deal, pasted.seat)
    key = sha256(pasted.text.encode()).digest(), pasted.deal, pasted.seat  # The text is not kept.
    outcome = await request.app[SERVICES].analyses.ask(guest.id, key, lambda: [job])
    return result_or_progress(outcome)


@routes.post("/api/hints")
async def hint(request: web.Request) -> web.Response:
    guest = await _guest_at_leisure(request)
    view = studies.view_after(await read_body(request, studies.SoFar))
    step = len(view.history)
    outcome = await request.app[SERVICES].hints.ask(
        guest.id, (view, step), lambda: [partial(findings.hint, view, step)]
    )
    return result_or_progress(outcome)


def _moment(deal: Deal, index: int) -> Deal:
    if not 0 <= index < len(deal.history):
        raise Refused("bad_request", f"index must be 0 to {len(deal.history) - 1}")
    return deal.at(index)


@routes.get("/api/matches/{id}/deals/{number}/positions/{index:[0-9]{1,4}}")
async def position(request: web.Request) -> web.Response:
    await authenticate(request)
    _, stored = await find_deal(request)
    deal = _moment(stored.deal, int(request.match_info["index"]))
    if (described := studies.describe(deal.view(deal.turn))) is None:
        raise Refused("bad_request", "that move gives a card back, which is not a position")
    return reply(described)


@routes.post("/api/matches/{id}/deals/{number}/branches")
async def play_on(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    match, stored = await find_deal_to_study(request)
    branch = await read_body(request, Branch)
    deal = _moment(stored.deal, branch.index)
    if branch.seat not in range(deal.rules.players):
        raise Refused("bad_request", f"seat must be 0 to {deal.rules.players - 1}")
    key = match.id, stored.number, branch.index, branch.seat, tuple(map(tuple, branch.moves))
    outcome = await request.app[SERVICES].hints.ask(
        guest.id, key, lambda: [partial(studies.played_on, deal, branch.seat, branch.moves)]
    )
    return result_or_progress(outcome)
