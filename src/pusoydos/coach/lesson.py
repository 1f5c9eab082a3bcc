"""The first lesson: a short scripted deal in which seat 0 meets each rule once, and wins."""

from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules

_HANDS = (
    "3D 5C 5H 6D 7C 8S 9H 10C KS 2S",
    "3S 4C 6S 7D 9D JC JS QD AD 2D",
    "3H 4D 4S 6C 8D 8H 10D QH KH AC",
    "3C 5D 6H 7S 9C 9S 10H QC KC AH",
)
STEPS = (
    ("open", "3D", ("6S", "10D", "KC")),
    ("beat", "KS", ("pass", "pass", "pass")),
    ("pair", "5C 5H", ("JC JS", "pass", "pass")),
    ("pass", "pass", ("4C", "KH", "AH")),
    ("two", "2S", ("pass", "pass", "pass")),
    ("five", "6D 7C 8S 9H 10C", ()),
)
"""Each step's name, the learner's move, and the others' moves after it."""


def lesson() -> list[tuple[str, list[Deal]]]:
    """Each step's name, with the deal before the learner's move and after every move from it."""
    deal, steps = Deal.from_hands(Rules.preset("spades-high"), _HANDS), []
    for name, own, replies in STEPS:
        stages = [deal]
        for move in (own, *replies):
            stages.append(deal := deal.play(move))
        steps.append((name, stages))
    return steps
