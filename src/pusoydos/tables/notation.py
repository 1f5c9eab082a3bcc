"""Cards, plays and tricks as the protocol writes them."""

from collections.abc import Iterable
from functools import lru_cache

from pusoydos.protocol.state import DebtInfo, ExchangeInfo
from pusoydos.protocol.values import Described, Entry
from pusoydos.rules.cards import DECK, Card, spell
from pusoydos.rules.layout import laid_out, play_name
from pusoydos.rules.moves import Play
from pusoydos.rules.position import OpenInformation, Turn
from pusoydos.rules.ranking import Ranking

_TEXT = {card: str(card) for card in DECK}


def card_list(cards: Iterable[Card]) -> list[str]:
    return list(map(_TEXT.__getitem__, cards))


@lru_cache(maxsize=1 << 12)  # Most moves are among a few hundred singles and pairs.
def cards_of(ranking: Ranking, mask: int) -> tuple[str, ...]:
    """A move's cards, low to high."""
    return tuple(card_list(ranking.cards(mask)))


@lru_cache(maxsize=1 << 15)  # One ranking has about 20,000 plays.
def describe(ranking: Ranking, mask: int) -> Described:
    """A play's cards as a player would lay them out, its name, and its deciding card."""
    play = ranking.play(mask)
    assert play is not None
    return spell(laid_out(play)), play_name(ranking, play), str(play.top)


def entry(ranking: Ranking, turn: Turn, to_beat: Play | None) -> Entry:
    """A move, given the play that it faced."""
    if not isinstance(turn.move, Play):
        return (turn.seat,)
    cards, name, top = describe(ranking, turn.move.mask)
    bombs = to_beat is not None and len(turn.move.cards) > len(to_beat.cards)
    return turn.seat, cards, "bomb" if bombs else name, top


def tricks(deal: OpenInformation) -> list[list[Entry]]:
    found: list[list[Entry]] = []
    to_beat = None
    for turn in deal.trick_history:
        if turn.leads:
            found.append([])
            to_beat = None
        found[-1].append(entry(deal.rules.ranking, turn, to_beat))
        if isinstance(turn.move, Play):
            to_beat = turn.move
    return found


def exchange(deal: OpenInformation) -> ExchangeInfo | None:
    if deal.exchange is None:
        return None
    loser, winner, given, back = deal.exchange
    returned = None if back is None else str(back)
    return ExchangeInfo(loser=loser, winner=winner, given=str(given), returned=returned)


def debts(deal: OpenInformation) -> list[DebtInfo | None] | None:
    if (owed := deal.debts) is None:
        return None
    return [debt and DebtInfo(**debt._asdict(), stakes=debt.stakes) for debt in owed]
