"""The rules and the `View` behind a `state` message."""

from msgspec import UNSET

from pusoydos.client.site import ClientError
from pusoydos.protocol import MakeMove
from pusoydos.protocol.state import ExchangeInfo, State
from pusoydos.rules.cards import Card
from pusoydos.rules.moves import PASS, Move
from pusoydos.rules.options import Rules, UnknownOption
from pusoydos.rules.position import Exchange
from pusoydos.rules.view import View


def rules_of(state: State) -> Rules:
    """Raises `ClientError` if they are a later release's: a guess would play the wrong game."""
    try:
        return Rules.from_options(state.table.rules)
    except ValueError as error:
        rule = f"{error.option!r:.40}" if isinstance(error, UnknownOption) else str(error)
        cause = f"this table uses a rule that this version of pusoydos cannot play ({rule})"
        raise ClientError("unknown_rule", f"{cause}: upgrade pusoydos") from None


def view_of(state: State) -> View:
    """The very `View` that the server built this state from. There is none while waiting."""
    rules = rules_of(state)
    history = [
        (int(seat), rules.classify(str(play[0])) or PASS if play else PASS)
        for trick in state.tricks
        for seat, *play in trick
    ]
    return View.from_history(
        rules,
        history,
        seat=state.seat,
        hand=state.hand,
        counts=state.counts,
        turn=state.turn or 0,
        leader=state.leader,
        exchange=None if state.exchange is UNSET else _exchange(state.exchange),
        shown=state.hands or (),
    )


def _exchange(sent: ExchangeInfo) -> Exchange:
    returned = None if sent.returned is None else Card(sent.returned)
    return Exchange(sent.loser, sent.winner, Card(sent.given), returned)


def winner_of(state: State) -> int | None:
    """The seat that has won the match, if it is over."""
    if state.phase != "match_over":
        return None
    return state.out[0] if state.winner is UNSET else state.winner  # Release 0.1 names none.


def move_message(step: int, move: Move) -> MakeMove:
    return MakeMove(step, [str(card) for card in move.cards])
