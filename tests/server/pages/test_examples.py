"""Every picture is checked against the rules, and every sentence against its picture."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product
from random import Random
from typing import get_args, get_type_hints

import pytest

from pusoydos import PRESETS, Kind, Rules, parse_cards
from pusoydos.i18n import read_translators
from pusoydos.rules.options import CHOICES, LATER_CHOICES, Conflict
from pusoydos.server.pages.guides.choices import choices
from pusoydos.server.pages.guides.clashes import change
from pusoydos.server.pages.guides.differences import nearest_preset, rule_set_name
from pusoydos.server.pages.guides.examples import Example
from pusoydos.server.pages.guides.faq import questions
from pusoydos.server.pages.guides.tips import tips
from pusoydos.server.pages.guides.topics import explain
from pusoydos.server.pages.guides.variations import SWITCHED_ON
from tests.support.messages import LOCALES

TRANSLATORS = read_translators(LOCALES)
ENGLISH = TRANSLATORS["en"]
LENGTHS = {"match_deals": (0, 0, 0, 1, 40), "match_loss": (0, 0, 1, 500)}


def every_rule_set():
    """Each combination of the presets' options, with the rest by chance."""
    rng = Random(1)
    yield from PRESETS.values()
    for values in product(*CHOICES.values()):
        options = dict(zip(CHOICES, values, strict=True))
        if not options["play_on"] or options["scoring"] == "places":
            suits = "".join(rng.sample("CDHS", 4))
            rules = Rules(**options, suits=suits, wins_needed=rng.randint(1, 3))
            for option, each in (LATER_CHOICES | LENGTHS).items():
                with suppress(Conflict):
                    rules = rules.replace(**{option: rng.choice(each)})
            yield rules


def everything(rules, t):
    return [*explain(rules, t).values(), *tips(rules, t), *questions(rules, t)]


def picture(rules, topic, index=0):
    return explain(rules, ENGLISH)[topic].examples[index].rows


def ranks(rows):
    return ["".join(card.rank for card in parse_cards(row.cards)) for row in rows]


def check_example(rules, example):
    groups = [row.cards for row in example.rows if row.cards]
    assert example.rows
    if example.kind == "refused":
        assert [rules.classify(cards) for cards in groups] == [None] * len(example.rows)
    elif example.kind == "payout":
        assert len(example.rows) == rules.players
        assert sum(int(row.note.replace("−", "-")) for row in example.rows) == 0
    elif example.kind == "plays":
        kinds = [rules.classify(cards).kind.value.replace("_", " ") for cards in groups]
        assert kinds == [row.label.lower() for row in example.rows]
    elif example.kind in ("barred", "exchange"):
        assert all(rules.classify(cards) for cards in groups)
    elif example.kind == "tally":
        assert all(row.label and row.note for row in example.rows)
    else:
        assert example.kind == "trick" or len(groups) > 1
        assert all(rules.classify(cards) for cards in groups)
        assert all(rules.beats(later, earlier) for earlier, later in pairwise(groups))


def test_every_picture_is_true_under_every_combination_of_options():
    kinds = set()
    for rules in every_rule_set():
        for topic in everything(rules, ENGLISH):
            shown = change(rules, topic.id, SWITCHED_ON[topic.id]).rules if topic.off else rules
            for example in topic.examples:
                check_example(shown, example)
                kinds.add(example.kind)
    assert kinds == set(get_args(get_type_hints(Example)["kind"]))


@pytest.mark.parametrize("language", TRANSLATORS)
def test_every_sentence_about_the_game_is_said_of_some_rule_set(language):
    said = set()

    class Noting(dict):
        def __getitem__(self, key):
            said.add(key)
            return super().__getitem__(key)

    t = replace(TRANSLATORS[language], messages=Noting(TRANSLATORS[language].messages))
    for rules in [*PRESETS.values(), *list(every_rule_set())[::5]]:
        everything(rules, t), choices(rules, t), rule_set_name(rules, t)
    assert {key for key in t.messages if re.match(r"(rules|tips|faq)\.", key)} - said == set()


@pytest.mark.parametrize(
    ("straights", "low_to_high", "refused"),
    [
        ("ace_low", ["A2345", "23456", "34567", "10JQKA"], ["JQKA2", "QKA23"]),
        ("two_high", ["A2345", "23456", "34567", "10JQKA", "JQKA2"], ["QKA23"]),
        ("no_twos", ["34567", "10JQKA"], ["A2345", "23456", "JQKA2", "QKA23"]),
        ("23456_high", ["A2345", "34567", "10JQKA", "23456"], ["JQKA2", "QKA23"]),
    ],
)
def test_straights_are_pictured_and_described_as_the_option_has_them(
    straights, low_to_high, refused
):
    rules = Rules(straights=straights)
    assert ranks(picture(rules, "straights")) == low_to_high
    assert ranks(picture(rules, "straights", 1)) == refused
    for t in TRANSLATORS.values():
        sentence = explain(rules, t)["straights"].text[0].replace("\u2060", "")
        runs = [run.replace("-", "") for run in re.findall(r"\w+(?:-\w+){4}", sentence)]
        assert runs == [low_to_high[0], low_to_high[-1]]


def test_the_five_card_hands_are_one_of_each_kind():
    for rules in PRESETS.values():
        assert [rules.classify(row.cards).kind for row in picture(rules, "fives")] == list(Kind)[
            3:8
        ]


def test_the_flushes_pictured_change_places_with_the_option():
    assert ranks(picture(Rules(flushes="suit"), "flushes")) == ["4710QA", "35689"]
    assert ranks(picture(Rules(flushes="top_card"), "flushes")) == ["35689", "4710QA"]


@pytest.mark.parametrize(
    ("options", "topic", "then"),
    [
        ({"pass_locks": True}, "pass_locks", ("Cora", "leads anything")),
        ({"pass_locks": False}, "pass_locks", ("Ben", "may still answer")),
        ({"play_on": False}, "play_on", ("", "The deal is over.")),
        ({"play_on": True}, "play_on", ("Ben", "may still answer")),
        *(
            ({"players": players, "pass_locks": locks}, "tricks", ("Ana", "leads anything"))
            for players in (2, 3, 4)
            for locks in (True, False)
        ),
    ],
)
def test_a_pictured_trick_ends_as_the_option_says(options, topic, then):
    last = picture(Rules(**options), topic)[-1]
    assert (last.label, last.note) == then


@pytest.mark.parametrize(
    ("options", "stakes"),
    [
        ({"scoring": "places"}, ["+3", "0", "0", "−3"]),
        ({"scoring": "places", "play_on": True}, ["+3", "+1", "−1", "−3"]),
        ({"scoring": "winner"}, ["+3", "−1", "−1", "−1"]),
        ({"scoring": "cards"}, ["+28", "−4", "−4", "−20"]),
        ({"scoring": "cards", "players": 2}, ["+4", "−4"]),
    ],
)
def test_the_pictured_payment_is_the_one_worked_out_by_hand(options, stakes):
    assert [row.note for row in picture(Rules(**options), "scoring")] == stakes


@pytest.mark.parametrize(
    ("preset", "lowest", "highest"), [("spades-high", "3D", "2♠"), ("diamonds-high", "3C", "2♦")]
)
def test_the_lowest_and_highest_cards_follow_the_suits(preset, lowest, highest):
    rules = Rules.preset(preset)
    assert all(lowest in row.cards.split() for row in picture(rules, "winner_leads"))
    answers = {topic.id: topic.text[0] for topic in questions(rules, ENGLISH)}
    assert highest in answers["highest"]


def test_the_faq_allows_jqka2_only_where_the_rules_do():
    for name, rules in PRESETS.items():
        [answer] = [topic for topic in questions(rules, ENGLISH) if topic.id == "jqka2"]
        assert ("yes" in answer.text[0]) == (name == "play-on")


def test_the_planned_hand_of_the_first_tip_is_thirteen_different_cards():
    rows = tips(Rules(), ENGLISH)[0].examples[0].rows
    assert (len(rows), len(parse_cards([row.cards for row in rows]))) == (4, 13)


def test_our_own_choices_are_marked_only_in_the_presets_that_follow_published_rules():
    def marked(rules):
        return [topic.id for topic in explain(rules, ENGLISH).values() if topic.ours]

    assert marked(Rules.preset("spades-high")) == ["straights", "flushes", "scoring"]
    assert marked(Rules.preset("diamonds-high")) == ["straights", "flushes", "scoring"]
    assert marked(Rules(straights="no_twos")) == []


def test_the_editor_offers_every_value_of_every_option_and_each_makes_a_rule_set():
    for rules in [*PRESETS.values(), *list(every_rule_set())[::20]]:
        offered = choices(rules, ENGLISH)
        grouped = [option for group in offered["groups"] for option in group["options"]]
        assert sorted([*grouped, "players", *LENGTHS]) == sorted(rules.options)
        for each in (*offered["endings"], *offered["presets"]):
            rules.replace(**each["changes"])
        for option, each in offered["options"].items():
            results = [getattr(rules.replace(**choice["changes"]), option) for choice in each]
            assert tuple(results) == (CHOICES | LATER_CHOICES)[option]
            assert [bool(c["note"]) for c in each] == [len(c["changes"]) > 1 for c in each]
            assert [choice["chosen"] for choice in each] == [
                result == getattr(rules, option) for result in results
            ]


def test_a_picture_of_seventeen_cards_owns_up_to_the_hand_of_eighteen():
    for spare, largest in (("hidden", 17), ("lowest", 18)):
        rules = Rules(players=3, hand_size=17, spare_card=spare)
        [example] = explain(rules, ENGLISH)["hand_size"].examples
        assert max(row.backs for row in example.rows) == largest
        assert ("spare" in example.caption) == (largest == 18)


def test_a_choice_says_what_else_it_changes_and_why():
    rules = Rules(scoring="cards", twos_left=True)
    [play_on, _] = choices(rules, ENGLISH)["options"]["play_on"]
    assert play_on["changes"] == {"play_on": True, "scoring": "places", "twos_left": False}
    for words in ("always scored by places", "not payments by places", "“Caught with a two” to"):
        assert words in play_on["note"]


@pytest.mark.parametrize(
    ("options", "topic", "notes"),
    [
        ({"players": 3}, "hand_size", ["17", "17", "17", "1"]),
        ({"players": 2}, "hand_size", ["17", "17", "18"]),
        # Two twos make four times one stake; one two left doubles it, and two double it twice.
        ({"scoring": "winner"}, "twos_finish", ["+12", "−4", "−4", "−4"]),
        ({"scoring": "winner"}, "twos_left", ["+7", "−2", "−1", "−4"]),
        ({"scoring": "cards"}, "twos_left", ["+15", "−6", "−1", "−8"]),
    ],
)
def test_a_house_rule_is_pictured_with_the_figures_worked_out_by_hand(options, topic, notes):
    assert [row.note for row in picture(Rules(**options), topic)] == notes


def test_the_last_card_rule_is_pictured_with_the_leads_that_it_allows_and_bars():
    allowed, barred = (picture(Rules(), "last_card", index) for index in (0, 1))
    assert [row.cards for row in allowed] == ["KS", "4D 4C"]
    assert [row.cards for row in barred] == ["4D", "4C", "9H"]


@pytest.mark.parametrize("t", TRANSLATORS.values(), ids=TRANSLATORS)
@pytest.mark.parametrize(
    ("options", "always_dealt"),
    [
        ({}, True),
        ({"players": 2}, False),
        ({"players": 3, "winner_leads": True}, False),
        ({"players": 3, "hand_size": 17}, False),
    ],
)
def test_a_card_is_said_to_open_only_if_it_is_always_dealt(t, options, always_dealt):
    assert ("3♦" in explain(Rules(**options), t)["winner_leads"].text[0]) == always_dealt


def test_rules_differ_from_the_preset_that_they_are_most_like():
    assert nearest_preset(Rules.preset("play-on", players=2, wins_needed=1)) == ("play-on", [])
    ours = Rules.preset("big-two", players=3, hand_size=17, match_deals=10)
    assert nearest_preset(ours) == ("big-two", ["hand_size", "match_deals"])
