"""A rule set in plain words, topic by topic."""

import re
from dataclasses import dataclass, replace

from pusoydos import Card, Rules
from pusoydos.i18n import Translator
from pusoydos.rules.cards import RANKS
from pusoydos.rules.hand import HAND_SIZE
from pusoydos.server.pages.guides.examples import Example, Illustrator

# The selector after each symbol keeps phones from drawing it as an emoji.
_SYMBOLS = {suit: f"{symbol}\ufe0e" for suit, symbol in zip("CDHS", "♣♦♥♠", strict=True)}
# Where the published rules that a preset follows are silent, so that the choice is ours.
_OUR_CHOICES = {
    "spades-high": ("straights", "flushes", "scoring"),
    "diamonds-high": ("straights", "flushes", "scoring"),
}
# A word joiner after each of these keeps 10-J-Q-K-A on one line.
_INSIDE_A_RUN = re.compile(r"(?<=[\dJQKA])-(?=[\dJQKA])")
_RUNS = (
    "Ab 2a 3c 4d 5b",
    "2c 3d 4a 5b 6c",
    "3b 4c 5a 6d 7b",
    "10a Jc Qb Kd Ac",
    "Jd Qa Kc Ab 2d",
    "Qc Ka Ad 2b 3a",
)
FIVE_CARD_HANDS = (
    "5a 6c 7b 8d 9c",
    "4c 7c 9c Jc Kc",
    "8a 8b 8d 4a 4d",
    "6a 6b 6c 6d Jb",
    "3d 4d 5d 6d 7d",
)


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    """For a topic that an option decides, the option's name."""
    title: str
    text: tuple[str, ...]
    """Paragraphs. In a topic of the rules, the first stands alone as a summary."""
    examples: tuple[Example, ...] = ()
    ours: str = ""


def card_text(card: Card) -> str:
    return card.rank + _SYMBOLS[card.suit]


def setting(rules: Rules, option: str) -> str:
    """An option's value as it is written in a translation key or a query."""
    value = getattr(rules, option)
    return str(value).lower() if isinstance(value, bool) else str(value)


def explain(rules: Rules, t: Translator) -> dict[str, Topic]:
    """Every topic by its id, in the order that a beginner needs them."""
    draw = Illustrator(rules, t)
    topics = [
        *_the_cards(draw),
        *_small_plays(draw),
        *_five_card_hands(draw),
        *_taking_turns(draw),
        *_the_end(draw),
    ]
    ours = _OUR_CHOICES.get(rules.name or "", ())
    return {
        topic.id: replace(topic, ours=t(f"rules.ours.{rules.name}.{topic.id}"))
        if topic.id in ours
        else topic
        for topic in topics
    }


def _option(draw: Illustrator, option: str, more: list[str], *examples: Example) -> Topic:
    summary = draw.t(
        f"rules.{option}.{setting(draw.rules, option)}.text", card=card_text(draw.rules.deck[0])
    )
    text = tuple(_INSIDE_A_RUN.sub("-\u2060", paragraph) for paragraph in (summary, *more))
    return Topic(option, draw.t(f"rules.{option}.title"), text, examples)


def _the_cards(draw: Illustrator) -> list[Topic]:
    rules, t = draw.rules, draw.t
    deal = [t("rules.goal.text"), t("rules.goal.deal", players=rules.players)]
    if spare := len(rules.deck) - rules.players * HAND_SIZE:
        deal.append(t("rules.goal.spare", spare=spare))
    suits = t(
        "rules.suits.text", order="\u00a0‹\u00a0".join(_SYMBOLS[suit] for suit in rules.suits)
    )
    extremes = t(
        "rules.suits.extremes", lowest=card_text(rules.deck[0]), highest=card_text(rules.deck[-1])
    )
    return [
        Topic("goal", t("rules.goal.title"), tuple(deal)),
        Topic(
            "ranks",
            t("rules.ranks.title"),
            (t("rules.ranks.text"),),
            (draw.rising(t("rules.low_to_high"), *(f"{rank}d" for rank in RANKS)),),
        ),
        Topic(
            "suits",
            t("rules.suits.title"),
            (suits, extremes),
            (draw.rising(t("rules.low_to_high"), "9a", "9b", "9c", "9d"),),
        ),
    ]


def _small_plays(draw: Illustrator) -> list[Topic]:
    t = draw.t
    examples = (
        draw.plays(t("rules.plays.small"), "7c", "10a 10d", "Qa Qb Qc"),
        draw.rising(t("rules.plays.pairs"), "8b 8c", "8a 8d"),
        draw.refused(t("rules.plays.refused"), "5a 5c 9b 9d", "Ka Kb Kc Kd", "6a 6b 6d Jc"),
    )
    text = (t("rules.plays.text"), t("rules.plays.compare"))
    return [Topic("plays", t("rules.plays.title"), text, examples)]


def _five_card_hands(draw: Illustrator) -> list[Topic]:
    t = draw.t
    ties = [t("rules.straights.ties")]
    if ace_low := draw.rules.classify(draw.cards(_RUNS[0])):
        ties.append(t("rules.straights.ace_top", rank=ace_low.top.rank))
    return [
        Topic(
            "fives",
            t("rules.fives.title"),
            (t("rules.fives.text"), t("rules.fives.compare")),
            (draw.rising(t("rules.low_to_high"), *FIVE_CARD_HANDS, named=True),),
        ),
        _option(
            draw,
            "straights",
            [" ".join(ties)],
            draw.rising(t("rules.low_to_high"), *_RUNS),
            draw.refused(t("rules.straights.refused"), *_RUNS),
        ),
        _option(
            draw,
            "flushes",
            [t("rules.flushes.top")],
            draw.rising(t("rules.low_to_high"), "4a 7a 10a Qa Aa", "3d 5d 6d 8d 9d"),
        ),
    ]


def _taking_turns(draw: Illustrator) -> list[Topic]:
    rules, t = draw.rules, draw.t
    opening = [t("rules.winner_leads.include")]
    if rules.players * HAND_SIZE < len(rules.deck):
        opening.append(t("rules.winner_leads.undealt", card=card_text(rules.deck[0])))
    openings = [draw.plays(t("rules.winner_leads.openings"), "3a", "3a 3c", "3a 4c 5d 6b 7c")]
    if rules.winner_leads:
        openings.append(draw.trick(t("rules.winner_leads.later"), ("8b 8c Kd", "3a 4a"), "8b 8c"))
    return [
        _option(draw, "winner_leads", opening, *openings),
        Topic(
            "tricks",
            t("rules.tricks.title"),
            (t("rules.tricks.text"), t("rules.tricks.control")),
            (
                draw.trick(
                    t("rules.tricks.example"),
                    ("4a 4c Qb Qd 3b", "9b 9d 5c", "6a 7a 8c", "Ja 10b 5d")[: rules.players],
                    *("4a 4c", "9b 9d", *["pass"] * (rules.players - 2)),
                    *("Qb Qd", *["pass"] * (1 if rules.pass_locks else rules.players - 1)),
                ),
            ),
        ),
        _option(
            draw,
            "pass_locks",
            [t("rules.no_matter")] if rules.players == 2 else [],
            draw.trick(
                t("rules.with_three"), ("5b 3b", "Kc 4a", "9d 6a"), "5b", "pass", "9d", "pass"
            ),
        ),
    ]


def _the_end(draw: Illustrator) -> list[Topic]:
    rules, t = draw.rules, draw.t
    ending = [t("rules.play_on.lead")] if rules.play_on else []
    if rules.players == 2:
        ending = [t("rules.no_matter")]
    scoring = [t("rules.scoring.stakes")]
    if rules.scoring == "places":
        scoring.insert(0, t(f"rules.scoring.order.{setting(rules, 'play_on')}"))
    return [
        _option(
            draw, "play_on", ending, draw.trick(t("rules.with_three"), ("9c", "Kc 4a", "6a"), "9c")
        ),
        _option(draw, "scoring", scoring, draw.payout(t("rules.scoring.example"))),
        Topic(
            "wins_needed",
            t("rules.wins_needed.title"),
            (t("rules.wins_needed.text", count=rules.wins_needed),),
        ),
    ]
