"""Seat a bot at a live table: python live_bot.py http://localhost:8000/t/KMT4QX"""

import sys

from pusoydos import client


class Greedy:
    def choose(self, view):
        return max(view.legal_moves(), key=lambda move: len(move.cards))


if __name__ == "__main__":
    outcome = client.play(sys.argv[1], Greedy(), name="Greedy")
    print("Won" if outcome.won else "Lost", f"with {outcome.totals[outcome.seat]:+} stakes")
