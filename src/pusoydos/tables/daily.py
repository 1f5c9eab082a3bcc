"""A day's deals: the same cards, seat and opponents for everyone on a site."""

import datetime
import hmac

from msgspec import Struct

from pusoydos.i18n import PHILIPPINES
from pusoydos.rules.cards import DECK
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules

DEALS = 5
SEAT = 0
RULES = Rules.preset(match_deals=DEALS)
OPPONENTS = "medium"
"""Its move follows from its view alone and needs no worker, so no load, server or missing
compiler can change a reply, and nothing ever stands in for it."""
PAR_LEVEL = "master"


class Day(Struct, frozen=True):
    date: str
    """As YYYY-MM-DD, in the Philippines."""
    seed: str
    """It gives away every card of the day, and nothing of any other day."""

    def deal(self, number: int) -> Deal:
        # Not `Random.shuffle`, which two versions of Python need not agree on.
        deck = sorted(DECK, key=lambda card: _keyed(self.seed, f"{number} {card}"))
        return Deal.from_hands(RULES, [deck[n :: RULES.players] for n in range(RULES.players)])


def date_at(now: float) -> datetime.date:
    return datetime.datetime.fromtimestamp(now, PHILIPPINES).date()


def day_of(secret: str, date: str) -> Day:
    return Day(date, _keyed(secret, date))


def _keyed(key: str, text: str) -> str:
    return hmac.digest(key.encode(), text.encode(), "sha256").hex()
