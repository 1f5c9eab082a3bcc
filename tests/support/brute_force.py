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
    if len(cards) == 3 and not rules.triples:
        return None
    if len(cards) == 4 and rules.fours and sorted(counts.values()) in ([2, 2], [4]):
        return len(counts) == 1, *values[-1]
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


def answers(rules, cards, table):
    rating = rate(rules, cards)
    if rating is None or len(cards) == len(table):
        return rating is not None and rating > rate(rules, table)
    is_single_two = [card[:-1] for card in table] == ["2"]
    may_bomb = rules.bombs == "any" or (rules.bombs == "twos" and is_single_two)
    return may_bomb and len(cards) == 5 and rating[0] >= 3


def twos_in(cards):
    return sum(card[:-1] == "2" for card in cards)


class Referee:
    """Walks round the table one seat at a time, as people do."""

    def __init__(self, rules, hands, tribute=None, leader=None):
        self.rules = rules
        self.hands = [set(map(str, hand)) for hand in hands]
        self.table = self.last = self.required = self.owed = None
        self.passed, self.finished, self.leader, self.plays = set(), [], leader, {}
        if tribute:
            self.owed, self.turn = tribute
            highest = max(self.hands[self.owed], key=self.value)
            self.hands[self.owed].remove(highest)
            self.hands[self.turn].add(highest)
        else:
            self.find_opener()

    def value(self, card):
        return value(self.rules, card)

    def find_opener(self):
        self.turn = self.leader
        if self.leader is None:
            self.required = min(set().union(*self.hands), key=self.value)
            self.turn = next(s for s, hand in enumerate(self.hands) if self.required in hand)

    @property
    def over(self):
        holding = self.rules.players - len(self.finished)
        return holding == 1 if self.rules.play_on else holding < self.rules.players

    def every_play(self, seat):
        """Among the cards that the seat held when first asked, since it gains none after that."""
        if seat not in self.plays:
            groups = (c for size in range(1, 6) for c in combinations(self.hands[seat], size))
            self.plays[seat] = [frozenset(cards) for cards in groups if rate(self.rules, cards)]
        return self.plays[seat]

    def legal(self):
        rules, hand = self.rules, self.hands[self.turn]
        if self.owed is not None:
            return {frozenset([card]) for card in hand}
        moves = {frozenset()} if self.table else set()
        for cards in self.every_play(self.turn):
            held = cards <= hand and (not self.required or self.required in cards)
            if held and (not self.table or answers(rules, cards, self.table)):
                moves.add(cards)
        highest = frozenset([max(hand, key=self.value)])
        following = next(filter(None, self.hands[self.turn + 1 :] + self.hands[: self.turn]))
        if rules.last_card and len(following) == 1 and highest in moves and not self.required:
            return {move for move in moves if len(move) > 1} | {highest}
        return moves

    def move(self, cards):
        if self.owed is not None:
            self.hands[self.turn] -= cards
            self.hands[self.owed] |= cards
            self.owed = None
            self.find_opener()
            return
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
            times = 2 ** (
                self.rules.twos_finish * twos_in(self.table)
                + self.rules.twos_left * twos_in(self.hands[payer])
            )
            per_card = 1 + (left >= 10) + (left >= self.rules.hand_size)
            debts = {
                "places": {seat: 1 for seat in seats if standing[seat] < standing[payer]},
                "winner": {winner: times},
                "cards": {winner: left * per_card * times},
            }[self.rules.scoring]
            for payee, amount in debts.items():
                scores[payer] -= amount
                scores[payee] += amount
        return tuple(scores)
