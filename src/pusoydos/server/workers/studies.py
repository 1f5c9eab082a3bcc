"""The coach's work on what a guest brings: a position, a record, or another way through a deal."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from pusoydos import bots, coach, record
from pusoydos.coach.advice import decisions
from pusoydos.protocol import Refused
from pusoydos.record.model import default_name
from pusoydos.rules.cards import DECK
from pusoydos.rules.construction import Impossible
from pusoydos.rules.deal import Deal
from pusoydos.rules.options import Rules
from pusoydos.rules.view import View
from pusoydos.server.workers import findings
from pusoydos.tables import notation
from pusoydos.tables.notation import card_list

MOST_MOVES = 4 * len(DECK)
"""No deal is longer: each card played alone, and passed on by everyone else."""

Cards = Annotated[list[str], Meta(max_length=len(DECK))]
Seats = Annotated[list[int], Meta(max_length=Rules.players)]


class Described(Struct, frozen=True, kw_only=True):
    """A position as `View.from_position` takes it: seat 0 is on turn."""

    preset: str = "spades-high"
    options: dict[str, object] = {}
    hand: Cards
    counts: Seats
    to_beat: Cards = []
    to_beat_by: int | None = None
    passed: Seats = []
    played: Cards = []
    opens: bool | None = None


class SoFar(Struct, frozen=True, kw_only=True):
    """A deal as `Deal.from_hands` takes it, and everyone's moves."""

    preset: str = "spades-high"
    options: dict[str, object] = {}
    hands: Annotated[list[Cards], Meta(max_length=Rules.players)]
    leader: int | None = None
    tribute: tuple[int, int] | None = None
    moves: Annotated[list[Cards], Meta(max_length=MOST_MOVES)] = []


def _rules(asked: Described | SoFar, players: int) -> Rules:
    try:
        return Rules.preset(asked.preset, **{"players": players} | asked.options)
    except ValueError as error:
        raise Refused("bad_settings", str(error)) from None


def view_after(asked: SoFar) -> View:
    """Seat 0's view, on turn. The other hands serve only to check the moves."""
    rules = _rules(asked, len(asked.hands))
    with findings.refusing_bad_moves():
        deal = Deal.from_hands(rules, asked.hands, asked.leader, tribute=asked.tribute)
        for move in asked.moves:
            deal = deal.play(move)
    if deal.is_over or deal.turn != 0:
        raise Refused("not_your_turn", "a hint needs seat 0 to be on turn")
    return deal.view(0)


def view_of(asked: Described) -> View:
    rules = _rules(asked, len(asked.counts))
    facing = asked.to_beat, asked.to_beat_by, asked.passed
    try:
        return View.from_position(
            rules, asked.hand, asked.counts, *facing, asked.played, opens=asked.opens
        )
    except Impossible as error:
        raise Refused("impossible_position", str(error), word=error.fault) from None
    except ValueError as error:
        raise Refused("bad_request", str(error)) from None


def describe(view: View) -> Described | None:
    """The view of the seat on turn, counting seats from it. None unless it is to play a card."""
    if view.is_over or view.is_exchanging:
        return None
    turn, players = view.turn, view.rules.players
    facing = view.to_beat.cards if view.to_beat else ()
    return Described(
        options=view.rules.written_options,
        hand=card_list(view.hand),
        counts=[*view.counts[turn:], *view.counts[:turn]],
        to_beat=card_list(facing),
        to_beat_by=None if view.to_beat_by is None else (view.to_beat_by - turn) % players,
        passed=sorted((seat - turn) % players for seat in view.passed),
        played=card_list(card for card in view.played if card not in facing),
        opens=None if view.trick_history else view.position.must_open,
    )


def analysed(view: View) -> object:
    lines = coach.analyse(view)
    return {"lines": [line.as_json() | {"move": findings.entry(view, line.move)} for line in lines]}


def played_on(deal: Deal, seat: int, moves: Sequence[list[str]]) -> object:
    """Make the moves, and then the master bot's in every other seat until this one is on turn."""
    with findings.refusing_bad_moves():
        for move in moves:
            deal = deal.play(move)
    stages, bot = [deal], bots.create("master", seed=len(deal.history))
    while not deal.is_over and deal.turn != seat:
        stages.append(deal := deal.play(bot.choose(deal.view(deal.turn))))
    return {
        "replies": [card_list(stage.history[-1].move.cards) for stage in stages[1:]],
        "scenes": [
            findings.scene(stage.view(seat)) | {"exchange": notation.exchange(stage)}
            for stage in stages
        ],
        "scores": deal.scores,
    }


def reviewed_record(text: str, number: int, seat: int | None) -> object:
    """One seat's review of one deal: without a seat, the first whose hand is given."""
    try:
        match = record.loads(text)
    except record.RecordError as error:
        raise Refused("bad_record", str(error)) from None
    if not 1 <= number <= len(match):
        raise Refused("bad_record", f"there is no deal {number}: the record holds {len(match)}")
    deal, known = match[number - 1], match.known_seats(number - 1)
    if not known:
        raise Refused("bad_record", f"a review needs a whole hand, and deal {number} gives none")
    seat = known[0] if seat is None else seat
    if seat not in known:
        raise Refused("bad_record", f"deal {number} does not give the hand of seat {seat}")
    judged = [(view, coach.judge(view, move)) for view, move in decisions(deal, seat)]
    return {
        "names": match.names or list(map(default_name, range(match.rules.players))),
        "deals": len(match),
        "deal": number,
        "seats": known,
        "seat": seat,
        "notes": [
            findings.note(view, note) | {"position": describe(view)} for view, note in judged
        ],
        "key_moments": [note.index for note in coach.key_moments([note for _, note in judged])],
    }
