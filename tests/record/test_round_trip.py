import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pusoydos import Deal, Rules, record
from tests.support.strategies import house_deal, house_rule_sets, play_randomly, randoms, rule_sets

VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.txt"
VERSION_2 = VERSION_1.with_name("version-2.txt")
AWKWARD_NAMES = [
    "[bold red]Ana[/]",
    "<script>alert(1)</script>",
    "\x1b[2J\x9b31m\x07",
    'say "hi" \\ \\u{41} # now',
    "two\nDeal 2\r\nlines\u2028\x85",
    "👨\u200d👩\u200d👧 🇵🇭 ❤\ufe0f",
    "Niño Nin\u0303o",
    "\u202egnirts\ufeff\u200b\ud800",
    "  ",
    "",
]


def any_deal(rules, rng):
    """Full or constructed, with or without a leader, stopped anywhere or played out."""
    leader = rng.choice([None, rng.randrange(rules.players)])
    deal = house_deal(rules, rng, leader)
    if rng.random() < 0.5:
        kept = [rng.sample(hand, rng.randint(1, 13)) for hand in deal.dealt]
        rest = [card for card in rules.deck if not any(card in hand for hand in kept)]
        played = rng.sample(rest, rng.randint(0, len(rest)))
        deal = Deal.from_hands(rules, kept, leader, played, deal.tribute)
    return play_randomly(deal, rng, rng.choice([0, rng.randrange(40), 1000]))


@settings(max_examples=150)
@given(rule_sets() | house_rule_sets(), randoms())
def test_every_deal_comes_back_as_it_was(rules, rng):
    deals = [any_deal(rules, rng) for _ in range(rng.randint(1, 3))]
    text = record.dumps(deals)
    read = record.loads(text)
    assert list(read) == deals
    assert (read.rules, read.names, read.stake, read.date) == (rules, None, None, None)
    assert record.dumps(read) == text


def test_a_version_1_file_still_reads_and_is_still_what_is_written():
    match = record.load(VERSION_1)
    assert match.rules == Rules(players=3, wins_needed=2)
    assert match.names == ("Niño", 'Tita "Baby"', "Jo\nJo")
    assert (match.stake, match.date) == (10, datetime.date(2026, 12, 24))
    first, second = match
    assert first.counts == (0, 11, 10)
    assert first.scores == (2, -2, 0)
    endgame = Deal.from_hands(match.rules, ["9S KD", "4C 4S AH", "5D 2C"], 1, "2H 2S")
    assert second == endgame.play("4C 4S").play("pass")
    assert record.dumps(match) == VERSION_1.read_text(encoding="utf-8")


def test_a_version_2_file_reads_and_is_what_house_rules_are_written_as():
    match = record.load(VERSION_2)
    first, second, third = match
    assert (first.scores, first.exchange) == ((166, -102, -64), None)
    assert (second.tribute, str(second.exchange.returned)) == ((1, 0), "4D")
    assert second.scores == (3, -2, -1)
    assert third.is_exchanging
    assert record.dumps(match) == VERSION_2.read_text(encoding="utf-8")


def check_name(name):
    deal = Deal.shuffled(Rules(players=2), 1)
    text = record.dumps([deal], names=[name, "Ben"])
    assert record.loads(text.encode()).names == (name, "Ben")
    assert len(text.splitlines()) == len(record.dumps([deal], names=["A", "B"]).splitlines())
    assert not any(control in text for control in "\x1b\x9b\x07\r\u202e")


@pytest.mark.parametrize("name", AWKWARD_NAMES, ids=ascii)
def test_an_awkward_name_stays_one_harmless_line(name):
    check_name(name)


@given(st.text(max_size=200))
def test_any_name_comes_back(name):
    check_name(name)


def test_letters_and_emoji_are_written_as_themselves():
    names = ["Niño", "👨\u200d👩\u200d👧"]
    text = record.dumps([Deal.shuffled(Rules(players=2), 1)], names=names)
    assert all(f'"{name}"' in text for name in names)


@pytest.mark.parametrize(
    "date",
    [
        datetime.date(2026, 1, 2),
        datetime.datetime(2026, 1, 2, 3, 4, 5),
        datetime.datetime(2026, 1, 2, 3, 4, 5, 678, tzinfo=datetime.UTC),
    ],
)
def test_a_match_with_no_deal_yet_keeps_its_particulars(date):
    read = record.loads(record.dumps([], names=["A", "B", "C"], stake=0, date=date))
    assert (len(read), read.names, read.stake, read.date) == (0, ("A", "B", "C"), 0, date)


@pytest.mark.parametrize(
    ("particulars", "cause"),
    [
        ({"names": ["A", "B"]}, "list of 4"),
        ({"names": "ABCD"}, "list of 4"),
        ({"names": ["A" * 201, "B", "C", "D"]}, "limited to 200"),
        ({"stake": -1}, "stake"),
        ({"stake": 2.5}, "stake"),
        ({"date": "today"}, "date"),
    ],
)
def test_what_could_not_be_read_back_is_not_written(particulars, cause):
    with pytest.raises(ValueError, match=cause):
        record.dumps([Deal.shuffled(Rules(), 1)], **particulars)


def test_deals_under_different_rules_are_not_one_match():
    with pytest.raises(ValueError, match="share their rules"):
        record.dumps([Deal.shuffled(Rules(), 1), Deal.shuffled(Rules.preset("big-two"), 1)])
