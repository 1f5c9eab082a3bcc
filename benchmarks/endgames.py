"""How a bot plays the ends of deals, judged by plain searches of every layout of the unseen cards.

    python -m benchmarks.endgames [BOT]

Exits with 1 if it misses a forced win, or if 1% of its moves in small endgames are dominated.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

import numba
import numpy as np

from pusoydos import Deal, Rules, View, arena, bots
from pusoydos.bots.master.judgement import playouts
from pusoydos.coach.proof import Proof
from pusoydos.coach.situation import Situation
from pusoydos.sim.kernel.legality import legal_moves
from pusoydos.sim.kernel.listing import MAX_MOVES
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.kernel.state import apply, new_states, score
from tests.support import every_deal
from tests.support.kernel import state_of_deal

ENDGAMES, MOST_UNSEEN, MOST_HELD = 500, 8, 6
PROOFS, THREATS, REDEALS = 2000, 1000, 400
STATES, BUFFERS = new_states(100), np.zeros((100, MAX_MOVES), np.int64)


def choices_by_deal(rules: Rules) -> Iterator[list[View]]:
    """The positions with a choice, as `medium` plays one deal after another."""
    player = bots.create("medium", seed=0)
    for seed in count():
        deal, views = Deal.shuffled(rules, seed), []
        while not deal.is_over:
            views.append(deal.view(deal.turn))
            deal = deal.play(player.choose(views[-1]))
        yield [view for view in views if len(view.legal_moves()) > 1]


def small_endgames() -> Iterator[View]:
    rng = Random(0)
    for views in choices_by_deal(Rules()):
        if small := [v for v in views if len(v.unseen) <= MOST_UNSEEN and len(v.hand) <= MOST_HELD]:
            yield rng.choice(small)


def from_this_trick(view: View) -> View:
    """The same position with no earlier tricks, which every layout would have to replay."""
    first = max(index for index, turn in enumerate(view.history) if turn.leads)
    trick, unseen = view.history[first:] if view.to_beat else (), list(view.unseen)
    hands = [
        list(view.hand) if seat == view.seat else [unseen.pop() for _ in range(held)]
        for seat, held in enumerate(view.counts)
    ]
    for turn in trick:
        hands[turn.seat] += turn.move.cards
    gone = [card for card in view.rules.deck if not any(card in hand for hand in hands)]
    deal = Deal.from_hands(view.rules, hands, trick[0].seat if trick else view.turn, gone)
    for turn in trick:
        deal = deal.play(turn.move)
    return deal.view(view.seat)


@numba.njit
def _reaches(rules, states, buffers, seat, stakes):
    if states[0].over:
        return score(rules, states[0], seat) >= stakes
    is_own = states[0].turn == seat
    for move in buffers[0, : legal_moves(rules, states[0], buffers[0])][::-1]:
        states[1] = states[0]
        apply(rules, states[1], move)
        if _reaches(rules, states[1:], buffers[1:], seat, stakes) == is_own:
            return is_own
    return not is_own


def is_sure_of(deal: Deal, seat: int, stakes: int) -> bool:
    """As `every_deal`'s, which would take an hour. It too shares nothing with `master`'s search."""
    if deal.is_over:
        return every_deal.is_sure_of(deal, seat, stakes)
    STATES[0] = state_of_deal(deal)
    return _reaches(ruleset(deal.rules), STATES, BUFFERS, seat, stakes)


def judge_endgames(bot: bots.Bot) -> Counter[str]:
    tally: Counter[str] = Counter()
    for view in islice(small_endgames(), ENDGAMES):
        move, short = view.check(bot.choose(view)), from_this_trick(view)
        sure = every_deal.sure_moves(short)
        tally["forced wins"] += bool(sure)
        tally["missed"] += bool(sure) and move not in sure
        tally["dominated"] += every_deal.is_dominated(short, move, is_sure_of)
    return tally


def missed_proofs(bot: bots.Bot) -> int:
    """Of wins that the coach proves, with any number of cards unseen."""
    views = (view for views in choices_by_deal(Rules()) for view in views)
    won = (view for view in views if 0 < len(Situation(view).sure_moves) < len(view.legal_moves()))
    made = ((view, view.check(bot.choose(view))) for view in islice(won, PROOFS))
    return sum(
        not (Proof(view, rough=True).holds(view, move) or Proof(view).holds(view, move))
        for view, move in made
    )


def needless_feeds(bot: bots.Bot) -> int:
    """Leads of a single that a last card may beat, where some other lead stops more of the unseen
    cards, and does at least as well in playouts."""
    views = (view for views in choices_by_deal(Rules.preset("diamonds-high")) for view in views)
    threatened = (v for v in views if not v.to_beat and v.counts[(v.turn + 1) % 4] == 1)
    feeds = 0
    for view in islice(threatened, THREATS):
        unseen = view.rules.ranking.mask(view.unseen)
        ways_out = {
            move: (unseen & -move.mask).bit_count() * (len(move.cards) == 1)
            for move in view.legal_moves()
        }
        chosen = view.check(bot.choose(view))
        if blocks := [move for move in ways_out if ways_out[move] < ways_out[chosen]]:
            own, *others = playouts(view, [chosen, *blocks], REDEALS, seed=1).sum(axis=1)
            feeds += max(others) >= own
    return feeds


def main(name: str = "master") -> int:
    bot = arena.load_bot(name, seed=0)
    print(f"{THREATS} leads before a last card: {needless_feeds(bot)} fed it for no gain")
    print(f"{PROOFS} wins that the coach proves: {(missed := missed_proofs(bot))} missed")
    print(f"{ENDGAMES} small endgames: {dict(tally := judge_endgames(bot))}")
    return int(missed or tally["missed"] or tally["dominated"] >= ENDGAMES / 100)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
