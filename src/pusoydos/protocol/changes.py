"""The `change` message of the `pusoydos.2` subprotocol, which tables/changes.py writes.

It holds the fields of a `State` that are new, and these of its own:

- `move`: one more entry of `tricks`. A play's cards leave its seat's count and hand, and become
  `to_beat`. If nothing was to beat, it starts a trick.
- `table_changes`, and `seat_changes` by seat: only the new fields of `table` and of `seats`.
- `gone`: the names of optional fields that no longer apply.

`web/static/js/transport/changes.js` is the same in the browser, and a test holds the two together.
"""

from collections.abc import Mapping
from typing import Any

SUBPROTOCOL = "pusoydos.2"
PASSING = "must_play", "sizes", "refusals", "plays", "position", "freed", "unseated"
"""Optional fields for the receiver alone. Like `legal`, they last for one message."""
_OWN = "type", "move", "table_changes", "seat_changes", "gone"


def apply_change(state: Mapping[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    """The next state, as JSON would give it. Neither argument is altered."""
    gone = {*PASSING, *change.get("gone", ())}
    after = {name: value for name, value in state.items() if name not in gone}
    after |= {"legal": [], "must_include": None}
    if move := change.get("move"):
        after |= _after_move(state, move)
    if "table_changes" in change:
        after["table"] = state["table"] | change["table_changes"]
    if edits := change.get("seat_changes"):
        after["seats"] = [
            seat and seat | edits.get(str(number), {}) for number, seat in enumerate(state["seats"])
        ]
    return after | {name: value for name, value in change.items() if name not in _OWN}


def _after_move(state: Mapping[str, Any], move: list[Any]) -> dict[str, Any]:
    *earlier, trick = state["tricks"] if state["to_beat"] else [*state["tricks"], []]
    after: dict[str, Any] = {"tricks": [*earlier, [*trick, move]]}
    if len(move) > 1:
        cards = after["to_beat"] = move[1].split()
        after["hand"] = [card for card in state["hand"] if card not in cards]
        after["counts"] = list(state["counts"])
        after["counts"][move[0]] -= len(cards)
    return after
