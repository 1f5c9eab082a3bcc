"""Reviews of finished deals, and hints at practice tables."""

from contextlib import suppress
from functools import partial
from typing import Annotated, cast

from aiohttp import web
from msgspec import Meta, Raw, Struct, json

from pusoydos import coach
from pusoydos.bots import CHARACTERS, LEVELS
from pusoydos.coach.advice import decisions
from pusoydos.protocol import Refused
from pusoydos.rules.moves import Move
from pusoydos.rules.view import View
from pusoydos.server.http.replies import read_body, result_or_progress
from pusoydos.server.http.routes.matches import find_deal_to_study
from pusoydos.server.http.routes.tables import guest_and_table
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import authenticate
from pusoydos.server.workers import findings
from pusoydos.store.database import Unavailable
from pusoydos.store.guests import Guest
from pusoydos.store.matches import StoredDeal
from pusoydos.store.mistakes import Mistake
from pusoydos.tables.messages import plays

routes = web.RouteTableDef()


class Try(Struct, frozen=True):
    index: int
    cards: Annotated[list[str], Meta(max_length=52)] = []


def _seat(request: web.Request, stored: StoredDeal, guest: Guest) -> int:
    seats = [str(number) for number in range(len(stored.holders))]
    own = next((str(holder.seat) for holder in stored.holders if holder.guest == guest.id), None)
    if (asked := request.query.get("seat", own)) not in seats:
        raise Refused("bad_request", f"seat must be 0 to {seats[-1]}")
    return seats.index(asked)


def _own_decisions(stored: StoredDeal, seat: int) -> list[tuple[View, Move]]:
    """Without the moves of the timer, a covering bot, or someone who held the seat before."""
    bot, first = stored.holders[seat].bot, stored.first_moves[seat]
    author = "bot" if bot in LEVELS + CHARACTERS else "player"
    return [
        (view, move)
        for view, move in decisions(stored.deal, seat)
        if len(view.history) >= first and stored.authors[len(view.history)] == author
    ]


def _mistakes_in(review: Raw) -> list[Mistake]:
    return [
        Mistake(note["index"], note["reason"]["code"], note["loss"], note["played"])
        for note in json.decode(review)["notes"]
        if note["verdict"] == "mistake"
    ]


@routes.get("/api/matches/{id}/deals/{number}/review")
async def review(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    match, stored = await find_deal_to_study(request)
    seat = _seat(request, stored, guest)

    def compose(results: list[object]) -> object:
        notes = cast(list[coach.Note], results)
        views = [view for view, _ in _own_decisions(stored, seat)]
        # A loser's hand is whole only once a card has been given back.
        exchange = stored.deal.exchange
        whole = stored.deal.at(1 if exchange and exchange.loser == seat else 0)
        return {
            "seat": seat,
            "plays": plays(whole.view(seat)),
            "notes": [
                findings.note(v, n) | findings.moves(v) for v, n in zip(views, notes, strict=True)
            ],
            "key_moments": [note.index for note in coach.key_moments(notes)],
        }

    outcome = await request.app[SERVICES].reviews.ask(
        guest.id,
        (match.id, stored.number, seat),
        lambda: [partial(coach.judge, view, move) for view, move in _own_decisions(stored, seat)],
        compose,
    )
    if isinstance(outcome, Raw) and stored.holders[seat].guest == guest.id:
        with suppress(Unavailable):  # The review can be read all the same.
            mistakes = request.app[SERVICES].store.mistakes
            await mistakes.note(guest.id, match.id, stored.number, _mistakes_in(outcome))
    return result_or_progress(outcome)


@routes.post("/api/matches/{id}/deals/{number}/tries")
async def try_again(request: web.Request) -> web.Response:
    guest = await authenticate(request)
    match, stored = await find_deal_to_study(request)
    deal, tried = stored.deal, await read_body(request, Try)
    if not 0 <= tried.index < len(deal.history):
        raise Refused("bad_request", f"index must be 0 to {len(deal.history) - 1}")
    view = deal.at(tried.index).view(deal.history[tried.index].seat)
    with findings.refusing_bad_moves():
        move = view.check(tried.cards)
    key = match.id, stored.number, tried.index, move.mask
    outcome = await request.app[SERVICES].hints.ask(
        guest.id, key, lambda: [partial(findings.tried, view, move)]
    )
    return result_or_progress(outcome)


@routes.get("/api/tables/{code}/hint")
async def hint(request: web.Request) -> web.Response:
    guest, table = await guest_and_table(request)
    if not table.traits.allows_help or (seat := table.seat_of(guest.id)) is None:
        raise Refused("not_allowed", "hints are only for the player at a practice table")
    if table.deal is None or not (view := table.deal.view(seat)).legal_moves():
        raise Refused("not_your_turn", "a hint needs your turn")
    outcome = await request.app[SERVICES].hints.ask(
        guest.id, (view, table.step), lambda: [partial(findings.hint, view, table.step)]
    )
    return result_or_progress(outcome)
