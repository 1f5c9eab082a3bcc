"""The one check behind both listing moves and making them."""

from enum import StrEnum

from pusoydos.rules.cards import spell
from pusoydos.rules.hand import Hand
from pusoydos.rules.moves import PASS, Move, MoveLike, Play, named_cards
from pusoydos.rules.position import Position, next_count


class Refusal(StrEnum):
    """Why a move is illegal. The first that applies is the one given."""

    DEAL_OVER = "deal_over"
    MUST_GIVE_BACK = "must_give_back"
    MUST_LEAD = "must_lead"
    NOT_IN_HAND = "not_in_hand"
    NOT_A_PLAY = "not_a_play"
    MUST_INCLUDE = "must_include"
    WRONG_SIZE = "wrong_size"
    TOO_LOW = "too_low"
    MUST_PLAY_HIGHEST = "must_play_highest"


class IllegalMove(Exception):
    """A readable move that the rules refuse. `code` says why."""

    def __init__(self, code: Refusal, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def required_card(position: Position, hand: int) -> int:
    """The bit of the card that the seat on turn must open with, or 0."""
    return hand & -hand if position.must_open else 0


def guards_last_card(position: Position) -> bool:
    """Whether the last-card rule binds the seat on turn, should its highest card be legal."""
    return (
        position.rules.last_card
        and next_count(position.counts, position.turn) == 1
        and not (position.is_over or position.is_exchanging or position.must_open)
        and (position.to_beat is None or len(position.to_beat.cards) == 1)
    )


def forced_single(position: Position, hand: int) -> int:
    """The bit of the only single that the last-card rule allows, which forbids a pass; or 0."""
    if not hand or not guards_last_card(position):
        return 0
    highest = position.rules.ranking.play(1 << hand.bit_length() - 1)
    assert highest
    return highest.mask if position.to_beat is None or highest.beats(position.to_beat) else 0


class Demands:
    """What a position asks of the seat on turn, which holds this hand."""

    __slots__ = ("_hand", "_is_exchanging", "_is_over", "_to_beat", "forced", "required")

    def __init__(self, position: Position, hand: int) -> None:
        self._hand = hand
        self._is_over = position.is_over
        self._is_exchanging = position.is_exchanging
        self._to_beat = position.to_beat
        self.required = required_card(position, hand)
        self.forced = forced_single(position, hand)

    def refusal(self, mask: int, play: Play | None) -> Refusal | None:
        """Why these cards, which make this play, are refused. No cards are a pass."""
        to_beat = self._to_beat
        if self._is_over:
            return Refusal.DEAL_OVER
        if self._is_exchanging and mask.bit_count() != 1:
            return Refusal.MUST_GIVE_BACK
        if mask:
            if mask & ~self._hand:
                return Refusal.NOT_IN_HAND
            if play is None:
                return Refusal.NOT_A_PLAY
            if self.required & ~mask:
                return Refusal.MUST_INCLUDE
            if to_beat is not None and not play.beats(to_beat):
                same_size = len(play.cards) == len(to_beat.cards)
                return Refusal.TOO_LOW if same_size else Refusal.WRONG_SIZE
        elif to_beat is None:
            return Refusal.MUST_LEAD
        if self.forced and mask != self.forced and mask.bit_count() <= 1:
            return Refusal.MUST_PLAY_HIGHEST
        return None


def legal_moves(position: Position, hand: Hand) -> list[Move]:
    refusal, plays = Demands(position, hand.mask).refusal, hand.plays
    if (to_beat := position.to_beat) is not None:
        # Only a shortlist, which spares most plays the whole check.
        plays = tuple([play for play in plays if play.beats(to_beat)])
    moves: list[Move] = [play for play in plays if refusal(play.mask, play) is None]
    if refusal(0, None) is None:
        moves.append(PASS)
    return moves


def sizes(position: Position, hand: Hand) -> tuple[int, ...]:
    """How many cards a play from this hand may have on this turn, fewest first."""
    if position.is_exchanging:
        return (1,)
    found = position.rules.ranking.sizes_against(to_beat := position.to_beat)[::-1]
    if to_beat and to_beat.yields_to_bomb and not any(play.is_bomb for play in hand.plays):
        return found[:1]
    return found


def refusals(position: Position, hand: Hand) -> list[tuple[Play, Refusal]]:
    """Why each illegal play is refused, among those of a size that the turn asks for."""
    refusal, asked = Demands(position, hand.mask).refusal, sizes(position, hand)
    return [
        (play, code)
        for play in hand.plays
        if len(play.cards) in asked and (code := refusal(play.mask, play))
    ]


def check(position: Position, hand: Hand, move: MoveLike) -> Move:
    """The move as these rules rank it, if the seat on turn may make it with this hand."""
    ranking = position.rules.ranking
    mask = ranking.mask(named_cards(move))
    if not mask and isinstance(move, str) and "pass" not in move.casefold():
        raise ValueError("no cards are named: write cards such as 3D 3S, or pass")
    play = ranking.play(mask)
    demands = Demands(position, hand.mask)
    code = demands.refusal(mask, play)
    if code is None:
        return play or PASS
    message = _MESSAGES[code].format(
        cards=spell(ranking.cards(mask)),
        missing=spell(ranking.cards(mask & ~hand.mask)),
        required=spell(ranking.cards(demands.required)),
        forced=spell(ranking.cards(demands.forced)),
        to_beat=position.to_beat,
    )
    raise IllegalMove(code, message)


_MESSAGES = {
    Refusal.DEAL_OVER: "the deal is over",
    Refusal.MUST_GIVE_BACK: "the winner must give back exactly one card",
    Refusal.MUST_LEAD: "the leader cannot pass",
    Refusal.NOT_IN_HAND: "the hand does not hold {missing}",
    Refusal.NOT_A_PLAY: "{cards} is not a play",
    Refusal.MUST_INCLUDE: "the opening play must include {required}",
    Refusal.WRONG_SIZE: "{cards} has a different number of cards from {to_beat}",
    Refusal.TOO_LOW: "{cards} does not beat {to_beat}",
    Refusal.MUST_PLAY_HIGHEST: (
        "the next player has one card, so the only single allowed is {forced}, and no pass is"
    ),
}
