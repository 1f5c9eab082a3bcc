"""The house rules that no preset has. Each is pictured as it plays, whether it is on or off."""

from collections.abc import Callable
from dataclasses import replace

from pusoydos.server.pages.guides.clashes import change
from pusoydos.server.pages.guides.examples import Example, Illustrator
from pusoydos.server.pages.guides.topic import Topic, option_topic, summary

SWITCHED_ON: dict[str, object] = {
    "hand_size": 17,
    "spare_card": "lowest",
    "twos_finish": True,
    "twos_left": True,
    "match_deals": 10,
    "match_loss": 50,
    "triples": False,
    "exchange": True,
    "bombs": "twos",
    "fours": True,
    "last_card": True,
}
"""Each such option, with the value that shows what it does."""

_BOMB = "7a 7b 7c 7d 3b"


def _hand_size(draw: Illustrator, caption: str) -> list[Example]:
    has_spare = draw.rules.deals_spare_card
    return [draw.dealing(draw.t("rules.hand_size.with_spare") if has_spare else caption)]


def _spare_card(draw: Illustrator, caption: str) -> list[Example]:
    return [Illustrator(draw.rules.replace(players=3, hand_size=17), draw.t).dealing(caption)]


def _triples(draw: Illustrator, caption: str) -> list[Example]:
    still = draw.t("rules.triples.still")
    return [draw.refused(caption, "Qa Qb Qc"), draw.plays(still, "Qa Qb Qc 5a 5d")]


def _bombs(draw: Illustrator, caption: str) -> list[Example]:
    target = "2d" if draw.rules.bombs == "twos" else "Kb Kd"
    return [draw.trick(caption, (f"{target} 4a 5b", f"{_BOMB} 8a 9c"), target, _BOMB, "pass")]


_PICTURES: dict[str, Callable[[Illustrator, str], list[Example]]] = {
    "hand_size": _hand_size,
    "spare_card": _spare_card,
    "twos_finish": lambda draw, caption: [
        draw.going_out(caption, "2a 2b", "5a 6a 8c", "7a", "9b Jc")
    ],
    "twos_left": lambda draw, caption: [draw.going_out(caption, "Ka", "5a 6a 2d", "7a", "2b 2c")],
    "match_deals": lambda draw, caption: [draw.standing(caption)],
    "match_loss": lambda draw, caption: [draw.standing(caption)],
    "triples": _triples,
    "exchange": lambda draw, caption: [draw.exchange(caption, ("4a 5a 9c", "3a 6b 2d"), "4a")],
    "bombs": _bombs,
    "fours": lambda draw, caption: [
        draw.rising(caption, "5a 5c 9b 9c", "3a 3b 9a 9d", "4a 4b 4c 4d", named=True)
    ],
    "last_card": lambda draw, caption: draw.leads(
        caption, draw.t("rules.last_card.barred"), ("4a 4b 9c Kd", "10a")
    ),
}


def _summary(draw: Illustrator, option: str) -> str:
    if option not in ("match_deals", "match_loss"):
        return summary(draw, option)
    count = getattr(draw.rules, option)
    return draw.t(f"rules.{option}.text", count=count) if count else draw.t(f"rules.{option}.off")


def variation(draw: Illustrator, option: str) -> Topic:
    rules, t = draw.rules, draw.t
    off = option not in rules.written_options
    shown = Illustrator(change(rules, option, SWITCHED_ON[option]).rules, t) if off else draw
    text = [_summary(draw, option), t(f"rules.{option}.more")]
    if off:
        text[1] = t("rules.some_families", rule=_summary(shown, option), more=text[1])
    pictures = _PICTURES[option](shown, t(f"rules.{option}.example"))
    return replace(option_topic(draw, option, text, *pictures), off=off)
