"""A first bot to improve on: pusoydos arena examples/tidy_bot.py:Tidy easy"""

from pusoydos import PASS


class Tidy:
    """Plays so as to leave the fewest ranks to get rid of, and saves its twos for the end."""

    def choose(self, view):
        def ranks_left(move):
            return len({card.rank for card in view.hand if card not in move.cards} - {"2"})

        # Legal moves come by size, weakest first, and min keeps the first of equals.
        best = min(view.legal_moves(), key=lambda move: (ranks_left(move), -len(move.cards)))
        spends_a_two = len(best.cards) < 5 and any(card.rank == "2" for card in best.cards)
        if view.to_beat and spends_a_two and ranks_left(best) > 3:
            return PASS
        return best
