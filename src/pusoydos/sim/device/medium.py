"""The twin of `bots/medium.py` and `bots/giving.py`, move for move. They give the reasons."""

from pusoydos.sim.device.glance import Glance, split_at_a_glance
from pusoydos.sim.device.hand import Plays, add
from pusoydos.sim.kernel.answers import yields_to_bomb
from pusoydos.sim.kernel.bits import TWOS, lowest, popcount
from pusoydos.sim.kernel.jit import primitive
from pusoydos.sim.kernel.plays import (
    BARE_FOUR,
    FOUR,
    PASS,
    SINGLE,
    cards_of,
    is_bomb,
    shape_of,
    strength_of,
)
from pusoydos.sim.kernel.ruleset import MOST_CARDS, RuleSet
from pusoydos.sim.kernel.state import NOBODY, State
from pusoydos.sim.kernel.structs import Ints

_NEARLY_OUT, _ENDGAME, _COSTLY_TWOS, _RANKS_A_PLAY = 2, 3, 5, 7


class Thumb:
    glance: Glance
    planned: Plays
    """The legal plays that break up no group."""


@primitive
def _card_to_give(rules: RuleSet, state: State, held: Plays, glance: Glance) -> int:
    hand, best, least = state.hands[state.turn], PASS, 1 << 62
    for single in held.plays[: popcount(hand)]:
        split_at_a_glance(rules, hand & ~single, held, glance)
        to_go = int(cards_of(single) == 1 and state.leader == NOBODY)
        for group in glance.groups[: glance.count]:
            to_go += group & ~TWOS != 0
        cost = _RANKS_A_PLAY * to_go + lowest(single) // 4
        if cost < least:
            best, least = single, cost
    return best


@primitive
def _is_planned(glance: Glance, play: int) -> bool:
    joined = 0
    for group in glance.groups[: glance.count]:
        if group == cards_of(play):
            return True
        joined |= 0 if group & ~play else group
    return shape_of(play) == FOUR and strength_of(play) < BARE_FOUR and joined == cards_of(play)


@primitive
def _shed_twos(plays: Ints, glance: Glance) -> int:
    best = PASS
    for play in plays:
        is_whole = _is_planned(glance, play) or not cards_of(play) & ~TWOS
        if is_whole and popcount(play & TWOS) > popcount(best & TWOS):
            best = play
    return best


@primitive
def _lead(plays: Ints, fewest: int) -> int:
    best = plays[0]
    for play in plays:
        if (-shape_of(play), lowest(play)) < (-shape_of(best), lowest(best)):
            best = play
    return int(plays[-1] if shape_of(best) == SINGLE and fewest == 1 else best)


@primitive
def _answer(plays: Ints, planned: Ints, glance: Glance, is_endgame: bool, fewest: int) -> int:
    if fewest == 1 and shape_of(plays[0]) == SINGLE:
        return int(plays[-1])
    if fewest <= _NEARLY_OUT:
        return int(planned[0] if len(planned) else plays[0])
    for play in plays:
        if _is_planned(glance, play) if cards_of(play) & ~TWOS else is_endgame:
            return int(play)
    return PASS


@primitive
def _before_bombs(rules: RuleSet, plays: Ints) -> int:
    """Bombs sort last."""
    count = 0
    for play in plays:
        count += not is_bomb(rules, play)
    return count


@primitive
def _fewest_held(rules: RuleSet, state: State) -> int:
    fewest = MOST_CARDS
    for seat in range(rules.players):
        if seat != state.turn and state.hands[seat]:
            fewest = min(fewest, popcount(state.hands[seat]))
    return fewest


@primitive
def by_rules_of_thumb(rules: RuleSet, state: State, held: Plays, legal: Plays, thumb: Thumb) -> int:
    """For a seat that has a legal play, and no sure way out."""
    glance, plays, fewest = thumb.glance, legal.plays[: legal.count], _fewest_held(rules, state)
    if state.giving:
        return _card_to_give(rules, state, held, glance)
    split_at_a_glance(rules, state.hands[state.turn], held, glance)
    if rules.twos_left and fewest <= _COSTLY_TWOS and _shed_twos(plays, glance):
        return _shed_twos(plays, glance)
    thumb.planned.count = 0
    for play in plays:
        if _is_planned(glance, play):
            add(thumb.planned, play)
    planned = thumb.planned.plays[: thumb.planned.count]
    answers, others = plays[: _before_bombs(rules, plays)], planned[: _before_bombs(rules, planned)]
    bomb = planned[len(others)] if len(others) < len(planned) else PASS
    is_endgame = min(glance.count, fewest) <= _ENDGAME
    if state.to_beat == PASS:
        leads = others if len(others) and not is_endgame else planned
        return _lead(leads if len(leads) else plays, fewest)
    if yields_to_bomb(rules, state.to_beat) and state.to_beat & TWOS and bomb:
        return int(bomb)
    answer = _answer(answers, others, glance, is_endgame, fewest) if len(answers) else PASS
    if answer == PASS and is_endgame:
        has_last_resort = len(answers) < len(plays) and fewest <= _NEARLY_OUT
        return int(bomb or (plays[len(answers)] if has_last_resort else PASS))
    return answer
