"""Puzzles: go out first, whatever the others hold."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from pusoydos.coach.proof import Proof
from pusoydos.rules.deal import Deal
from pusoydos.rules.legality import IllegalMove, Refusal
from pusoydos.rules.moves import Move, MoveLike
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View

FIRST_PRESET = "spades-high"
LEVELS = (1, 2, 3)
DAILY_PUZZLES = {FIRST_PRESET: range(1, 733), "diamonds-high": range(733, 1099)}
"""By preset, the numbers that the daily puzzle goes through, however many are added."""
FIRST_DAY = datetime.date(2026, 1, 1)


@dataclass(frozen=True, slots=True)
class Attempt:
    """How a line of moves fared against the defence."""

    status: Literal["playing", "solved", "failed"]
    views: tuple[View, ...]
    """After the solver's last move, then after each of the rivals' replies to it."""
    winning: tuple[Move, ...]
    """While `playing`, every move that keeps the win sure."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A view whose seat is on turn and can be sure of going out first."""

    number: int
    level: int
    view: View

    def attempt(self, moves: Iterable[MoveLike] = ()) -> Attempt:
        """Play the solver's moves. It fails at the first that gives up the sure win.

        The rivals then show why: they answer with cards that they could hold, to their own win.
        """
        proof, views, sure = Proof(self.view), [self.view], True
        for move in moves:
            view = views[-1]
            if view.is_over or not sure:
                raise IllegalMove(Refusal.DEAL_OVER, "the puzzle is over")
            checked = view.check(move)
            sure = proof.holds(view, checked)
            views = [view.after(checked)]
            while not (view := views[-1]).is_over and not (sure and view.turn == view.seat):
                views.append(view.after(_reply(proof, view, sure)))
        view = views[-1]
        if not sure or view.is_over:
            return Attempt("solved" if sure else "failed", tuple(views), ())
        winning = [move for move in view.legal_moves() if proof.holds(view, move)]
        return Attempt("playing", tuple(views), tuple(winning))


def _reply(proof: Proof, view: View, sure: bool) -> Move:
    if view.turn == view.seat:
        # Lost whatever it does, the solver's seat fights on with its longest, strongest play.
        return max(view.legal_moves(), key=lambda move: (len(move.cards), move.mask))
    moves = proof.rival_moves(view)
    return moves[0] if sure else next(move for move in moves if not proof.holds(view, move))


def preset_of(line: str) -> str:
    return [*line.split(";"), FIRST_PRESET][3]


def parts_of(line: str) -> tuple[str, int, list[str], list[str]]:
    """The preset, and `LEADER;HAND,HAND,HAND,HAND;MOVE,MOVE`: a trick's start and its moves.

    Any preset but the first follows as `;PRESET`.
    """
    leader, hands, moves, *_ = line.split(";")
    return preset_of(line), int(leader), hands.split(","), [*filter(None, moves.split(","))]


def read_position(line: str) -> View:
    """Seat 0's view."""
    preset, leader, hands, moves = parts_of(line)
    rules, held = Rules.preset(preset), set(" ".join(hands).split())
    gone = [card for card in rules.deck if str(card) not in held]
    deal = Deal.from_hands(rules, hands, leader, gone)
    for move in moves:
        deal = deal.play(move)
    return deal.view(0)


@cache
def shipped() -> list[tuple[int, str]]:
    """Each puzzle's level and position. Links name a line, so lines are only ever added."""
    lines = files(__package__).joinpath("puzzles.txt").read_text("utf-8").splitlines()
    return [(int(line[0]), line[2:]) for line in lines]


def puzzle(number: int) -> Puzzle:
    """One of the shipped puzzles, from 1. A number means the same puzzle in every release."""
    if type(number) is not int or not 1 <= number <= len(shipped()):
        raise ValueError(f"puzzles are numbered 1 to {len(shipped())}, not {number!r:.40}")
    level, line = shipped()[number - 1]
    return Puzzle(number, level, read_position(line))


def daily_puzzle(day: datetime.date, preset: str = FIRST_PRESET) -> Puzzle:
    """That day's puzzle under those rules, the same everywhere."""
    if preset not in DAILY_PUZZLES:
        raise ValueError(f"puzzles are for {' and '.join(DAILY_PUZZLES)}, not {preset!r:.40}")
    numbers = DAILY_PUZZLES[preset]
    return puzzle(numbers[(day.toordinal() - FIRST_DAY.toordinal()) % len(numbers)])
