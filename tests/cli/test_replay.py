import json
import re
from pathlib import Path

import pytest

from pusoydos import record
from tests.support.command_line import pusoydos

FIXTURE = Path(__file__).parents[1] / "record" / "fixtures" / "version-1.txt"


def test_hands_moves_results_and_totals_are_printed():
    printed = pusoydos("replay", FIXTURE).out
    for line in (
        "Niño +3♦ 3♠ 4♣ 5♥ 6♦ 7♠ 8♣ 10♦ 10♥ 10♠ K♣ K♠ 2♠",
        "1 +3♦ 3♠ +4♦ 4♥ +5♦ 5♠",
        r"Stakes +\+2 +-2 +0",
        "Niño won the deal",
        "Already played +2♥ 2♠",
        "Unfinished: Niño is on turn",
        r"Niño +1 +\+2 +\+20",
    ):
        assert re.search(line, printed), line


def test_the_exchange_and_the_doublings_are_printed_and_reported():
    later = FIXTURE.with_name("version-2.txt")
    printed = pusoydos("replay", later).out
    assert "Tita Baby gave 2♠ to Niño\nNiño gave 4♦ to Tita Baby\n" in printed
    assert "17 x 3 for a big hand x 2 for going out on twos = 102" in printed
    [deal] = json.loads(pusoydos("replay", later, "--deal", 2, "--json").out)["deals"]
    assert deal["exchange"] == {"loser": 1, "winner": 0, "given": "2S", "returned": "4D"}
    assert deal["moves"][:2] == [{"seat": 0, "cards": ["4D"]}, {"seat": 1, "cards": ["3D"]}]


def test_one_deal_is_reported_as_json_from_standard_input():
    saved = FIXTURE.read_text(encoding="utf-8").encode("utf-16")
    report = json.loads(pusoydos("replay", "-", "--deal", 2, "--json", stdin=saved).out)
    assert (report["names"][0], report["stake"], report["date"]) == ("Niño", 10, "2026-12-24")
    assert report["deals"] == [
        {
            "number": 2,
            "hands": [["9S", "KD"], ["4C", "4S", "AH"], ["5D", "2C"]],
            "played": ["2H", "2S"],
            "leader": 1,
            "moves": [{"seat": 1, "cards": ["4C", "4S"]}, {"seat": 2, "cards": []}],
            "scores": None,
        }
    ]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[red]Ana[/x]", "[red]Ana[/x]"),
        (":smile: {0}", ":smile: {0}"),
        ("\x1b[2J\x9bA", "\\u{1b}[2J\\u{9b}A"),
        ("a\r\nb\u202e", "a\\u{d}\\u{a}b\\u{202e}"),
        ("👨\u200d👩\u200d👧 'ñ\"", "👨\u200d👩\u200d👧 'ñ\""),
        ("", "Player 1"),
    ],
)
def test_a_name_is_shown_as_harmless_text(name, shown):
    text = record.dumps(record.load(FIXTURE), names=[name, "B", "C"])
    printed = pusoydos("replay", "-", stdin=text.encode()).out
    assert f"{shown} won the deal" in printed
    assert not set(printed) & set("\x1b\x9b\r\u202e")


def test_an_output_without_symbols_gets_letters():
    assert "3D 3S 4C" in pusoydos("replay", FIXTURE, encoding="ascii").out


def test_bad_input_gets_one_line(tmp_path):
    broken = tmp_path / "broken.txt"
    broken.write_bytes(FIXTURE.read_bytes().replace(b"P1: 2S", b"P1: 2H"))
    assert "broken.txt: line 14: P1 cannot play '2H'" in pusoydos("replay", broken).refusal()
    assert "cannot read" in pusoydos("replay", tmp_path / "missing.txt").refusal()
    assert "cannot read" in pusoydos("replay", tmp_path).refusal()
    assert "no deal 3" in pusoydos("replay", FIXTURE, "--deal", 3).refusal()
