"""A rule set in plain words, topic by topic."""

from dataclasses import replace

from pusoydos import Rules
from pusoydos.i18n import Translator
from pusoydos.rules.cards import RANKS
from pusoydos.server.pages.guides.examples import Example, Illustrator
from pusoydos.server.pages.guides.topic import (
    SYMBOLS,
    Topic,
    card_text,
    option_topic,
    setting,
    summary,
)
from pusoydos.server.pages.guides.variations import variation

# Where the published rules that a preset follows are silent, so that the choice is ours.
_OUR_CHOICES = {
    "spades-high": ("straights", "flushes", "scoring"),
    "diamonds-high": ("straights", "flushes", "scoring"),
}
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


def ending(rules: Rules) -> str:
    """The option that ends a match."""
    return next(o for o in ("match_deals", "match_loss", "wins_needed") if getattr(rules, o))


def in_teaching_order(rules: Rules, t: Translator) -> list[Topic]:
    draw = Illustrator(rules, t)
    return [
        *_the_cards(draw),
        *_small_plays(draw),
        *_five_card_hands(draw),
        *_taking_turns(draw),
        *_the_end(draw),
    ]


def explain(rules: Rules, t: Translator) -> dict[str, Topic]:
    """Every topic by its id, in the order that a beginner needs them: those that are off last."""
    topics = in_teaching_order(rules, t)
    ours = _OUR_CHOICES.get(rules.name or "", ())
    return {
        topic.id: replace(topic, ours=t(f"rules.ours.{rules.name}.{topic.id}"))
        if topic.id in ours
        else topic
        for topic in sorted(topics, key=lambda topic: topic.off)
    }


def _option(draw: Illustrator, option: str, more: list[str], *examples: Example) -> Topic:
    return option_topic(draw, option, [summary(draw, option), *more], *examples)


def _the_cards(draw: Illustrator) -> list[Topic]:
    rules, t = draw.rules, draw.t
    deal = [t("rules.goal.text"), t("rules.goal.deal", players=rules.players, size=rules.hand_size)]
    if spare := draw.undealt():
        deal.append(t("rules.goal.spare", count=spare))
    suits = t("rules.suits.text", order="\u00a0‹\u00a0".join(SYMBOLS[suit] for suit in rules.suits))
    extremes = t(
        "rules.suits.extremes", lowest=card_text(rules.deck[0]), highest=card_text(rules.deck[-1])
    )
    return [
        Topic("goal", t("rules.goal.title"), tuple(deal)),
        variation(draw, "hand_size"),
        variation(draw, "spare_card"),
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
    rules, t = draw.rules, draw.t
    examples = (
        draw.plays(t("rules.plays.small"), "7c", "10a 10d", "Qa Qb Qc"),
        draw.rising(t("rules.plays.pairs"), "8b 8c", "8a 8d"),
        draw.refused(t("rules.plays.refused"), "5a 5c 9b 9d", "Ka Kb Kc Kd", "6a 6b 6d Jc"),
    )
    kinds = [t(f"rules.plays.triples.{setting(rules, 'triples')}")]
    kinds.append(t(f"rules.plays.fours.{setting(rules, 'fours')}"))
    text = (" ".join(kinds), t("rules.plays.compare"))
    return [
        Topic("plays", t("rules.plays.title"), text, examples),
        variation(draw, "triples"),
        variation(draw, "fours"),
    ]


def _five_card_hands(draw: Illustrator) -> list[Topic]:
    t = draw.t
    ties = [t("rules.straights.ties")]
    if ace_low := draw.rules.classify(draw.cards(_RUNS[0])):
        ties.append(t("rules.straights.ace_top", rank=ace_low.top.rank))
    return [
        Topic(
            "fives",
            t("rules.fives.title"),
            (t("rules.fives.text"), t("rules.fives.kinds"), t("rules.fives.compare")),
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
        variation(draw, "bombs"),
    ]


def _taking_turns(draw: Illustrator) -> list[Topic]:
    rules, t = draw.rules, draw.t
    opening = [summary(draw, "winner_leads"), t("rules.winner_leads.include")]
    if draw.undealt():
        opening[0] = t(f"rules.winner_leads.{setting(rules, 'winner_leads')}.undealt")
        opening.insert(1, t("rules.winner_leads.undealt", card=card_text(rules.deck[0])))
    turn = [t("rules.tricks.text"), t("rules.tricks.control")]
    if rules.bombs != "none":
        turn.insert(1, t("rules.tricks.bombs"))
    if rules.last_card:
        turn.insert(1, t("rules.tricks.last_card"))
    openings = [draw.plays(t("rules.winner_leads.openings"), "3a", "3a 3c", "3a 4c 5d 6b 7c")]
    if rules.winner_leads:
        openings.append(draw.trick(t("rules.winner_leads.later"), ("8b 8c Kd", "3a 4a"), "8b 8c"))
    return [
        variation(draw, "exchange"),
        option_topic(draw, "winner_leads", opening, *openings),
        Topic(
            "tricks",
            t("rules.tricks.title"),
            tuple(turn),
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
        variation(draw, "last_card"),
    ]


def _the_end(draw: Illustrator) -> list[Topic]:
    rules, t = draw.rules, draw.t
    after = [t("rules.play_on.lead")] if rules.play_on else []
    if rules.players == 2:
        after = [t("rules.no_matter")]
    scoring = [t("rules.scoring.stakes")]
    if rules.scoring == "places":
        scoring.insert(0, t(f"rules.scoring.order.{setting(rules, 'play_on')}"))
    return [
        _option(
            draw, "play_on", after, draw.trick(t("rules.with_three"), ("9c", "Kc 4a", "6a"), "9c")
        ),
        _option(draw, "scoring", scoring, draw.payout(t("rules.scoring.example"))),
        variation(draw, "twos_finish"),
        variation(draw, "twos_left"),
        *([_first_to_win(draw)] if ending(rules) == "wins_needed" else []),
        variation(draw, "match_deals"),
        variation(draw, "match_loss"),
    ]


def _first_to_win(draw: Illustrator) -> Topic:
    text = [draw.t("rules.wins_needed.text", count=draw.rules.wins_needed)]
    picture = draw.standing(draw.t("rules.wins_needed.example"))
    return option_topic(draw, "wins_needed", text, picture)
