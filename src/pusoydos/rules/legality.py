"""The one check behind both listing moves and making them."""

from enum import StrEnum

from pusoydos.rules.cards import spell
from pusoydos.rules.hand import Hand
from pusoydos.rules.moves import PASS, Move, MoveLike, Play, named_cards
from pusoydos.rules.position import Position


class Refusal(StrEnum):
    """Why a move is illegal. The first that applies is the one given."""

    DEAL_OVER = "deal_over"
    MUST_LEAD = "must_lead"
    NOT_IN_HAND = "not_in_hand"
    NOT_A_PLAY = "not_a_play"
    MUST_INCLUDE = "must_include"
    WRONG_SIZE = "wrong_size"
    TOO_LOW = "too_low"


class IllegalMove(Exception):
    """A readable move that the rules refuse. `code` says why."""

    def __init__(self, code: Refusal, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def required_card(position: Position, hand: Hand) -> int:
    """The bit of the card that the seat on turn must open with, or 0."""
    if position.history or position.leader is not None:
        return 0
    return hand.mask & -hand.mask


def _refusal(
    position: Position, hand: Hand, required: int, mask: int, play: Play | None
) -> Refusal | None:
    to_beat = position.to_beat
    if position.is_over:
        return Refusal.DEAL_OVER
    if not mask:
        return Refusal.MUST_LEAD if to_beat is None else None
    if mask & ~hand.mask:
        return Refusal.NOT_IN_HAND
    if play is None:
        return Refusal.NOT_A_PLAY
    if required & ~mask:
        return Refusal.MUST_INCLUDE
    if to_beat is not None and not play.beats(to_beat):
        return Refusal.TOO_LOW if len(play.cards) == len(to_beat.cards) else Refusal.WRONG_SIZE
    return None


def legal_moves(position: Position, hand: Hand) -> list[Move]:
    required, plays = required_card(position, hand), hand.plays
    if (to_beat := position.to_beat) is not None:
        # Only a shortlist, which spares most plays the whole check.
        plays = tuple([play for play in plays if play.beats(to_beat)])
    moves: list[Move] = [
        play for play in plays if _refusal(position, hand, required, play.mask, play) is None
    ]
    if _refusal(position, hand, required, 0, None) is None:
        moves.append(PASS)
    return moves


def refusals(position: Position, hand: Hand) -> list[tuple[Play, Refusal]]:
    """Why each illegal play is refused, among those of a size that the turn asks for."""
    required = required_card(position, hand)
    sizes = position.rules.ranking.sizes_against(position.to_beat)
    return [
        (play, code)
        for play in hand.plays
        if len(play.cards) in sizes
        and (code := _refusal(position, hand, required, play.mask, play))
    ]


def check(position: Position, hand: Hand, move: MoveLike) -> Move:
    """The move as these rules rank it, if the seat on turn may make it with this hand."""
    ranking = position.rules.ranking
    mask = ranking.mask(named_cards(move))
    if not mask and isinstance(move, str) and "pass" not in move.casefold():
        raise ValueError("no cards are named: write cards such as 3D 3S, or pass")
    play = ranking.play(mask)
    required = required_card(position, hand)
    code = _refusal(position, hand, required, mask, play)
    if code is None:
        return play or PASS
    message = _MESSAGES[code].format(
        cards=spell(ranking.cards(mask)),
        missing=spell(ranking.cards(mask & ~hand.mask)),
        required=spell(ranking.cards(required)),
        to_beat=position.to_beat,
    )
    raise IllegalMove(code, message)


_MESSAGES = {
    Refusal.DEAL_OVER: "the deal is over",
    Refusal.MUST_LEAD: "the leader cannot pass",
    Refusal.NOT_IN_HAND: "the hand does not hold {missing}",
    Refusal.NOT_A_PLAY: "{cards} is not a play",
    Refusal.MUST_INCLUDE: "the opening play must include {required}",
    Refusal.WRONG_SIZE: "{cards} has a different number of cards from {to_beat}",
    Refusal.TOO_LOW: "{cards} does not beat {to_beat}",
}
