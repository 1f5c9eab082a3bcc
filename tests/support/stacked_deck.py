"""`python -m tests.support.stacked_deck` is `pusoydos`, with every shuffle giving these hands."""

from types import SimpleNamespace

from pusoydos import parse_cards
from pusoydos.cli import main
from pusoydos.rules import deal
from tests.support.steady import make_steady

HANDS_OF_17 = (
    "3D 3C 3H 4D 4C 5D 5C 5H 6D 6C 7D 7C 7H 7S 8D KD 2D",
    "3S 4H 5S 6H 8C 8H 9C 10D 10C JD JC QD QC KC AD 2C 2H",
    "4S 6S 8S 9H 9S 10H 10S JH JS QH QS KH KS AC AH AS 2S",
)
SPARE = "9D"


def stack(deck):
    deck[:] = parse_cards([*HANDS_OF_17, SPARE])


if __name__ == "__main__":
    make_steady()
    deal.generator = lambda seed: SimpleNamespace(shuffle=stack)
    main()
