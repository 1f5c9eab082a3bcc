"""Short answers to what newcomers ask."""

from pusoydos import Rules
from pusoydos.i18n import Translator
from pusoydos.server.pages.guides.examples import Illustrator
from pusoydos.server.pages.guides.topic import Topic, card_text, setting
from pusoydos.server.pages.guides.topics import ending, explain

_ABOUT_THE_SITE = ("friends", "free", "phone", "fair", "offline")
_JQKA2 = "Jd Qa Kc Ab 2d"


def questions(rules: Rules, t: Translator) -> list[Topic]:
    draw, topics = Illustrator(rules, t), explain(rules, t)
    five_in_a_row = draw.cards(_JQKA2)
    wraps = rules.classify(five_in_a_row) is not None
    return [
        Topic("deck", t("faq.deck.title"), (t("faq.deck.text"),)),
        Topic("players", t("faq.players.title"), (t("faq.players.text"), *topics["goal"].text[1:])),
        Topic(
            "highest",
            t("faq.highest.title"),
            (t("faq.highest.text", card=card_text(rules.deck[-1])), topics["suits"].text[0]),
            (draw.rising(t("rules.low_to_high"), "2a", "2b", "2c", "2d"),),
        ),
        Topic("starts", t("faq.starts.title"), topics["winner_leads"].text),
        Topic("fives", t("faq.fives.title"), topics["fives"].text[:2], topics["fives"].examples),
        Topic(
            "full_house",
            t("faq.full_house.title"),
            (t("faq.full_house.text"),),
            (draw.rising(t("rules.low_to_high"), "4a 4b 4d Aa Ac", "8a 8b 8d 3a 3d", named=True),),
        ),
        Topic(
            "four",
            t("faq.four.title"),
            (t(f"faq.four.{setting(rules, 'fours')}"), topics["bombs"].text[0]),
            (
                *([] if rules.fours else [draw.refused(t("faq.four.alone"), "7a 7b 7c 7d")]),
                draw.plays(t("faq.four.with_fifth"), "7a 7b 7c 7d", "7a 7b 7c 7d 3b"),
            ),
        ),
        Topic(
            "jqka2",
            t("faq.jqka2.title"),
            (t("faq.jqka2.yes") if wraps else t("faq.jqka2.no"), topics["straights"].text[0]),
            (
                draw.plays(t("faq.jqka2.allowed"), _JQKA2)
                if wraps
                else draw.refused(t("rules.straights.refused"), _JQKA2),
            ),
        ),
        Topic(
            "winning",
            t("faq.winning.title"),
            tuple(topics[name].text[0] for name in ("goal", "scoring", ending(rules))),
        ),
        *(Topic(q, t(f"faq.{q}.title"), (t(f"faq.{q}.text"),)) for q in _ABOUT_THE_SITE),
    ]
