"""Advice on playing well under a rule set."""

from pusoydos import Rules
from pusoydos.i18n import Translator
from pusoydos.server.pages.guides.examples import Example, Illustrator
from pusoydos.server.pages.guides.topic import Topic, card_text, setting


def tips(rules: Rules, t: Translator) -> list[Topic]:
    draw = Illustrator(rules, t)
    cards = {"lowest": card_text(rules.deck[0]), "highest": card_text(rules.deck[-1])}
    block = "4a 4b 4c" if rules.triples else "4a 4b 4c 5a 5d"
    house = {
        "doubling": rules.twos_finish or rules.twos_left,
        "exchange": rules.exchange,
        "bombs": rules.bombs != "none",
        "fours": rules.fours,
        "last_card": rules.last_card,
        "totals": rules.match_deals or rules.match_loss,
    }

    def tip(name: str, second: str, *examples: Example) -> Topic:
        text = (t(f"tips.{name}.text", **cards), t(f"tips.{name}.{second}", **cards))
        return Topic(name, t(f"tips.{name}.title"), text, examples)

    return [
        tip(
            "plan",
            "more",
            draw.plays(t("tips.plan.example"), "4b 5d 6a 7c 8b", "Ja Jc Jd 9a 9d", "Kb Kc", "2c"),
        ),
        tip(
            "opening",
            setting(rules, "winner_leads"),
            draw.plays(t("tips.opening.example", **cards), "3a 4c 5d 6b 7c"),
        ),
        tip(
            "twos",
            "more",
            draw.trick(t("tips.twos.example"), ("2d 4a", "Ac 5b 6b"), "2d", "pass"),
        ),
        tip(
            "fives",
            setting(rules, "flushes"),
            draw.rising(t("tips.fives.example"), "10a Jc Qb Kd Ac", "3a 3b 3d 4a 4c", named=True),
        ),
        tip("passing", setting(rules, "pass_locks")),
        tip(
            "blocking",
            "more",
            draw.trick(t("tips.blocking.example"), (f"{block} 7a 9b", "2c 2d"), block, "pass"),
        ),
        tip(
            "counting",
            "more",
            draw.rising(
                t("tips.counting.example"), *(rank + suit for rank in "A2" for suit in "abcd")
            ),
        ),
        tip("losing", "play_on" if rules.play_on else rules.scoring),
        *(
            Topic(name, t(f"tips.{name}.title"), (t(f"tips.{name}.text"),))
            for name, in_play in house.items()
            if in_play
        ),
    ]
