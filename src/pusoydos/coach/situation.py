"""What is plainly true of one decision, from the view alone."""

from contextlib import suppress
from functools import cached_property

from pusoydos.bots.way_out import WaysOut
from pusoydos.coach.proof import Proof, TooDeep
from pusoydos.rules.cards import Card
from pusoydos.rules.layout import laid_out
from pusoydos.rules.moves import PASS, Move, Play
from pusoydos.rules.scoring import finishing_doubles
from pusoydos.rules.splitting import Split, Splitter
from pusoydos.rules.unseen import Rivals
from pusoydos.rules.view import View

MOST_POSITIONS = 3000
"""For a decision's exact search: about 20 ms."""
DEEPER = 4
SMALL_POOL = 18
"""With more unseen cards, only rivals who are nearly out leave an exact search any hope."""
NEARLY_OUT = 4
SHORT_HAND = 7
"""Up to this size, a rough search is tried against any hands."""


class Situation:
    def __init__(self, view: View) -> None:
        self.view = view
        self._ways_out = WaysOut(view)
        self.moves = view.legal_moves()
        self.rivals = Rivals(view)
        self._splitter = Splitter(view.plays)
        self._in_doubt: set[Move] = set()

    def plan_after(self, move: Move) -> Split:
        """The fewest plays that would empty what the move leaves of the hand."""
        plan = self._splitter.fewest(self.view.hand_mask & ~move.mask)
        assert plan is not None  # Any card can go as a single.
        return plan

    def breaks_nothing(self, play: Play) -> bool:
        """Whether it is one of the fewest plays that would empty the hand."""
        return len(self.plan_after(play)) < len(self.plan_after(PASS))

    def split_by(self, play: Play) -> tuple[Card, ...]:
        """The largest of those fewest plays that this one takes only a part of."""
        plan = self.plan_after(PASS)
        split = [whole for whole in plan if whole.mask & play.mask not in (0, whole.mask)]
        return laid_out(max(split, key=lambda whole: len(whole.cards)))

    def out_on(self, play: Play) -> int | None:
        """The first rival whose whole hand could be an answer to this play, of the same size."""
        size = len(play.cards)
        seats = [seat for seat in self.rivals.in_trick if self.view.counts[seat] == size]
        return next((s for s in seats if self.rivals.could_answer_with(s, size, play)), None)

    @property
    def nearest_out(self) -> int:
        """The rival with the fewest cards."""
        return min(self.rivals.seats, key=lambda seat: self.view.counts[seat])

    def unseen_above(self, single: Play) -> int:
        return (self.rivals.cards >> single.mask.bit_length()).bit_count()

    def look_deeper(self, move: Move) -> None:
        """Search one move afresh, lest a slower sure win be blamed for missing a quick one."""
        if self.sure_moves and move not in self.sure_moves and not self.doubles(self.run):
            try:
                if Proof(self.view, DEEPER * MOST_POSITIONS).holds(self.view, move):
                    self.sure_moves.append(move)
            except TooDeep:
                self._in_doubt.add(move)

    def gives_up_a_sure_win(self, move: Move) -> bool:
        """Another move is sure, and this is neither that nor too deep to search."""
        return bool(self.sure_moves) and move not in self.sure_moves and move not in self._in_doubt

    def twos_in(self, move: Move) -> tuple[Card, ...]:
        return tuple(card for card in move.cards if card.rank == "2")

    def doubles(self, run: Split | None) -> int:
        """How many times going out by this run doubles the pay."""
        return finishing_doubles(self.view.rules, run[-1].mask) if run else 0

    @cached_property
    def run(self) -> Split | None:
        """Plays that empty the hand with no rival able to answer any but the last."""
        return self._ways_out.starting_with(self.moves)

    @cached_property
    def sure_moves(self) -> list[Move]:
        """The moves proved to go out next whatever the others hold; the simplest first.

        If a run can finish on twos that pay, only the moves that are sure to earn as much.
        """
        found: list[Move] = []
        if self.run:
            others = [move for move in self.moves if move != self.run[0]]
            runs = [self._ways_out.starting_with([move]) for move in others]
            as_good = [run for run in runs if run and self.doubles(run) == self.doubles(self.run)]
            found = [run[0] for run in (self.run, *as_good)]
        if self.doubles(self.run) or self.view.is_exchanging:
            return found
        most = max(self.view.counts[seat] for seat in self.rivals.seats)
        if found or most <= NEARLY_OUT or self.rivals.cards.bit_count() <= SMALL_POOL:
            self._prove(Proof(self.view, MOST_POSITIONS), found)
        if len(self.view.hand) <= SHORT_HAND:
            self._prove(Proof(self.view, MOST_POSITIONS, rough=True), found)
        return found

    def _prove(self, proof: Proof, found: list[Move]) -> None:
        with suppress(TooDeep):
            for move in self.moves:
                if move not in found and proof.holds(self.view, move):
                    found.append(move)
