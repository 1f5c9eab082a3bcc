"""The coach's findings as the protocol writes them. The slow ones run in a worker."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from pusoydos import coach
from pusoydos.protocol import Refused
from pusoydos.protocol.values import Entry
from pusoydos.rules.legality import IllegalMove
from pusoydos.rules.moves import Move
from pusoydos.rules.position import Turn
from pusoydos.rules.view import View
from pusoydos.tables import notation
from pusoydos.tables.messages import choice, plays
from pusoydos.tables.notation import card_list


@contextmanager
def refusing_bad_moves() -> Iterator[None]:
    try:
        yield
    except IllegalMove as illegal:
        raise Refused(illegal.code, str(illegal)) from None
    except ValueError as error:
        raise Refused("bad_request", str(error)) from None


def entry(view: View, move: Move) -> Entry:
    turn = Turn(view.turn, move, view.to_beat is None)
    return notation.entry(view.rules.ranking, turn, view.to_beat)


def moves(view: View) -> dict[str, object]:
    written: dict[str, object] = msgspec.to_builtins(choice(view))
    return written


def scene(view: View) -> dict[str, object]:
    return moves(view) | {
        "hand": card_list(view.hand),
        "plays": plays(view),
        "counts": view.counts,
        "turn": None if view.is_over else view.turn,
        "to_beat": card_list(view.to_beat.cards) if view.to_beat else (),
        "tricks": notation.tricks(view),
        "unseen": card_list(view.unseen),
    }


def note(view: View, found: coach.Note) -> dict[str, object]:
    return found.as_json() | {
        "played": entry(view, found.played),
        "best": entry(view, found.best),
    }


def tried(view: View, move: Move) -> object:
    return note(view, coach.judge(view, move))


def hint(view: View, step: int) -> object:
    found = coach.hint(view)
    return {"step": step, "move": entry(view, found.move), "reason": found.reason.as_json()}


def attempt(number: int, line: list[list[str]]) -> object:
    with refusing_bad_moves():
        found = coach.puzzle(number).attempt(line)
    return {
        "status": found.status,
        "scenes": list(map(scene, found.views)),
        "winning": [card_list(move.cards) for move in found.winning],
    }
