"""What one seat's rivals could play, for all that it knows."""

from collections.abc import Iterator
from itertools import islice

from pusoydos.rules.cards import RANKS
from pusoydos.rules.knowledge import holdings, opening_card
from pusoydos.rules.moves import Play
from pusoydos.rules.position import others
from pusoydos.rules.ranking import RANK_BITS, SUIT_BITS, Ranking
from pusoydos.rules.view import View


def live_cards(view: View) -> int:
    """The unseen cards that a rival could hold: none is below the card that opened the deal."""
    return view.unseen_mask & -opening_card(view)


class Rivals:
    """The other seats, as the seat on turn sees them: each might hold any card not ruled out."""

    def __init__(self, view: View) -> None:
        counts, turn = view.counts, view.turn
        self.cards = live_cards(view)
        self.seats = [seat for seat in others(len(counts), turn) if counts[seat]]
        """Those who hold cards, in turn order."""
        locked_out = view.passed if view.rules.pass_locks else ()
        self.in_trick = [seat for seat in self.seats if seat not in locked_out]
        self._cards_of = [sure | possible for sure, possible in holdings(view)]
        self._counts = counts
        self._ranking = view.rules.ranking
        self._strongest: dict[tuple[int, int], Play | None] = {}

    def could_answer(self, play: Play, *, in_a_later_trick: bool = False) -> bool:
        """Whether any of them might answer this play. A pass locks a seat out of one trick only."""
        for size in self._ranking.sizes_against(play):
            for seat in self.seats if in_a_later_trick else self.in_trick:
                if size <= self._counts[seat] and self.could_answer_with(seat, size, play):
                    return True
        return False

    def could_answer_with(self, seat: int, size: int, play: Play) -> bool:
        """Whether this seat might answer this play with one of this many cards."""
        key = self._cards_of[seat], size
        if key not in self._strongest:
            self._strongest[key] = strongest_play(self._ranking, *key)
        # If any five of the cards are a bomb, the strongest five are.
        return (theirs := self._strongest[key]) is not None and theirs.beats(play)


def strongest_play(ranking: Ranking, cards: int, size: int) -> Play | None:
    """A play of this size that no other among the cards beats, found without listing them all."""
    if size == 5:
        return ranking.play(next(_strongest_fives(ranking, cards), 0))
    best = next(_groups(cards, size), 0)
    if size == 4 and not best:
        best = sum(islice(_groups(cards, 2), 2))
    return ranking.play(best) if best.bit_count() == size else None


def _strongest_fives(ranking: Ranking, cards: int) -> Iterator[int]:
    """The best of each kind comes before the rest of that kind, and before any lower kind."""
    for run in reversed(ranking.run_masks):
        for suit in (3, 2, 1, 0):
            if not run << suit & ~cards:
                yield run << suit
    for size in (4, 3):
        for group in _groups(cards, size):
            for filler in _groups(cards & ~(RANK_BITS << (group.bit_length() - 1 & ~3)), 5 - size):
                yield group | filler
    flushes = [ranking.play(_highest(cards & SUIT_BITS << suit, 5)) for suit in range(4)]
    for flush in sorted(filter(None, flushes), key=lambda play: -play.strength):
        yield flush.mask
    for ranks in reversed(ranking.runs):
        straight = [_highest(cards & RANK_BITS << 4 * rank, 1) for rank in ranks]
        if all(straight):
            yield sum(straight)


def _groups(cards: int, size: int) -> Iterator[int]:
    """The highest cards of each rank that has this many, from the top rank down."""
    for rank in reversed(range(len(RANKS))):
        if (held := cards & RANK_BITS << 4 * rank).bit_count() >= size:
            yield _highest(held, size)


def _highest(cards: int, count: int) -> int:
    """Exactly this many of the highest cards, or none."""
    while cards.bit_count() > count:
        cards &= cards - 1
    return cards if cards.bit_count() == count else 0
