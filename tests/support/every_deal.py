"""Sure wins found the slow way: every deal that fits a view, played with the library's own rules.

It shares nothing with the coach's search, which never deals the unseen cards out at all.
"""

from collections import defaultdict
from functools import cache
from itertools import combinations
from math import comb

from pusoydos import Deal


def _splits(cards, counts):
    if not counts:
        yield ()
        return
    for hand in combinations(cards, counts[0]):
        for rest in _splits([card for card in cards if card not in hand], counts[1:]):
            yield hand, *rest


def _hidden_counts(view):
    return [0 if seat == view.seat else count for seat, count in enumerate(view.counts)]


def count_deals(view):
    ways, left = 1, len(view.unseen)
    for count in _hidden_counts(view):
        ways, left = ways * comb(left, count), left - count
    return ways


def fitting(view):
    for split in _splits(view.unseen, _hidden_counts(view)):
        hands = [list(view.hand if seat == view.seat else hand) for seat, hand in enumerate(split)]
        for turn in view.trick_history:
            hands[turn.seat] += turn.move.cards
        if view.exchange and not _undo(view.exchange, hands):
            continue
        deal = Deal.from_hands(view.rules, hands, view.leader, view.removed, view.tribute)
        for turn in view.history:
            if deal.turn != turn.seat or turn.move not in deal.legal_moves():
                break
            deal = deal.play(turn.move)
        if deal.view(view.seat) == view:
            yield deal


def _undo(exchange, hands):
    """Put the exchanged cards back, if they are where the exchange left them."""
    loser, winner, given, returned = exchange
    for card, holder, giver in ((returned, loser, winner), (given, winner, loser)):
        if card:
            if card not in hands[holder]:
                return False
            hands[holder].remove(card)
            hands[giver].append(card)
    return True


def sure_moves(view):
    """The moves after which the seat on turn is sure to be the next one out."""
    known = {}

    def wins(deals, move):
        """Whether, after this move, one way of playing wins all these deals, which look alike."""
        one = deals[0].play(move)
        if len(one.out) > len(view.out):
            return one.out[-1] == view.seat
        holdings = frozenset(deal.hands for deal in deals)
        key = holdings, move, deals[0].turn, one.to_beat, one.to_beat_by, one.passed
        if key not in known:
            known[key] = search([deal.play(move) for deal in deals])
        return known[key]

    def search(deals):
        could_make = defaultdict(list)
        for deal in deals:
            for move in deal.legal_moves():
                could_make[move].append(deal)
        # Long, high plays first: the order changes no answer, and finds one sooner.
        moves = sorted(could_make, key=lambda move: (-len(move.cards), -move.mask))
        outcomes = (wins(could_make[move], move) for move in moves)
        return any(outcomes) if deals[0].turn == view.seat else all(outcomes)

    deals = list(fitting(view))
    return [move for move in view.legal_moves() if wins(deals, move)]


def is_sure_of(deal, seat, stakes):
    """With all hands open, and every other seat playing against this one."""
    if deal.is_over:
        return deal.scores[seat] >= stakes
    outcomes = (is_sure_of(deal.play(move), seat, stakes) for move in deal.legal_moves()[::-1])
    return any(outcomes) if deal.turn == seat else all(outcomes)


def is_dominated(view, move, is_sure_of=is_sure_of):
    """Whether another move is sure of as much in every deal, and of more in some."""

    def reaches(deal, stakes):
        return is_sure_of(deal, view.seat, stakes)

    @cache
    def worth(deal):
        stakes = 0
        while not reaches(deal.play(move), stakes):
            stakes -= 1
        while reaches(deal.play(move), stakes + 1):
            stakes += 1
        return stakes

    deals = list(fitting(view))
    return any(
        all(reaches(deal.play(other), worth(deal)) for deal in deals)
        and any(reaches(deal.play(other), worth(deal) + 1) for deal in deals)
        for other in view.legal_moves()
        if other != move
    )
