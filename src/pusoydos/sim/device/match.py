"""A match on the device, and what its deals come to."""

from pusoydos.sim.device.deal import Deal
from pusoydos.sim.device.entries import entry
from pusoydos.sim.kernel.match import Debt, Match, add_deal, begin_match, itemise, place
from pusoydos.sim.kernel.ruleset import PLACES
from pusoydos.sim.kernel.state import score


@entry
def start_match(match: Match) -> None:
    begin_match(match)


@entry
def count_deal(match: Match, deal: Deal) -> None:
    add_deal(deal.rules, match, deal.state)


@entry
def score_of(deal: Deal, seat: int) -> int:
    return score(deal.rules, deal.state, seat)


@entry
def place_of(deal: Deal, seat: int) -> int:
    return place(deal.rules, deal.state, seat)


@entry
def debt_of(deal: Deal, seat: int, debt: Debt) -> bool:
    """Fill in what a seat pays the winner, and say whether it has any such debt."""
    if deal.rules.scoring == PLACES or not deal.state.hands[seat]:
        return False
    itemise(deal.rules, deal.state, seat, debt)
    return True
