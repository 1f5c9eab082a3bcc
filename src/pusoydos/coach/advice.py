"""Hints and reviews. NumPy and the compiled kernel load with the first one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pusoydos.bots.turn import choices
from pusoydos.coach.faults import fault
from pusoydos.coach.merits import merit
from pusoydos.coach.reason import Reason
from pusoydos.coach.situation import Situation
from pusoydos.rules.deal import Deal
from pusoydos.rules.moves import Move, MoveLike
from pusoydos.rules.view import View

if TYPE_CHECKING:
    from collections.abc import Iterator

    from pusoydos.coach.estimates import Ranked, Sampler

MAX_EFFORT = 1000
KEY_MOMENTS = 3
Verdict = Literal["best", "close_call", "mistake"]


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: Reason
    estimates: tuple[tuple[Move, float], ...]
    """The moves considered and their expected stakes, `move` first."""


@dataclass(frozen=True, slots=True)
class Note:
    """One decision, judged by what its seat knew then."""

    index: int
    """Among the deal's moves, from 0."""
    played: Move
    best: Move
    loss: float
    """Expected stakes given up: 0 when `played` is `best`."""
    margin: float
    """Half the width of the loss's 95% interval."""
    verdict: Verdict
    expected: float
    """The stakes to expect after `best`."""
    reason: Reason | None
    """What was wrong with a mistake, or with a close call that missed a sure way out."""
    merit: Reason
    """What is good about `best`."""

    def as_json(self) -> dict[str, object]:
        return {
            "index": self.index,
            "played": list(map(str, self.played.cards)),
            "best": list(map(str, self.best.cards)),
            "loss": round(self.loss, 3),
            "margin": round(self.margin, 3),
            "verdict": self.verdict,
            "expected": round(self.expected, 3),
            "reason": self.reason and self.reason.as_json(),
            "merit": self.merit.as_json(),
        }


def study(view: View, effort: int, seed: int) -> tuple[Situation, Sampler]:
    from pusoydos.coach.estimates import Sampler

    choices(view)
    if type(effort) is not int or not 1 <= effort <= MAX_EFFORT:
        raise ValueError(f"effort must be 1 to {MAX_EFFORT:,}, not {effort!r:.40}")
    at = Situation(view)
    return at, Sampler(at, effort, seed)


def _study(view: View, effort: int, seed: int) -> tuple[Situation, Sampler, Ranked]:
    from pusoydos.coach.estimates import rank_moves

    at, sampler = study(view, effort, seed)
    return at, sampler, rank_moves(at, sampler)


def hint(view: View, *, effort: int = 1, seed: int = 0) -> Hint:
    """The move that a review would call best, for the seat on turn."""
    at, _, ranked = _study(view, effort, seed)
    return Hint(ranked.best, merit(at, ranked.best), tuple(ranked.stakes.items()))


def judge(view: View, move: MoveLike, *, effort: int = 1, seed: int = 0) -> Note:
    """The note that a review would give this move, had the seat on turn made it."""
    from pusoydos.coach.verdicts import weigh

    played = view.check(move)
    at, sampler, ranked = _study(view, effort, seed)
    at.look_deeper(played)
    found = weigh(at, sampler, ranked, played)
    best = played if found.verdict == "best" else ranked.best
    explained = found.verdict == "mistake" or (best != played and at.gives_up_a_sure_win(played))
    return Note(
        index=len(view.history),
        played=played,
        best=best,
        loss=found.loss,
        margin=found.margin,
        verdict=found.verdict,
        expected=found.expected,
        reason=fault(at, played, best) if explained else None,
        merit=merit(at, best),
    )


def decisions(deal: Deal, seat: int) -> Iterator[tuple[View, Move]]:
    """The seat's view and move at each of its turns that had a choice."""
    if deal.view(seat).seat is None:
        raise ValueError(f"seat must be 0 to {deal.rules.players - 1}, not None")
    replayed = deal.at(0)
    for turn in deal.history:
        if turn.seat == seat and len(replayed.legal_moves()) > 1:
            yield replayed.view(seat), turn.move
        replayed = replayed.play(turn.move)


def review(deal: Deal, seat: int, *, effort: int = 1, seed: int = 0) -> list[Note]:
    """A note for each of the seat's decisions that had a choice.

    `effort` multiplies the redeals, and another `seed` draws fresh ones.
    """
    return [judge(view, move, effort=effort, seed=seed) for view, move in decisions(deal, seat)]


def key_moments(notes: list[Note]) -> list[Note]:
    """The costliest mistakes, three at most, in the order of play."""
    mistakes = sorted((n for n in notes if n.verdict == "mistake"), key=lambda note: -note.loss)
    return sorted(mistakes[:KEY_MOMENTS], key=lambda note: note.index)
