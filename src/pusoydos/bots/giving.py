"""Which card to give back in an exchange, by rule of thumb."""

from pusoydos.rules.moves import Play
from pusoydos.rules.ranking import TWOS
from pusoydos.rules.splitting import split_at_a_glance
from pusoydos.rules.view import View

RANKS_A_PLAY = 7
"""Having one play fewer to make is worth giving a card this many ranks higher."""


def card_to_give(view: View) -> Play:
    """The winner's gift: a low card that none of their combinations needs, if there is one."""

    def cost(single: Play) -> tuple[int, int]:
        plays = [play for play in view.plays if not play.mask & single.mask]
        plan = split_at_a_glance(view.rules, view.hand_mask ^ single.mask, plays)
        to_go = sum(bool(group & ~TWOS) for group in plan)
        # The deck's lowest card would take the opening lead with it.
        to_go += single.mask == 1 and view.leader is None
        return RANKS_A_PLAY * to_go + (single.mask.bit_length() - 1) // 4, single.mask

    return min((play for play in view.plays if len(play.cards) == 1), key=cost)
