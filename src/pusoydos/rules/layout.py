"""How a play is put on the table, and what it is called."""

from pusoydos.rules.cards import Card
from pusoydos.rules.moves import Kind, Play
from pusoydos.rules.ranking import Ranking


def laid_out(play: Play) -> tuple[Card, ...]:
    """The cards as a player puts them down: a run in its order, a triple or a four first."""
    cards = play.cards
    if play.kind in (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH):
        # An ace or two that sorts above the run's top card belongs at its start.
        end = cards.index(play.top) + 1
        return cards[end:] + cards[:end]
    if play.kind in (Kind.FULL_HOUSE, Kind.FOUR_OF_A_KIND):
        return tuple(sorted(cards, key=lambda card: card.rank != play.top.rank))
    return cards


def play_name(ranking: Ranking, play: Play) -> str:
    """The play's kind, or `royal_flush` for 10 to A in one suit where no run is higher."""
    is_royal = (
        play.kind is Kind.STRAIGHT_FLUSH and play.top.rank == "A" and ranking.top_run_rank == "A"
    )
    return "royal_flush" if is_royal else play.kind.value
