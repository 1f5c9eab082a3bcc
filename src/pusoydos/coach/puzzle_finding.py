"""Finding puzzles in self-play: `python -m pusoydos.coach.puzzle_finding COUNT SEED [PRESET]`."""

import sys
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice

from pusoydos.bots.medium import by_rules_of_thumb
from pusoydos.coach.proof import Proof, TooDeep
from pusoydos.coach.puzzles import FIRST_PRESET, LEVELS, Puzzle
from pusoydos.rules.cards import spell
from pusoydos.rules.deal import Deal
from pusoydos.rules.moves import Move, Play
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View

HAND_SIZES = range(4, 10)
MOST_UNSEEN = 13
"""As many as a person can take in, and a phone can show in one row."""
MOST_POSITIONS = 3000
FEWEST_MOVES = 4


def _line(deal: Deal) -> str:
    """The position as `read_position` takes it, with the seat on turn as seat 0."""
    start = len(deal.history)
    if deal.to_beat:
        start = max(index for index, turn in enumerate(deal.history) if turn.leads)
    before, seat = deal.at(start), deal.turn
    hands = ",".join(map(spell, before.hands[seat:] + before.hands[:seat]))
    moves = ",".join(str(turn.move) for turn in deal.history[start:])
    preset = "" if deal.rules.name == FIRST_PRESET else f";{deal.rules.name}"
    return f"{(before.turn - seat) % deal.rules.players};{hands};{moves}{preset}"


def _solves(puzzle: Puzzle, choose: Callable[[View], Move]) -> bool:
    moves: list[Move] = []
    while (attempt := puzzle.attempt(moves)).status == "playing":
        moves.append(choose(attempt.views[-1]))
    return attempt.status == "solved"


def _by_thumb(view: View) -> Move:
    # Not the medium bot itself, which takes the sure ways out that the easier puzzles ask for.
    return by_rules_of_thumb(view, view.legal_moves())


def _from_the_top(view: View) -> Move:
    return max(view.legal_moves(), key=lambda move: (move.mask.bit_length(), len(move.cards)))


def _meets_an_answer(puzzle: Puzzle, first: Move) -> bool:
    attempt = puzzle.attempt([first])
    return any(isinstance(view.history[-1].move, Play) for view in attempt.views[1:])


def level_of(view: View) -> int | None:
    """How hard a puzzle this view makes, or None if it makes none.

    Rules of thumb fail at every level. From 2, so does playing the highest cards first. At 3, each
    solution starts with a pass or with a play that can be beaten.
    """
    moves, proof = view.legal_moves(), Proof(view, MOST_POSITIONS)
    try:
        winning = [move for move in moves if proof.holds(view, move)]
    except TooDeep:
        return None
    if not 0 < 3 * len(winning) <= len(moves) or len(winning[-1].cards) == len(view.hand):
        return None
    puzzle = Puzzle(0, 0, view)
    if _solves(puzzle, _by_thumb):
        return None
    if _solves(puzzle, _from_the_top):
        return 1
    return 3 if all(not move.cards or _meets_an_answer(puzzle, move) for move in winning) else 2


def found_in_self_play(seed: int, preset: str = FIRST_PRESET) -> Iterator[tuple[int, str]]:
    """Levels and positions without end, at most one from a deal."""
    for number in count(seed):
        deal = Deal.shuffled(Rules.preset(preset), number)
        while not deal.is_over:
            view = deal.view(deal.turn)
            held = len(view.hand)
            fits = held in HAND_SIZES and sum(view.counts) - held <= MOST_UNSEEN
            if fits and len(view.legal_moves()) >= FEWEST_MOVES and (level := level_of(view)):
                yield level, _line(deal)
                break
            deal = deal.play(_by_thumb(view))


def in_turn_by_level(seed: int, preset: str = FIRST_PRESET) -> Iterator[str]:
    """Lines for the puzzle file: levels 1, 2, 3, 1, and so on."""
    found = found_in_self_play(seed, preset)
    waiting: dict[int, list[str]] = {level: [] for level in LEVELS}
    for level in cycle(LEVELS):
        while not waiting[level]:
            other, line = next(found)
            waiting[other].append(line)
        yield f"{level};{waiting[level].pop(0)}"


if __name__ == "__main__":
    wanted, first_seed = map(int, sys.argv[1:3])
    for text in islice(in_turn_by_level(first_seed, *sys.argv[3:4]), wanted):
        print(text, flush=True)
