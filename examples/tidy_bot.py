"""A first bot to improve on: pusoydos arena examples/tidy_bot.py:Tidy easy"""

from pusoydos import PASS


class Tidy:
    """Makes the play that leaves the fewest ranks to get rid of, and splits no pair for nothing."""

    def choose(self, view):
        def ranks_left(move):
            return len({card.rank for card in view.hand if card not in move.cards})

        # Legal moves come weakest first, and min keeps the first of equals.
        best = min(view.legal_moves(), key=ranks_left)
        if view.to_beat and len(best.cards) < 5 and ranks_left(best) == ranks_left(PASS):
            return PASS
        return best
