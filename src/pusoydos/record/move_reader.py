"""A deal's moves, with the passes and the suits that go without saying."""

import re
from collections.abc import Iterator
from itertools import islice

from pusoydos.record.card_text import Remembered, read_cards
from pusoydos.record.recollection import Recollection
from pusoydos.rules.cards import spell
from pusoydos.rules.legality import IllegalMove
from pusoydos.rules.moves import PASS, Move
from pusoydos.rules.position import Position

PASS_WORD = re.compile(r"p|pas|pass(?:e[sd])?")
_LARGEST_PLAY = 5


def passes_in(text: str) -> int:
    """How many passes the text is, if it is nothing else."""
    words = re.findall(r"[^ ,.\-\u2010-\u2015]+", text)
    return len(words) if all(map(PASS_WORD.fullmatch, words)) else 0


class MoveReader:
    def __init__(self, deal: Recollection) -> None:
        self.deal = deal
        self.heard: set[int] = set()
        """The seats that have a written move."""
        self.passed_over: set[int] = set()
        """Those that have a pass which was left out."""

    def read(self, seat: int | None, text: str, begins_a_trick: bool = False) -> None:
        """Make a move of this seat, or of the one on turn, after any passes that lead to it."""
        cards = Remembered(()) if passes_in(text) else _named(text)
        self._settle_the_opener(seat, cards)
        now = self.deal.position
        seat = now.turn if seat is None or now.is_over else seat
        self.heard.add(seat)
        if not cards.size and now.rules.pass_locks and seat in now.passed and not now.is_over:
            return  # People say it again each time that the trick comes round.
        turns = list(self._turns_of(seat))
        if not turns:
            raise ValueError(_out_of_turn(now, seat))
        # Once a seat is out, the next may either answer its last play or lead after it.
        if begins_a_trick and self.passed_over:
            turns.reverse()
        refusals = []
        for position in turns:
            try:
                move = self._only_move(position, cards, text)
            except IllegalMove as refusal:
                refusals.append(refusal)
                continue
            self._pass_until(position)
            self.deal.make(move)
            return
        verb = "give back" if now.is_exchanging else "play"
        action = f"{verb} {text.upper()[:40]!r}" if cards.size else "pass"
        cause = f"P{seat + 1} cannot {action}: {refusals[0]}"
        raise ValueError(cause if seat == now.turn else f"{_out_of_turn(now, seat)}; and {cause}")

    def end_the_trick(self) -> None:
        """Everyone who may still answer passes."""
        position = self.deal.position
        while position.to_beat and not position.is_over:
            position = position.after(PASS)
        self._pass_until(position)

    def _settle_the_opener(self, seat: int | None, cards: Remembered) -> None:
        deal = self.deal
        if not deal.position.must_open or deal.position.is_exchanging:
            return
        named = deal.position.rules.ranking.mask(cards.cards)
        holder = next((other for other, hand in enumerate(deal.hands) if hand & named), None)
        unknown = [other for other in range(len(deal.hands)) if deal.unknown(other)]
        clues = deal.holder_of_lowest(), seat, holder, unknown[0] if len(unknown) == 1 else None
        if (opener := next((clue for clue in clues if clue is not None), None)) is None:
            raise ValueError("the hands do not show who opens: name that player, as in 'P2: 3D'")
        deal.open_with(opener)

    def _turns_of(self, seat: int) -> Iterator[Position]:
        """Where the seat is on turn, as the others pass one by one."""
        position = self.deal.position
        while True:
            if position.turn == seat:
                yield position
                if position.to_beat_by not in position.out:
                    return
            if position.to_beat is None or position.is_over:
                return
            position = position.after(PASS)

    def _pass_until(self, wanted: Position) -> None:
        while len((now := self.deal.position).history) < len(wanted.history):
            try:
                self.deal.make(self.deal.check(now, 0))
            except IllegalMove as refusal:
                cause = f"it is P{now.turn + 1}'s turn, and they cannot pass: {refusal}"
                raise ValueError(cause) from None
            self.passed_over.add(now.turn)

    def _only_move(self, position: Position, cards: Remembered, text: str) -> Move:
        readings = cards.readings(position.rules.ranking, self.deal.pool(position.turn))
        moves, refusals = [], []
        for reading in readings:
            try:
                moves.append(self.deal.check(position, reading))
            except IllegalMove as refusal:
                refusals.append(refusal)
        if len(moves) == 1:
            return moves[0]
        if moves:
            some = " or ".join(spell(move.cards) for move in islice(moves, 4))
            more = " and more" * (len(moves) > 4)
            raise ValueError(f"{text.upper()[:40]!r} needs its suits: it could be {some}{more}")
        if refusals:
            raise refusals[-1]
        raise ValueError(f"P{position.turn + 1} cannot hold the cards for {text.upper()[:40]!r}")


def _named(text: str) -> Remembered:
    cards = read_cards(text)
    if cards.unknown:
        raise ValueError("a card that was played cannot be ?: every later move depends on it")
    if not cards.size:
        raise ValueError("no cards are named: write cards such as 3D 3S, or pass")
    if cards.ranks and cards.size > _LARGEST_PLAY:
        raise ValueError(f"{text.upper()[:40]!r} is not a play: put ; between moves")
    return cards


def _out_of_turn(now: Position, seat: int) -> str:
    cause = f"it is P{now.turn + 1}'s turn, not P{seat + 1}'s"
    if seat in now.out:
        return f"{cause}: P{seat + 1} has gone out"
    if seat in now.passed and now.rules.pass_locks:
        return f"{cause}: P{seat + 1} has passed, and under these rules that lasts for the trick"
    return cause
