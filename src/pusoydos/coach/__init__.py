"""Hints, reviews, analysis and puzzles. Importing this package loads neither Numba nor NumPy."""

from pusoydos.coach.advice import Hint, Note, hint, judge, key_moments, review
from pusoydos.coach.analysis import Line, analyse
from pusoydos.coach.puzzles import Attempt, Puzzle, daily_puzzle, puzzle
from pusoydos.coach.reason import Reason

__all__ = [
    "Attempt",
    "Hint",
    "Line",
    "Note",
    "Puzzle",
    "Reason",
    "analyse",
    "daily_puzzle",
    "hint",
    "judge",
    "key_moments",
    "puzzle",
    "review",
]
