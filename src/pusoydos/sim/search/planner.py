"""A quick, sensible way to play a deal on: split each hand into few plays, then spend them.

A seat's move depends on its own hand and on what everyone can see, never on another hand.
"""

from pusoydos.rules.cards import RANKS
from pusoydos.rules.ranking import RANK_BITS
from pusoydos.sim.kernel.answers import NEVER, can_answer
from pusoydos.sim.kernel.bits import (
    DECK,
    TWOS,
    lowest,
    pick,
    popcount,
    ranks_with,
    top_card,
    whole_rank,
)
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.legality import (
    Limits,
    allows,
    has_plain_answers,
    least,
    limits_on,
    plain_limits,
)
from pusoydos.sim.kernel.plays import (
    BARE_FOUR,
    FIVE,
    FOUR,
    PAIR,
    PASS,
    SINGLE,
    TRIPLE,
    four_play,
    group_play,
    is_bomb,
    shape_of,
    tops_from,
)
from pusoydos.sim.kernel.ruleset import MOST_CARDS, RuleSet
from pusoydos.sim.kernel.splits import lowest_group, plays_by_rank
from pusoydos.sim.kernel.state import MAX_SEATS, State, apply, apply_plainly
from pusoydos.sim.search.plans import Plans, plan_left

_ENDGAME, _NEARLY_OUT = 4, 2
"""Twos are kept until the plan is down to so many plays, or a rival to so many cards."""
_COSTLY_TWOS = 7
"""Under `twos_left`, they are kept only while every rival has more cards than this."""
_BOMB_RANGE = 4
"""A bomb is kept for a two until a rival is down to so many cards."""
_BELOW_JACK = (1 << 4 * RANKS.index("J")) - 1


@inlined
def _lowest_play(rules: RuleSet, loose: int) -> int:
    return group_play(lowest_group(rules, loose))


@inlined
def _in_groups(cards: int, size: int) -> int:
    """The cards of the ranks that have at least so many."""
    return cards if size == 1 else cards & ranks_with(cards, size) * RANK_BITS


@inlined
def _highest_of_rank(cards: int, card: int, size: int) -> int:
    """So many cards of the rank of the card with this number."""
    group = cards & whole_rank(card)
    while popcount(group) > size:
        group &= group - 1
    return group


@primitive
def _lowest_four(cards: int, strength: int) -> int:
    """A low four-card play of at least this strength, or else a pass."""
    paired = _in_groups(cards, 2)
    tops = paired & tops_from(PAIR, strength) & ~whole_rank(lowest(paired) & 63)
    if tops:
        return four_play(pick(0b11, paired) | _highest_of_rank(paired, lowest(tops), 2))
    fours = _in_groups(cards, 4) & tops_from(TRIPLE, max(strength - BARE_FOUR, 0))
    return four_play(whole_rank(lowest(fours))) if fours else PASS


@primitive
def _gift(loose: int) -> int:
    """The card to give back: the lowest that is in no combination, if there is one below a jack."""
    cards = loose & ~_in_groups(loose, 2) & _BELOW_JACK or loose
    return group_play(cards & -cards)


@primitive
def _lead(rules: RuleSet, state: State, loose: int, hasty: int) -> int:
    """The lead from cards that belong to no five."""
    first = _lowest_play(rules, loose)
    if state.required:
        return first
    groups = _in_groups(loose, 2)
    if rules.fours:
        pairs = groups & ~TWOS
        if rules.triples:
            pairs &= ~_in_groups(loose, 3) | _in_groups(loose, 4)
        four = _lowest_four(loose if popcount(loose) == 4 else pairs, 0)
        if four:
            return four
    if hasty:
        return _lowest_play(rules, groups or loose)
    if plays_by_rank(rules, loose) == 2:
        last = _lowest_play(rules, loose & ~first)
        if not can_answer(rules, DECK & ~state.gone & ~loose, last):
            return last
    if _danger(state) == 1:
        return _lowest_play(rules, groups) if groups else group_play(top_card(loose))
    return _lowest_play(rules, groups & _BELOW_JACK or loose)


@inlined
def _danger(state: State) -> int:
    """The fewest cards that a rival holds."""
    fewest = MOST_CARDS
    for step in range(1, MAX_SEATS):
        fewest = min(fewest, popcount(state.hands[state.turn + step & MAX_SEATS - 1]) or MOST_CARDS)
    return fewest


@inlined
def _spendable(rules: RuleSet, state: State, loose: int, size: int) -> int:
    """The loose cards, without any twos that it is too early to answer with."""
    steps = popcount(state.hands[state.turn] ^ loose) // 5 + plays_by_rank(rules, loose)
    has_time = _danger(state) > (_COSTLY_TWOS if rules.twos_left else _NEARLY_OUT)
    is_early = steps > (_ENDGAME if size == 1 else _ENDGAME - 1)
    return loose & ~TWOS if has_time & is_early else loose


@inlined
def _answer(rules: RuleSet, state: State, loose: int, limits: Limits, hasty: int) -> int:
    """The answer to fewer than five cards."""
    hand, shape = state.hands[state.turn], shape_of(state.to_beat)
    size, loose = shape + 1, hand if hasty else loose
    if shape == FOUR:
        return _lowest_four(_spendable(rules, state, loose, size), least(limits, FOUR))
    tops = _in_groups(hand, size) & tops_from(shape, least(limits, shape))
    if not tops:
        return PASS
    if not hasty:
        if shape == SINGLE and _danger(state) == 1:
            return group_play(top_card(hand))
        tops &= _in_groups(loose, size)
        unbroken = tops & ~_in_groups(loose, size + 1) & ~TWOS
        tops = unbroken or tops & _spendable(rules, state, loose, size)
        if not tops:
            return PASS
    return group_play(tops & -tops if size == 1 else _highest_of_rank(loose, lowest(tops), size))


@primitive
def _keeps_bomb(rules: RuleSet, state: State, loose: int) -> bool:
    if state.required or state.to_beat & TWOS or shape_of(state.to_beat) == FIVE:
        return False
    return plays_by_rank(rules, loose) > 2 and _danger(state) > _BOMB_RANGE


@inlined
def _wanted_move(rules: RuleSet, state: State, plans: Plans, limits: Limits) -> int:
    seat, hand, to_beat = state.turn, state.hands[state.turn], state.to_beat
    strongest, second, third = plan_left(plans, seat, hand)
    loose, hasty = hand & ~(strongest | second | third), plans.hasty >> seat & 1
    if least(limits, FIVE) != NEVER:
        weakest = strongest if allows(limits, strongest) else PASS
        weakest = second if second and allows(limits, second) else weakest
        weakest = third if third and allows(limits, third) else weakest
        if weakest and (
            hasty or not (is_bomb(rules, weakest) and _keeps_bomb(rules, state, loose))
        ):
            return weakest
        if shape_of(to_beat) == FIVE:
            return PASS
    if to_beat:
        return _answer(rules, state, loose, limits, hasty)
    return _gift(loose or hand) if state.giving else _lead(rules, state, loose, hasty)


@inlined
def planned_move(rules: RuleSet, state: State, plans: Plans) -> int:
    """The move of the seat on turn."""
    limits = limits_on(rules, state)
    move = _wanted_move(rules, state, plans, limits)
    if rules.last_card and not (allows(limits, move) if move else limits.may_pass):
        return group_play(top_card(state.hands[state.turn]))
    return move


@inlined
def _answer_all(rules: RuleSet, state: State, shape: int, plans: Plans) -> None:
    while state.to_beat and shape_of(state.to_beat) == shape and not state.over:
        limits = plain_limits(state.to_beat, shape)
        apply_plainly(rules, state, _wanted_move(rules, state, plans, limits))


@primitive
def play_to_plan(rules: RuleSet, state: State, plans: Plans) -> None:
    """Play the deal to its end."""
    while not state.over:
        apply(rules, state, planned_move(rules, state, plans))
        if has_plain_answers(rules):
            # With a loop for each shape, the compiler drops from each the work for the others.
            _answer_all(rules, state, SINGLE, plans)
            _answer_all(rules, state, PAIR, plans)
            _answer_all(rules, state, FIVE, plans)
