"""Cards, plays and tricks as the protocol writes them."""

from collections.abc import Iterable
from functools import lru_cache

from pusoydos.rules.cards import DECK, RANKS, Card, spell
from pusoydos.rules.moves import Kind, Play
from pusoydos.rules.position import OpenInformation, Turn
from pusoydos.rules.ranking import Ranking

_TEXT = {card: str(card) for card in DECK}
Described = tuple[str, str, str]
Entry = tuple[int] | tuple[int, str, str, str]


def card_list(cards: Iterable[Card]) -> list[str]:
    return list(map(_TEXT.__getitem__, cards))


@lru_cache(maxsize=1 << 15)  # One ranking has about 20,000 plays.
def describe(ranking: Ranking, mask: int) -> Described:
    """A play's cards as a player would lay them out, its name, and its deciding card."""
    play = ranking.play(mask)
    assert play is not None
    name, cards = play.kind.value, list(play.cards)
    if play.kind in (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH):
        by_rank = {RANKS.index(card.rank): card for card in cards}
        run = next(run for run in ranking.runs if set(run) == set(by_rank))
        cards = [by_rank[rank] for rank in run]
        if play.kind is Kind.STRAIGHT_FLUSH and run == ranking.runs[-1] and play.top.rank == "A":
            name = "royal_flush"
    elif play.kind in (Kind.FULL_HOUSE, Kind.FOUR_OF_A_KIND):
        cards.sort(key=lambda card: card.rank != play.top.rank)
    return spell(cards), name, str(play.top)


def entry(ranking: Ranking, turn: Turn) -> Entry:
    if isinstance(turn.move, Play):
        return turn.seat, *describe(ranking, turn.move.mask)
    return (turn.seat,)


def tricks(deal: OpenInformation) -> list[list[Entry]]:
    found: list[list[Entry]] = []
    for turn in deal.history:
        if turn.leads:
            found.append([])
        found[-1].append(entry(deal.rules.ranking, turn))
    return found
