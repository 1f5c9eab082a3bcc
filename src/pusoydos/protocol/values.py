"""The values that messages are made of. A `title` is the type's name in the browser."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

TableKind = Literal["quick", "private", "practice", "group", "night", "daily"]
Reaction = Literal["galing", "sayang", "isa_pa", "salamat", "naku", "tara"]
GroupReaction = Literal[
    "group_1", "group_2", "group_3", "group_4", "group_5", "group_6", "group_7", "group_8"
]
"""One of a group's own, by its place in their list."""

# The server's words are plain text to a client, since a later release may have more of them.
KindName = Annotated[str, Meta(examples=list(get_args(TableKind)))]
PhaseName = Annotated[str, Meta(examples=["waiting", "playing", "deal_over", "match_over"])]
Outcome = Literal["won", "lost", "left"]
Unseated = Annotated[str, Meta(examples=["freed", "handed_over", "lost"])]
Author = Literal["player", "timer", "bot"]

Options = Annotated[Mapping[str, Any], Meta(title="Rules")]
"""`Rules.written_options`."""
Described = Annotated[tuple[str, str, str], Meta(title="Play")]
"""A play's cards as they are laid out, its name, and its deciding card."""
Entry = Annotated[tuple[int | str, ...], Meta(title="Move")]
"""A seat, then its `Described` play; for a pass, the seat alone."""
