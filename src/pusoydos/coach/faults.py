"""What was wrong with a move, given a better one.

Each rule names something that is true of the move played and not of the better one. None names
the better move, so that a player can read the reason and then try again.
"""

from collections import Counter

from pusoydos.bots.medium import COSTLY_TWOS
from pusoydos.coach.reason import Reason
from pusoydos.coach.situation import Situation
from pusoydos.rules.cards import RANKS
from pusoydos.rules.layout import laid_out
from pusoydos.rules.moves import PASS, Kind, Move, Play
from pusoydos.rules.ranking import TWOS

CLOSE_TO_OUT = 3
"""A rival with this many cards or fewer is worth naming."""
HIGH = RANKS.index("K")
LOW = RANKS.index("9")


def rank(play: Play) -> int:
    return RANKS.index(play.top.rank)


def fights(play: Play) -> bool:
    """Whether it has a fair chance of winning a trick."""
    return rank(play) >= HIGH if len(play.cards) == 1 else len(play.cards) > 2 or rank(play) > LOW


def fault(at: Situation, played: Move, best: Move) -> Reason:
    if at.view.is_exchanging:
        assert isinstance(played, Play)
        assert isinstance(best, Play)
        return _gave(at, played, best) or Reason("played_out.worse")
    if len(best.cards) == len(at.view.hand):
        return Reason("missed.going_out")
    if best in at.sure_moves:
        if at.run and at.doubles(at.run):
            return Reason("missed.twos_finish", count=1 << at.doubles(at.run))
        return Reason("missed.way_out")
    if not isinstance(played, Play):
        assert isinstance(best, Play)
        return _held_twos(at, played, best) or _passed(at, best)
    return (
        _fed_a_rival(at, played, best)
        or _held_twos(at, played, best)
        or _spent_a_bomb(at, played, best)
        or (len(played.cards) == 1 and _spent_a_two(at, played, best))
        or broken_by(at, played, best)
        or _spent_a_two(at, played, best)
        or _spent_too_much(at, played, best)
        or _left_more_to_do(at, played, best)
        or _missed_control(at, played, best)
        or _led_the_wrong_thing(at, played, best)
        or broken_by(at, played, best, even_for_free=True)
        or _too_weak(at, played, best)
        or _used_higher_cards(played, best)
        or _broke_another_way_out(at, played, best)
        or _tied_up_high_cards(played, best)
        or _invited_an_answer(at, played, best)
        or Reason("played_out.worse")
    )


def twos_may_cost(at: Situation) -> bool:
    """Whether twos left in the hand cost double, and a rival is near enough to make them."""
    return at.view.rules.twos_left and at.view.counts[at.nearest_out] <= COSTLY_TWOS


def _gave(at: Situation, played: Play, best: Play) -> Reason | None:
    if played.mask == 1 and at.view.leader is None:
        return Reason("give.the_opening", played.cards)
    if rank(played) > max(rank(best), LOW):
        return Reason("give.too_high", played.cards)
    return broken_by(at, played, best) or _left_more_to_do(at, played, best)


def _held_twos(at: Situation, played: Move, best: Move) -> Reason | None:
    if twos_may_cost(at) and len(at.twos_in(best)) > len(at.twos_in(played)):
        return Reason("left.twos", seat=at.nearest_out, count=at.view.counts[at.nearest_out])
    return None


def _spent_a_bomb(at: Situation, played: Play, best: Move) -> Reason | None:
    kept = not best.mask & played.mask
    if played.is_bomb and kept and at.rivals.cards & TWOS and len(at.plan_after(played)) >= 2:
        return Reason("spent.bomb", laid_out(played))
    return None


def _passed(at: Situation, best: Play) -> Reason:
    view = at.view
    assert view.to_beat is not None
    assert view.to_beat_by is not None
    threat = at.out_on(view.to_beat)
    if threat is not None and threat != view.to_beat_by and threat not in view.passed:
        return Reason("passed.door_open", view.to_beat.cards, threat, view.counts[threat])
    if 0 < (left := view.counts[view.to_beat_by]) <= CLOSE_TO_OUT and fights(best):
        return Reason("passed.on_a_threat", seat=view.to_beat_by, count=left)
    if not at.rivals.could_answer(best):
        return Reason("passed.control")
    if at.breaks_nothing(best):
        return Reason("passed.free_play")
    return Reason(
        "passed.worth_a_fight" if fights(best) else "passed.worth_shedding", at.split_by(best)
    )


def _fed_a_rival(at: Situation, played: Play, best: Move) -> Reason | None:
    seat, size = at.out_on(played), len(played.cards)
    if seat is None or size == 5 or not isinstance(best, Play):
        return None
    if len(best.cards) == size and not best.beats(played):
        return None
    if size == 1:
        higher, unseen = at.unseen_above(played), len(at.view.unseen)
        if len(best.cards) == 1 and at.unseen_above(best) == higher:
            return None
        return Reason("fed.last_card", played.cards, seat, higher, unseen)
    # A single is the greater risk, should anyone be waiting for one.
    if len(best.cards) != size and at.out_on(best) is not None:
        return None
    return Reason("fed.last_cards", played.cards, seat, size)


def broken_by(
    at: Situation, played: Play, best: Move, even_for_free: bool = False
) -> Reason | None:
    """The combination that `played` broke up and `best` would have kept or played."""
    kept = [*at.plan_after(best), *([best] if isinstance(best, Play) else [])]
    if len(at.plan_after(played)) < len(kept) - even_for_free:
        return None
    left = [play for play in at.view.plays if not play.mask & played.mask]
    for whole in sorted(kept, key=lambda play: -len(play.cards)):
        split = whole.mask & played.mask not in (0, whole.mask)
        size = len(whole.cards)
        # One five breaks another that it borrows from, not one that it nearly is.
        borrowed = size == 5 and whole != best and (whole.mask & played.mask).bit_count() < 3
        larger = size > len(played.cards) or borrowed
        # Splitting a pair explains nothing if the better move splits something too.
        telling = size > 2 or not isinstance(best, Play) or at.breaks_nothing(best)
        if split and larger and telling and not _survives(whole, left):
            return Reason(f"broke.{whole.kind.value}", laid_out(whole))
    return None


def _broke_another_way_out(at: Situation, played: Play, best: Move) -> Reason | None:
    """As `broken_by`, but of any combination in the hand, and not only the fewest plays."""
    left = [play for play in at.view.plays if not play.mask & played.mask]
    for whole in reversed(at.view.plays):
        split = whole.mask & played.mask not in (0, whole.mask)
        kept = whole == best or not whole.mask & best.mask
        # A five that is nearly the one played was not broken, only chosen differently.
        distinct = whole.kind is not played.kind and len(whole.cards) >= len(played.cards)
        if split and kept and distinct and not _survives(whole, left):
            return Reason(f"broke.{whole.kind.value}", laid_out(whole))
    return None


def _survives(whole: Play, left: list[Play]) -> bool:
    """Whether spare cards still make the same combination."""

    def shape(play: Play) -> object:
        if play.kind is Kind.FLUSH:
            return play.top.suit
        if play.kind in (Kind.FULL_HOUSE, Kind.FOUR_OF_A_KIND):
            return play.top.rank
        return Counter(card.rank for card in play.cards)

    return any(play.kind is whole.kind and shape(play) == shape(whole) for play in left)


def _spent_a_two(at: Situation, played: Play, best: Move) -> Reason | None:
    to_go = len(at.plan_after(played))
    if len(twos := at.twos_in(played)) > len(at.twos_in(best)) and to_go >= 2:
        return Reason("spent.two", twos, count=to_go)
    return None


def _spent_too_much(at: Situation, played: Play, best: Move) -> Reason | None:
    to_go = len(at.plan_after(played))
    if played.kind in (Kind.FULL_HOUSE, Kind.FOUR_OF_A_KIND, Kind.FLUSH) and best is not PASS:
        top = played.top.rank
        high = [c for c in played.cards if c.rank != top and RANKS.index(c.rank) >= HIGH]
        if (filler := tuple(card for card in high if card not in best.cards)) and to_go >= 2:
            return Reason("spent.as_filler", filler)
    if not isinstance(best, Play):
        return Reason("spent.on_this_trick", laid_out(played)) if fights(played) else None
    if len(best.cards) == len(played.cards) < 5 and rank(best) < rank(played):
        if at.view.to_beat is None:
            return Reason("led.too_high", played.cards)
        return Reason("spent.more_than_needed", played.cards) if rank(played) > LOW else None
    return None


def _used_higher_cards(played: Play, best: Move) -> Reason | None:
    """Of two plays of one kind, the cards that only this one spent, if each outranks its match."""
    if not isinstance(best, Play) or best.kind is not played.kind:
        return None
    spent = [card for card in played.cards if card not in best.cards]
    instead = [card for card in best.cards if card not in played.cards]
    pairs = zip(spent, instead, strict=True)
    if all(RANKS.index(own.rank) > RANKS.index(other.rank) for own, other in pairs):
        return Reason("spent.higher_cards", tuple(spent))
    return None


def _tied_up_high_cards(played: Play, best: Move) -> Reason | None:
    # A high triple wins a trick about as often as a king does.
    triple = played.top.rank if played.kind is Kind.FULL_HOUSE and rank(played) > LOW else None
    high = [c for c in played.cards if RANKS.index(c.rank) >= HIGH or c.rank == triple]
    high = [card for card in high if card not in best.cards]
    if high and len(played.cards) == 5 > len(best.cards):
        return Reason("spent.in_a_five", tuple(high))
    return None


def _invited_an_answer(at: Situation, played: Play, best: Move) -> Reason | None:
    if not isinstance(best, Play) or len(best.cards) != len(played.cards):
        return None
    if best.beats(played) and rank(best) != rank(played) and at.rivals.could_answer(played):
        return Reason("weak.too_low" if at.view.to_beat else "led.too_low", laid_out(played))
    return None


def _left_more_to_do(at: Situation, played: Play, best: Move) -> Reason | None:
    to_go, could_be = len(at.plan_after(played)), len(at.plan_after(best))
    if best is not PASS and to_go > could_be:
        return Reason("left.more_plays", count=to_go, versus=could_be)
    return None


def _missed_control(at: Situation, played: Play, best: Move) -> Reason | None:
    if (
        isinstance(best, Play)
        and at.rivals.could_answer(played)
        and not at.rivals.could_answer(best)
    ):
        return Reason("weak.not_sure", laid_out(played))
    return None


def _led_the_wrong_thing(at: Situation, played: Play, best: Move) -> Reason | None:
    if at.view.to_beat is not None or not isinstance(best, Play):
        return None
    if len(best.cards) > len(played.cards):
        return Reason("led.too_few", count=len(played.cards), versus=len(best.cards))
    if rank(best) <= LOW and len(best.cards) < len(played.cards) and not best.mask & played.mask:
        if fights(played):
            return Reason("led.strength_first", laid_out(played))
        if len(best.cards) == 1 and at.breaks_nothing(best):
            return Reason("led.loose_card_left", played.cards)
    return None


def _too_weak(at: Situation, played: Play, best: Move) -> Reason | None:
    if not isinstance(best, Play) or not best.beats(played) or not at.rivals.could_answer(played):
        return None
    if len(best.cards) != len(played.cards):
        return None
    if at.view.to_beat and fights(best) and best.top.rank != played.top.rank:
        return Reason("weak.too_low", laid_out(played))
    if len(played.cards) == 1 and (extra := at.unseen_above(played) - at.unseen_above(best)) > 1:
        return Reason("weak.easy_ride", played.cards, count=extra)
    return None
