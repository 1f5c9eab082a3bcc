"""The lesson and the puzzles."""

import re
import secrets
from functools import cache, partial
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from pusoydos import coach
from pusoydos.coach.lesson import lesson
from pusoydos.coach.puzzles import DAILY_PUZZLES, FIRST_PRESET, LEVELS, preset_of, shipped
from pusoydos.protocol import Refused
from pusoydos.rules.hand import HAND_SIZE
from pusoydos.server.http.replies import read_body, reply, result_or_progress
from pusoydos.server.http.services import SERVICES
from pusoydos.server.http.sign_in import GUEST, authenticate
from pusoydos.server.workers import findings
from pusoydos.tables.notation import card_list

MOST_MOVES = 4 * HAND_SIZE

routes = web.RouteTableDef()


class Line(Struct, frozen=True):
    moves: Annotated[list[list[str]], Meta(max_length=MOST_MOVES)] = []


@cache
def written_lesson() -> bytes:
    script = lesson()
    steps = [
        {
            "name": name,
            "move": card_list(stages[1].history[-1].move.cards),
            "scenes": [findings.scene(deal.view(0)) for deal in stages],
        }
        for name, stages in script
    ]
    return msgspec.json.encode({"rules": script[0][1][0].rules.written_options, "steps": steps})


@routes.get("/api/lesson")
async def show_lesson(request: web.Request) -> web.Response:
    await authenticate(request)
    return reply(msgspec.Raw(written_lesson()))


async def _shown(request: web.Request, puzzle: coach.Puzzle) -> web.Response:
    services, preset = request.app[SERVICES], puzzle.view.rules.name or FIRST_PRESET
    today = services.days.date()
    solved_on = await services.store.puzzles.last_solved(request[GUEST].id, puzzle.number)
    return reply(
        {
            "id": puzzle.number,
            "level": puzzle.level,
            "date": today if coach.daily_puzzle(today, preset).number == puzzle.number else None,
            "solved_on": solved_on,
            "preset": preset,
            "rules": puzzle.view.rules.written_options,
            "scene": findings.scene(puzzle.view),
        }
    )


def _preset(request: web.Request) -> str:
    if (preset := request.query.get("preset", FIRST_PRESET)) not in DAILY_PUZZLES:
        raise Refused("bad_request", f"preset must be {' or '.join(DAILY_PUZZLES)}")
    return preset


def _number(request: web.Request) -> int:
    typed = request.match_info["id"]
    if not re.fullmatch("[0-9]{1,6}", typed) or not 1 <= int(typed) <= len(shipped()):
        raise Refused("not_found", f"puzzles are numbered 1 to {len(shipped())}")
    return int(typed)


@routes.get("/api/puzzles/daily")
async def daily(request: web.Request) -> web.Response:
    await authenticate(request)
    today = request.app[SERVICES].days.date()
    return await _shown(request, coach.daily_puzzle(today, _preset(request)))


@routes.get("/api/puzzles/random")
async def any_puzzle(request: web.Request) -> web.Response:
    await authenticate(request)
    asked, preset = request.query.get("level"), _preset(request)
    numbers = [
        number
        for number, (level, line) in enumerate(shipped(), 1)
        if asked in (None, str(level)) and preset_of(line) == preset
    ]
    if not numbers:
        raise Refused("bad_request", f"level must be {LEVELS[0]} to {LEVELS[-1]}")
    return await _shown(request, coach.puzzle(secrets.choice(numbers)))


@routes.get("/api/puzzles/{id}")
async def show(request: web.Request) -> web.Response:
    await authenticate(request)
    return await _shown(request, coach.puzzle(_number(request)))


@routes.post("/api/puzzles/{id}/attempts")
async def attempt(request: web.Request) -> web.Response:
    guest, number = await authenticate(request), _number(request)
    services, line = request.app[SERVICES], (await read_body(request, Line)).moves
    outcome = await services.puzzles.ask(
        guest.id, (number, *map(tuple, line)), lambda: [partial(findings.attempt, number, line)]
    )
    if isinstance(outcome, msgspec.Raw) and msgspec.json.decode(outcome)["status"] == "solved":
        await services.store.puzzles.note_solved(guest.id, number, services.days.today().date)
    return result_or_progress(outcome)
