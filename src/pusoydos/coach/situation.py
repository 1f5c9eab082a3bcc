"""What is plainly true of one decision, from the view alone."""

from contextlib import suppress
from functools import cached_property

from pusoydos.coach.plans import Plan, Planner
from pusoydos.coach.proof import Proof, TooDeep, live_cards, plays_of_size
from pusoydos.rules.cards import Card
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.view import View

MOST_POSITIONS = 3000
"""For a decision's exact search: about 20 ms."""
DEEPER = 4
SMALL_POOL = 18
"""With more unseen cards, only rivals who are nearly out leave an exact search any hope."""
NEARLY_OUT = 4


class Situation:
    def __init__(self, view: View) -> None:
        self.view = view
        self.moves = view.legal_moves()
        self.hand = view.rules.ranking.mask(view.hand)
        self.pool = live_cards(view)
        self._planner = Planner(view)
        self._ceilings: dict[int, int] = {}
        players = view.rules.players
        seats = [(view.turn + step) % players for step in range(1, players)]
        self.rivals = [seat for seat in seats if view.counts[seat]]
        """Those who hold cards, in turn order."""
        sitting_out = view.passed if view.rules.pass_locks else ()
        self.answerers = [seat for seat in self.rivals if seat not in sitting_out]

    def plan_after(self, move: Move) -> Plan:
        return self._planner.plan(self.hand & ~move.mask)

    def breaks_nothing(self, play: Play) -> bool:
        """Whether it is one of the fewest plays that would empty the hand."""
        return len(self.plan_after(play)) < len(self._planner.plan(self.hand))

    def can_be_beaten(self, play: Play) -> bool:
        """Whether some rival who is still in the trick could hold an answer."""
        size = len(play.cards)
        if all(self.view.counts[seat] < size for seat in self.answerers):
            return False
        if size not in self._ceilings:
            theirs = plays_of_size(self.view.rules.ranking, self.pool, size)
            self._ceilings[size] = theirs[-1].strength if theirs else -1
        return play.strength < self._ceilings[size]

    def out_on(self, play: Play) -> int | None:
        """The first rival whose whole hand could be an answer to this play."""
        seats = [seat for seat in self.answerers if self.view.counts[seat] == len(play.cards)]
        return seats[0] if seats and self.can_be_beaten(play) else None

    def unseen_above(self, single: Play) -> int:
        return (self.pool >> single.mask.bit_length()).bit_count()

    def look_deeper(self, move: Move) -> None:
        """Search one move afresh, lest a slower sure win be blamed for missing a quick one."""
        if self.sure_moves and move not in self.sure_moves:
            with suppress(TooDeep):
                if Proof(self.view, DEEPER * MOST_POSITIONS).holds(self.view, move):
                    self.sure_moves.append(move)

    def twos_in(self, move: Move) -> tuple[Card, ...]:
        return tuple(card for card in move.cards if card.rank == "2")

    @cached_property
    def run(self) -> tuple[Play, ...] | None:
        """Plays that empty the hand with no rival able to answer any but the last."""
        from pusoydos.bots.way_out import sure_way_out

        return sure_way_out(self.view)

    @cached_property
    def sure_moves(self) -> list[Move]:
        """The moves proved to go out next whatever the others hold; the simplest first."""
        from pusoydos.bots.way_out import sure_way_out

        found: list[Move] = []
        if self.run:
            others = [move for move in self.moves if move != self.run[0]]
            found = [self.run[0], *[move for move in others if sure_way_out(self.view, move)]]
        most = max(self.view.counts[seat] for seat in self.rivals)
        if found or most <= NEARLY_OUT or self.pool.bit_count() <= SMALL_POOL:
            proof = Proof(self.view, MOST_POSITIONS)
            for move in self.moves:
                try:
                    if move not in found and proof.holds(self.view, move):
                        found.append(move)
                except TooDeep:
                    break
        return found
