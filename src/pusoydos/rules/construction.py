"""A position as a player describes it: their hand, the counts, and the play on the table."""

from collections.abc import Iterable, Sequence
from numbers import Integral

from pusoydos.rules.cards import DECK, Cards, parse_cards, spell
from pusoydos.rules.legality import guards_last_card
from pusoydos.rules.moves import PASS, MoveLike, Play, named_cards
from pusoydos.rules.options import Rules
from pusoydos.rules.position import Position

_WHOLE_DECK = (1 << len(DECK)) - 1


class Impossible(ValueError):
    """No deal could stand so. `fault` names the kind, for a screen to say in its own words."""

    def __init__(self, fault: str, message: str) -> None:
        super().__init__(fault, message)
        self.fault = fault

    def __str__(self) -> str:
        return str(self.args[1])


def construct(
    rules: Rules,
    hand: Cards,
    counts: Iterable[int],
    to_beat: MoveLike | None,
    to_beat_by: int | None,
    passed: Iterable[int],
    played: Cards | None,
    opens: bool | None,
) -> tuple[Position, int]:
    """The position with seat 0 on turn, and its hand as a bit set.

    Its history is the play to beat, as if that had led the trick, and the passes since.
    """
    ranking = rules.ranking
    own, facing = ranking.mask(parse_cards(hand)), ranking.mask(named_cards(to_beat or ()))
    gone = ranking.mask(parse_cards(played or ())) | facing
    held, passers = _numbers("counts", counts), set(_numbers("passed", passed))
    if twice := own & gone:
        cards = spell(ranking.cards(twice))
        raise Impossible("twice", f"{cards} cannot be both in the hand and played")
    _check_counts(rules, held, own.bit_count(), gone.bit_count())
    unseen = _WHOLE_DECK & ~own & ~gone
    _check_spare(rules, held, own, unseen)
    untouched = not gone and min(held) >= rules.hand_size
    if opens and not untouched:
        raise Impossible("opening", "a deal is opened before any card is played")
    out = tuple(seat for seat, count in enumerate(held) if not count)
    start = Position(rules, held, 0, 0, ranking.cards(gone ^ facing), out=out)
    if facing:
        if (play := ranking.play(facing)) is None:
            raise Impossible("not_a_play", f"{spell(ranking.cards(facing))} is not a play")
        return _facing(start, play, to_beat_by, passers, unseen), own
    if passers or to_beat_by is not None:
        raise Impossible("nothing_to_beat", "passed and to_beat_by need a play to beat")
    if untouched and _opens(rules, own, unseen, sum(held[1:]), opens):
        return start._replace(leader=None), own
    return _begun(start), own


def _numbers(name: str, given: Iterable[int]) -> tuple[int, ...]:
    numbers = tuple(given) if isinstance(given, Iterable) else (None,)
    if any(isinstance(each, bool) or not isinstance(each, Integral) for each in numbers):
        raise Impossible("numbers", f"{name} must be a list of whole numbers, not {given!r:.40}")
    return tuple(int(each or 0) for each in numbers)


def _check_counts(rules: Rules, counts: Sequence[int], own: int, gone: int) -> None:
    if len(counts) != rules.players:
        cause = f"{rules.players} players need {rules.players} counts, not {len(counts)}"
        raise Impossible("counts", cause)
    if not own:
        raise Impossible("no_hand", "the hand holds no cards")
    if counts[0] != own:
        cause = f"the first count is the hand's own, so it must be {own}, not {counts[0]}"
        raise Impossible("counts", cause)
    _check_hand_sizes(rules, counts)
    if 0 in counts and not (rules.play_on and any(counts[1:])):
        raise Impossible("over", "the deal is over, since a count is 0")
    if (total := sum(counts) + gone) > (dealt := _dealt(rules)):
        cause = f"{sum(counts)} cards held and {gone} played make {total}, of only {dealt} dealt"
        raise Impossible("too_many", cause)


def _dealt(rules: Rules) -> int:
    return rules.players * rules.hand_size + rules.deals_spare_card


def _check_hand_sizes(rules: Rules, counts: Sequence[int], when: str = "") -> None:
    most = rules.hand_size + rules.deals_spare_card
    for count in sorted(counts, reverse=True):
        if not 0 <= count <= most:
            cause = f"a player cannot hold {count} cards{when}: {rules.hand_size} are dealt to each"
            raise Impossible("hand_size", cause)
        most = rules.hand_size


def _check_spare(rules: Rules, counts: Sequence[int], own: int, unseen: int) -> None:
    for seat, count in enumerate(counts):
        if count > rules.hand_size and not rules.exchange and not (unseen if seat else own) & 1:
            cause = f"whoever was dealt {count} cards holds the lowest card, {rules.deck[0]}"
            raise Impossible("spare", cause)


def _opens(rules: Rules, own: int, unseen: int, others: int, told: bool | None) -> bool:
    """Whether the first play of the deal must include the hand's lowest card."""
    lowest = own & -own
    could_be_lowest = (unseen & -lowest).bit_count() >= others
    if told and not could_be_lowest:
        raise Impossible("opening", "another player holds a lower card, and would open")
    if told is None:
        return could_be_lowest and (lowest == 1 or not rules.winner_leads)
    return told


def _begun(start: Position) -> Position:
    """The start, remembered where dealing the hands again would not bring it back."""
    return start._replace(start=start) if start.out or start.passed else start


def _facing(now: Position, play: Play, by: int | None, passed: set[int], unseen: int) -> Position:
    rules, counts = now.rules, now.counts
    others = range(1, rules.players)
    if by is None:
        by = max((s for s in others if counts[s] and s not in passed), default=others[-1])
    if isinstance(by, bool) or not isinstance(by, Integral) or by not in others:
        cause = f"to_beat_by must be another seat, 1 to {others[-1]}, not {by!r:.40}"
        raise Impossible("to_beat_by", cause)
    by = int(by)
    since = {seat for seat in others if seat > by and counts[seat]}
    _check_passes(now, by, passed, since)
    before = tuple(count + len(play.cards) * (seat == by) for seat, count in enumerate(counts))
    _check_hand_sizes(rules, before, f" before playing {play}")
    # A pass on this very play would say more, under the last-card rule, than an earlier one.
    earlier = passed | since if rules.pass_locks and rules.last_card else passed - since
    position = _begun(
        now._replace(
            counts=before,
            turn=by,
            leader=by,
            passed=tuple(sorted(earlier)),
            out=tuple(seat for seat in now.out if seat != by),
        )
    )
    hold_lower = 0
    while position.turn:
        seat = position.turn
        hold_lower += counts[seat] * (len(play.cards) == 1 and guards_last_card(position))
        position = position.after(play if seat == by else PASS)
    if hold_lower > (unseen & play.mask - 1).bit_count():
        cause = f"under the last-card rule, a card higher than {play} had to be played"
        raise Impossible("last_card", cause)
    return position


def _check_passes(now: Position, by: int, passed: set[int], since: set[int]) -> None:
    for seat in sorted(passed):
        if seat not in range(1, now.rules.players):
            cause = f"passed takes other seats, 1 to {now.rules.players - 1}, not {seat}"
        elif seat == by:
            cause = f"seat {seat} made the play to beat, so it has not passed"
        elif seat in now.out:
            cause = f"seat {seat} is out, so it has not passed"
        elif seat not in since and not now.rules.pass_locks:
            cause = f"seat {seat} has not moved since seat {by} played, and a pass does not last"
        else:
            continue
        raise Impossible("passed", cause)
