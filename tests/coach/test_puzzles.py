import datetime
import hashlib
from importlib.resources import files
from itertools import islice

import pytest

from pusoydos import IllegalMove, coach
from pusoydos.coach.puzzle_finding import found_in_self_play, level_of
from pusoydos.coach.puzzles import DAILY_PUZZLES, read_position, shipped
from tests.support import every_deal

RELEASED = 732
RELEASED_DIGEST = "bc41b0ac1508aa6a890fd97c7a6c1307fab852bb12707c20b4a2cf76a5bf0721"


def small_puzzles(preset, level, count, most_deals):
    """Those with few enough ways of dealing the unseen cards to play out every one."""
    puzzles = (coach.puzzle(n) for n in DAILY_PUZZLES[preset] if shipped()[n - 1][0] == level)
    return list(islice((p for p in puzzles if every_deal.count_deals(p.view) <= most_deals), count))


@pytest.mark.parametrize(
    ("preset", "level", "count", "most_deals"),
    [
        *(("spades-high", *case) for case in [(1, 10, 30), (2, 10, 30), (3, 5, 60)]),
        *(("diamonds-high", *case) for case in [(1, 4, 30), (2, 4, 30), (3, 2, 90)]),
    ],
)
def test_brute_force_finds_the_same_winning_moves_at_every_step(preset, level, count, most_deals):
    puzzles = small_puzzles(preset, level, count, most_deals)
    assert [puzzle.view.rules.name for puzzle in puzzles] == [preset] * count
    for puzzle in puzzles:
        line = []
        while (attempt := puzzle.attempt(line)).status == "playing":
            assert list(attempt.winning) == every_deal.sure_moves(attempt.views[-1]), puzzle
            line.append(attempt.winning[-1])
        assert attempt.status == "solved"


def lines(puzzle, so_far=()):
    """How every way of playing on ends: by a winning move, or by the first that is not one."""
    attempt = puzzle.attempt(so_far)
    for move in attempt.views[-1].legal_moves():
        after = puzzle.attempt([*so_far, move])
        assert (after.status != "failed") == (move in attempt.winning)
        if after.status == "playing":
            yield from lines(puzzle, (*so_far, move))
        else:
            yield after


def test_every_winning_line_is_accepted_and_every_other_is_refuted():
    # Nobody can answer a pair or the 2S, so they may go in either order, but before the 3D.
    view = read_position("0;3D 9D 9C 2S,4D,5D,KD;")
    ends = list(lines(coach.Puzzle(0, 1, view)))
    solved = [end.views[-1] for end in ends if end.status == "solved"]
    own = {tuple(str(t.move) for t in view.history if t.seat == 0) for view in solved}
    assert own == {("9D 9C", "2S", "3D"), ("2S", "9D 9C", "3D")}
    for end in ends:
        assert end.views[-1].is_over
        assert (end.views[-1].winner == 0) == (end.status == "solved")


def test_the_rivals_only_play_cards_that_they_could_hold():
    for number in range(1, 13):
        puzzle = coach.puzzle(number)
        winning = puzzle.attempt().winning
        wrong = next(move for move in puzzle.view.legal_moves() if move not in winning)
        end = puzzle.attempt([wrong]).views[-1]
        assert end.winner != 0
        assert any(deal.view(0) == end for deal in islice(every_deal.fitting(end), 1))


@pytest.mark.parametrize(
    ("hands", "level"),
    [
        # The pair is the natural lead, and the jacks beat it. The highest card first wins.
        ("10D 10H QS,JD JH,4D,5D", 1),
        # The straight is longest and highest, and the hearts beat it. Nothing beats the threes.
        ("3D 3C 3H 9D 10C JD QC KD,4H 5H 6H 8H AH,4D,5C", 2),
        # The nines beat the fives, so these go last: give up the 3D, and take it back with the 2S.
        ("3D 5D 5C 2S,9D 9C,6D 10C,7D JS", 3),
        ("4D 4C 9D,KD,QD,JD", None),  # The natural lead wins.
        ("3D 4D 2S,5D 9C,6D 10C,7D JS", None),  # Two moves of the three win.
        ("3D 4D 5C,KD,QD,JD", None),  # Nothing wins.
    ],
)
def test_a_position_worked_out_by_hand_gets_its_level(hands, level):
    assert level_of(read_position(f"0;{hands};")) == level


def test_the_shipped_puzzles_would_still_be_given_the_levels_they_were_released_with():
    for number in range(1, len(shipped()) + 1, 20):
        puzzle = coach.puzzle(number)
        assert level_of(puzzle.view) == puzzle.level


def test_self_play_finds_new_puzzles_whose_lines_read_back():
    [(level, line)] = islice(found_in_self_play(10**6), 1)
    assert level_of(read_position(line)) == level
    assert (level, line) not in shipped()


def test_released_puzzles_never_change_because_links_name_them():
    lines = files("pusoydos.coach").joinpath("puzzles.txt").read_text("utf-8").splitlines()
    assert len(set(lines)) == len(lines) == sum(map(len, DAILY_PUZZLES.values()))
    assert hashlib.sha256("\n".join(lines[:RELEASED]).encode()).hexdigest() == RELEASED_DIGEST


@pytest.mark.parametrize(
    ("day", "number"),
    [("2026-01-01", 1), ("2027-01-01", 366), ("2028-01-03", 1), ("2025-12-31", 732)],
)
def test_the_daily_puzzle_depends_on_the_date_alone(day, number):
    assert coach.daily_puzzle(datetime.date.fromisoformat(day)).number == number


def test_diamonds_high_has_its_own_daily_puzzle():
    day = datetime.date(2026, 1, 2)
    assert coach.daily_puzzle(day, "diamonds-high").number == 734
    with pytest.raises(ValueError, match="spades-high and diamonds-high, not 'big-two'"):
        coach.daily_puzzle(day, "big-two")


@pytest.mark.parametrize("number", [0, -1, 10**6, "1", True])
def test_a_number_that_names_no_puzzle_is_refused(number):
    with pytest.raises(ValueError, match="numbered 1 to"):
        coach.puzzle(number)


@pytest.mark.parametrize(
    ("moves", "code"),
    [(["4D"], "not_in_hand"), (["pass"], "must_lead"), (["3D", "2S"], "deal_over")],
)
def test_an_illegal_move_is_refused_as_at_a_table(moves, code):
    with pytest.raises(IllegalMove) as refused:
        coach.Puzzle(0, 1, read_position("0;3D 9D 9C 2S,4D,5D,KD;")).attempt(moves)
    assert refused.value.code == code
