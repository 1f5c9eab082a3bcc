"""The rule book again, on text and tuples, sharing no code with the library."""

from collections import Counter
from itertools import combinations

ORDER = "3456789TJQKA2"
PLAIN = ["34567", "45678", "56789", "6789T", "789TJ", "89TJQ", "9TJQK", "TJQKA"]
RUNS = {
    "ace_low": ["A2345", "23456", *PLAIN],
    "two_high": ["A2345", "23456", *PLAIN, "JQKA2"],
    "no_twos": PLAIN,
    "23456_high": ["A2345", *PLAIN, "23456"],
}


def value(rules, card):
    return ORDER.index(card[:-1].replace("10", "T")), rules.suits.index(card[-1])


def rate(rules, cards):
    """A tuple that orders plays of one size, or None for cards that are no play."""
    values = sorted(value(rules, card) for card in cards)
    counts = Counter(rank for rank, _ in values)
    if len(cards) in (1, 2, 3) and len(counts) == 1:
        return values[-1] if len(cards) < 3 else values[-1][:1]
    if len(cards) != 5:
        return None
    shape = sorted(counts.values())
    if shape in ([2, 3], [1, 4]):
        return 2 if shape == [2, 3] else 3, counts.most_common(1)[0][0]
    suited = len({suit for _, suit in values}) == 1
    suit_of = {ORDER[rank]: suit for rank, suit in values}
    for height, run in enumerate(RUNS[rules.straights]):
        if set(run) == set(suit_of):
            top = "2" if (rules.straights, run) == ("23456_high", "23456") else run[-1]
            return 4 if suited else 0, height, suit_of[top]
    if suited:
        rank, suit = values[-1]
        return (1, suit, rank) if rules.flushes == "suit" else (1, rank, suit)
    return None


class Referee:
    """Walks round the table one seat at a time, as people do."""

    def __init__(self, rules, hands):
        self.rules = rules
        self.hands = [set(map(str, hand)) for hand in hands]
        self.required = min(set().union(*self.hands), key=lambda card: value(rules, card))
        self.turn = next(seat for seat, hand in enumerate(self.hands) if self.required in hand)
        self.table = self.last = None
        self.passed, self.finished = set(), []

    @property
    def over(self):
        holding = sum(map(bool, self.hands))
        return holding == 1 if self.rules.play_on else holding < self.rules.players

    def legal(self):
        moves = {frozenset()} if self.table else set()
        for size in [len(self.table)] if self.table else [1, 2, 3, 5]:
            for cards in combinations(self.hands[self.turn], size):
                rating = rate(self.rules, cards)
                if rating is None or (self.required and self.required not in cards):
                    continue
                if not self.table or rating > rate(self.rules, self.table):
                    moves.add(frozenset(cards))
        return moves

    def move(self, cards):
        self.required = None
        if cards:
            self.hands[self.turn] -= cards
            self.table, self.last = cards, self.turn
            if not self.rules.pass_locks:
                self.passed = set()
            if not self.hands[self.turn]:
                self.finished.append(self.turn)
        else:
            self.passed.add(self.turn)
        if self.over:
            return
        rivals = {seat for seat, hand in enumerate(self.hands) if hand and seat != self.last}
        if rivals <= self.passed:
            self.table, self.passed, self.turn = None, set(), self.last
        else:
            self.turn = (self.turn + 1) % self.rules.players
        while not self.hands[self.turn] or self.turn in self.passed:
            self.turn = (self.turn + 1) % self.rules.players

    def scores(self):
        seats, winner = range(self.rules.players), self.finished[0]
        scores = [0 for _ in seats]
        standing = [
            self.finished.index(s) - 9 if s in self.finished else len(self.hands[s]) for s in seats
        ]
        for payer in seats:
            left = len(self.hands[payer])
            debts = {
                "places": {seat: 1 for seat in seats if standing[seat] < standing[payer]},
                "winner": {winner: 1},
                "cards": {winner: {10: 20, 11: 22, 12: 24, 13: 39}.get(left, left)},
            }[self.rules.scoring]
            for payee, amount in debts.items():
                scores[payer] -= amount
                scores[payee] += amount
        return tuple(scores)
