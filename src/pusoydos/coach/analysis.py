"""Every legal move of one view, with what it is worth."""

from __future__ import annotations

from dataclasses import dataclass

from pusoydos.coach.advice import study
from pusoydos.coach.merits import merit
from pusoydos.coach.reason import Reason
from pusoydos.rules.moves import Move
from pusoydos.rules.view import View


@dataclass(frozen=True, slots=True)
class Line:
    move: Move
    stakes: float
    """To expect after it."""
    margin: float
    """Half the width of that figure's 95% interval."""
    wins: float
    """The chance of going out first, of those who still hold cards."""
    sure: bool
    """Whether that is proved, whatever the others hold."""
    reason: Reason | None
    """What is good about it, if it is the best."""

    def as_json(self) -> dict[str, object]:
        return {
            "move": list(map(str, self.move.cards)),
            "stakes": round(self.stakes, 3),
            "margin": round(self.margin, 3),
            "wins": round(self.wins, 3),
            "sure": self.sure,
            "reason": self.reason and self.reason.as_json(),
        }


def analyse(view: View, *, effort: int = 1, seed: int = 0) -> list[Line]:
    """Every legal move of the seat on turn: any sure wins, then by expected stakes."""
    from pusoydos.coach.survey import survey

    at, sampler = study(view, effort, seed)
    return [
        Line(move, *worth, sure=move in at.sure_moves, reason=None if place else merit(at, move))
        for place, (move, worth) in enumerate(survey(at, sampler).items())
    ]
