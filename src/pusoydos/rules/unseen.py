"""What one seat's rivals could play, for all that it knows."""

from collections.abc import Iterator

from pusoydos.rules.cards import RANKS
from pusoydos.rules.moves import Play
from pusoydos.rules.ranking import RANK_BITS, SUIT_BITS, Ranking
from pusoydos.rules.view import View


def live_cards(view: View) -> int:
    """The unseen cards that a rival could hold: none is below the card that opened the deal.

    Before the opening play, this holds for the seat on turn alone.
    """
    if view.leader is not None:
        return view.unseen_mask
    opening = view.history[0].move.mask if view.history else view.hand_mask
    return view.unseen_mask & -(opening & -opening)


class Rivals:
    """The other seats, as the seat on turn sees them: any might hold any of the live cards."""

    def __init__(self, view: View) -> None:
        counts, turn = view.counts, view.turn
        self.cards = live_cards(view)
        self.seats = [s for s in (*range(turn + 1, len(counts)), *range(turn)) if counts[s]]
        """Those who hold cards, in turn order."""
        locked_out = view.passed if view.rules.pass_locks else ()
        self.in_trick = [seat for seat in self.seats if seat not in locked_out]
        self._most_held = max([counts[seat] for seat in self.seats], default=0)
        self._most_in_trick = max([counts[seat] for seat in self.in_trick], default=0)
        self._ranking = view.rules.ranking
        self._strongest: dict[int, Play | None] = {}

    def could_answer(self, play: Play, *, in_a_later_trick: bool = False) -> bool:
        """Whether any of them might answer this play. A pass locks a seat out of one trick only."""
        most = self._most_held if in_a_later_trick else self._most_in_trick
        for size in self._ranking.sizes_against(play):
            if size <= most:
                if size not in self._strongest:
                    self._strongest[size] = strongest_play(self._ranking, self.cards, size)
                if (theirs := self._strongest[size]) and theirs.beats(play):
                    return True
        return False


def strongest_play(ranking: Ranking, cards: int, size: int) -> Play | None:
    """A play of this size that no other among the cards beats, found without listing them all."""
    found = _strongest_fives(ranking, cards) if size == 5 else _groups(cards, size)
    return ranking.play(next(found, 0))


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
