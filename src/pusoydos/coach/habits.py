"""The kinds of mistake, each of which gathers the reasons that one piece of advice would cure."""

KINDS = {
    "way_out": ("missed.",),
    "danger": ("fed.", "passed.door_open", "passed.on_a_threat", "left.twos"),
    "passing": ("passed.",),
    "breaking": ("broke.", "left.more_plays"),
    "spending": ("spent.",),
    "leading": ("led.",),
    "too_low": ("weak.",),
    "giving": ("give.",),
}
"""Each with the beginnings of its `Reason` codes. The first that fits is taken."""


def kind_of(code: str) -> str | None:
    """None where the coach knew only that another move did better."""
    return next((kind for kind, codes in KINDS.items() if code.startswith(codes)), None)
