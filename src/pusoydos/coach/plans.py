"""Splitting a hand into the fewest plays."""

from pusoydos.rules.moves import Play
from pusoydos.rules.view import View

Plan = tuple[Play, ...]


class Planner:
    """Plans for any part of one hand."""

    def __init__(self, view: View) -> None:
        self._by_lowest_card: dict[int, list[Play]] = {}
        for play in view.plays:
            self._by_lowest_card.setdefault(play.mask & -play.mask, []).append(play)
        self._known: dict[int, Plan] = {0: ()}

    def plan(self, cards: int) -> Plan:
        """The fewest plays of exactly these cards; of equals, the one with the highest singles."""
        if cards not in self._known:
            starts = [p for p in self._by_lowest_card[cards & -cards] if not p.mask & ~cards]
            plans = [(play, *self.plan(cards ^ play.mask)) for play in starts]
            self._known[cards] = min(plans, key=lambda plan: (len(plan), -_loose(plan)))
        return self._known[cards]


def _loose(plan: Plan) -> int:
    return sum(play.mask for play in plan if len(play.cards) == 1)
