"""Deals, one after another, until the rules name a winner; and how each of them came out."""

from pusoydos.sim.kernel.bits import TWOS, popcount
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.ruleset import CARDS, RuleSet
from pusoydos.sim.kernel.state import MAX_SEATS, NOBODY, State, score
from pusoydos.sim.kernel.structs import BySeat


class Ending:
    """The options that say when a match ends, which no deal needs."""

    wins_needed: int
    match_deals: int
    match_loss: int


class Match:
    ending: Ending
    deals: int
    """How many are finished."""
    wins: BySeat
    totals: BySeat
    last_winner: int
    leader: int
    """The seat with the next deal's opening lead; `NOBODY` if the lowest card opens."""
    loser: int
    """The seat that gives the last winner a card in the next deal, or `NOBODY`."""
    tiebreak: int
    """Whether the match has reached its end, and goes on only because the top totals are tied."""
    winner: int


class Debt:
    """What one seat pays the winner, step by step, as in `rules.scoring`."""

    base: int
    big_hand: int
    twos_finish: int
    twos_left: int
    stakes: int


@primitive
def place(rules: RuleSet, state: State, seat: int) -> int:
    """A seat's place in a finished deal, from 1. Equal counts share a place."""
    if not state.hands[seat]:
        return 1 + state.out_after[seat]
    ahead = 0
    for other in range(rules.players):
        ahead += popcount(state.hands[other]) < popcount(state.hands[seat])
    return 1 + ahead


@primitive
def itemise(rules: RuleSet, state: State, seat: int, debt: Debt) -> None:
    """For a seat left with cards, where the scoring is not by places."""
    count = popcount(state.hands[seat])
    debt.base = count if rules.scoring == CARDS else 1
    debt.big_hand = rules.debts[count] // debt.base
    debt.twos_finish = rules.twos_finish * popcount(state.to_beat & TWOS)
    debt.twos_left = rules.twos_left * popcount(state.hands[seat] & TWOS)
    debt.stakes = -score(rules, state, seat)


@primitive
def begin_match(match: Match) -> None:
    for seat in range(MAX_SEATS):
        match.wins[seat] = match.totals[seat] = 0
    match.deals = match.tiebreak = 0
    match.last_winner = match.leader = match.loser = match.winner = NOBODY


@primitive
def _last_placed(rules: RuleSet, state: State, winner: int) -> int:
    """Of several, the first clockwise from the winner."""
    last = winner
    for step in range(1, rules.players):
        seat = (winner + step) % rules.players
        if place(rules, state, seat) > place(rules, state, last):
            last = seat
    return last


@primitive
def _count_up(rules: RuleSet, match: Match) -> None:
    """End a match that goes by totals, if it is time. A tiebreak stays one until it is won."""
    top = worst = tied = 0
    for seat in range(rules.players):
        worst = min(worst, match.totals[seat])
        if match.totals[seat] > match.totals[top]:
            top, tied = seat, 0
        tied += match.totals[seat] == match.totals[top]
    deals, loss = match.ending.match_deals, match.ending.match_loss
    if match.tiebreak or 0 < deals <= match.deals or 0 < loss <= -worst:
        match.tiebreak = tied > 1
        match.winner = NOBODY if tied > 1 else top


@primitive
def add_deal(rules: RuleSet, match: Match, state: State) -> None:
    """Count a finished deal."""
    for seat in range(rules.players):
        match.totals[seat] += score(rules, state, seat)
        if place(rules, state, seat) == 1:
            match.last_winner = seat
    winner = match.last_winner
    match.deals += 1
    match.wins[winner] += 1
    match.leader = winner if rules.winner_leads else NOBODY
    match.loser = _last_placed(rules, state, winner) if rules.exchange else NOBODY
    if match.ending.match_deals or match.ending.match_loss:
        _count_up(rules, match)
    elif match.wins[winner] == match.ending.wins_needed:
        match.winner = winner
