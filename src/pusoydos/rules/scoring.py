"""Places and stakes at the end of a deal."""

from pusoydos.rules.options import Rules


def places(counts: tuple[int, ...], out: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(
        1 + (out.index(seat) if seat in out else sum(other < count for other in counts))
        for seat, count in enumerate(counts)
    )


def card_penalty(count: int) -> int:
    """What a hand of this many cards pays under `scoring="cards"`."""
    return count * (3 if count == 13 else 2 if count >= 10 else 1)


def scores(rules: Rules, counts: tuple[int, ...], out: tuple[int, ...]) -> tuple[int, ...]:
    if rules.scoring == "places":
        placed = places(counts, out)
        return tuple(sum((own < other) - (own > other) for other in placed) for own in placed)
    owed = [card_penalty(count) if rules.scoring == "cards" else min(count, 1) for count in counts]
    return tuple(sum(owed) if seat == out[0] else -debt for seat, debt in enumerate(owed))
