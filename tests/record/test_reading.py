import gzip
import re
import unicodedata
from pathlib import Path
from random import Random

import pytest

from pusoydos import Deal, Rules, parse_cards, record

CLEAN = (Path(__file__).parent / "fixtures" / "version-1.txt").read_text(encoding="utf-8")
EXPECTED = record.loads(CLEAN)


def respell(spelling, symbols="CDHS"):
    def card(found):
        return spelling.format(rank=found[1], suit=symbols["CDHS".index(found[2])])

    return re.sub(r"\b(10|[2-9JQKA])([CDHS])\b", card, CLEAN)


VARIANTS = {
    "mark": "\ufeff" + CLEAN,
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "notepad unicode": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "big-endian with mark": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "ansi": CLEAN.encode("cp1252"),
    "ansi dashes": CLEAN.replace("-2 0", "–2 0").encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \t\n"),
    "indented": CLEAN.replace("\n", "  \n\t"),
    "no last newline": CLEAN.rstrip(),
    "dos end mark": CLEAN + "\x1a",
    "comments": "# Christmas Eve\n" + CLEAN.replace("\n", " # P1: 2S\n"),
    "no-break spaces": CLEAN.replace(": ", ":\xa0"),
    "tight": CLEAN.replace(": ", ":").replace("; ", ";"),
    "T for ten": CLEAN.replace("10D 10H 10S", "TD th tS"),
    "symbols": respell("{rank}{suit}", "♣♦♥♠"),
    "hollow symbols": respell("{rank}{suit}", "♧♢♡♤"),
    "emoji": respell("{rank}{suit}\ufe0f", "♣♦♥♠"),
    "suit first": respell("{suit}{rank}", "♣♦♥♠"),
    "commas": re.sub(r"(?<=[CDHS]) (?=\w)", ", ", CLEAN),
    "hyphens": re.sub(r"(?<=[CDHS]) (?=\w)", "-", CLEAN),
    "a move a line": CLEAN.replace("; ", "\n"),
    "moves alone": re.sub(r"\d\. |P\d: ", "", CLEAN),
    "no results": re.sub("Result.*", "", CLEAN),
    "true minus": CLEAN.replace("-2 0", "−2, +0"),
    "bare name": CLEAN.replace('"Niño"', "Niño"),
    "curly quotes": CLEAN.replace('"Niño"', "“Niño”"),
    "loose rules": CLEAN.replace("spades-high, players=3, wins_", "Spades High players = 3 wins-"),
    "slashed date": CLEAN.replace("2026-12-24", "2026/12/24"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_like_the_clean_file(variant):
    assert VARIANTS[variant] != CLEAN
    assert record.loads(VARIANTS[variant]) == EXPECTED


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("name", ["Niño", "陳大文", "😀" * 50, "coding: cp1252 ñ", "=*!ñ" * 50])
def test_no_name_or_symbol_is_taken_for_another_encoding(name, encoding, mark):
    text = mark + "# ♠♥♦♣\n" + VARIANTS["symbols"].replace("Niño", name)
    read = record.loads(text.encode(encoding))
    assert (read.names[0], read.deals) == (name, EXPECTED.deals)


@pytest.mark.parametrize("end", ["", "\n"])  # Only an even length could be UTF-16.
@pytest.mark.parametrize(
    ("opening", "encoding"),
    [
        ("# ₱100\n", "utf-8"),
        ("#" + "=*" * 20 + "\n", "utf-8"),
        ("#" + "-" * 40 + "\n", "cp1252"),
        (" " * 40, "cp1252"),
        ("# ♠♥♦♣ ♠♥♦♣ ♠♥♦♣\n", "utf-16-le"),
        ("# ♠♥♦♣ ♠♥♦♣ ♠♥♦♣\n", "utf-16-be"),
    ],
)
def test_what_comes_before_the_title_is_not_taken_for_another_encoding(opening, encoding, end):
    assert record.loads((opening + CLEAN + end).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(("name", "code_page"), [("Иван", "cp1251"), ("佐々木", "shift_jis")])
def test_a_name_in_another_code_page_leaves_the_game_whole(name, code_page):
    assert record.loads(CLEAN.replace("Niño", name).encode(code_page)).deals == EXPECTED.deals


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.title])
def test_letter_case_changes_only_the_names(recase):
    read = record.loads(recase(CLEAN))
    assert (read.deals, read.stake, read.date) == (EXPECTED.deals, 10, EXPECTED.date)
    assert [name.lower() for name in read.names] == [name.lower() for name in EXPECTED.names]


def test_the_least_that_can_be_typed():
    text = "pusoy dos record 1\nrules: players=2\ndeal\nhand 1: 3d 4s\nhand 2: 5h\n3d; 5h"
    [deal] = record.loads(text)
    assert deal == Deal.from_hands(Rules(players=2), ["3D 4S", "5H"]).play("3D").play("5H")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Pusoy Dos record 1", "[Event chess]", 1, "not a record"),
        ("record 1", "record 3", 1, "version 3"),
        ("2026-12-24", "01/02/2026", 2, "year-month-day"),
        ("2026-12-24", "2026-02-30", 2, "year-month-day"),
        ("spades-high", "hearts-high", 3, "no preset is called 'hearts-high'"),
        ("players=3", "players=5", 3, "players must be"),
        ("players=3", "jokers=2", 3, "no option is called 'jokers'"),
        ("players=3", "players=3, players=2", 3, "given twice"),
        ("Stake: 10", "Stake: 1.5", 4, "whole number"),
        ("Stake: 10", "Rules: big-two", 4, "already given on line 3"),
        ("Stake: 10", "Venue: home", 4, "expected Date:"),
        ('"Niño"', '"Niño', 5, "closing quote"),
        ("Player 3:", "Player 4:", 7, "rules are for 3 players"),
        ("u{a}", "u{ffffff}", 7, "no character"),
        ("players=3, ", "", 9, "no Hand 4"),
        ("3D 3S 4C", "3D 3X 4C", 10, "'3X' is not a card"),
        ("3D 3S 4C", "3D 3D 4C", 10, "3D is named twice"),
        ("3D 3S 4C", "3D 3S 4C 2H", 10, "1 to 13 cards, not 14"),
        ("3C 4D 4H", "3S 4D 4H", 11, "3S is in both Hand 1 and Hand 2"),
        ("Hand 3: 3H", "Hand 2: 3H", 12, "Hand 2 is given twice"),
        ("Hand 3: 3H", "Hand 4: 3H", 12, "players are P1 to P3"),
        ("P1: 3D 3S;", "P1: 3S;", 13, "must include 3D"),
        ("P2: 4D 4H", "P3: 4D 4H", 13, "P2's turn, not P3's"),
        ("P1: 2S", "P1: 2H", 14, "P1 cannot play '2H': the hand does not hold 2H"),
        ("P3: 3H;", "P3: pass;", 14, "P3 cannot pass"),
        ("P3: 3H;", "P3: 3H", 14, "expected Hand 1:"),
        ("KC KS\n", "KC KS; P2: pass\n", 16, "the deal is over"),
        ("4. P1: 10D 10H 10S KC KS", "", 17, "stop before the deal is over"),
        ("+2 -2 0", "+2 0 -2", 17, "the moves give +2 -2 0"),
        ("+2 -2 0", "unfinished", 17, "the moves give +2 -2 0"),
        ("Deal 2", "", 20, "begin the next with a Deal line"),
        ("Deal 2", "Pusoy Dos record 1", 19, "a second record"),
        ("Played: 2H", "Played: 2C", 23, "2C is in both Hand 3 and Played"),
        ("Played: 2H 2S", "Stake: 5", 23, "belongs above the first deal"),
        ("Result: unfinished", "Leader: P1", 26, "belongs above the moves"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_error_names_its_line_and_cause(old, new, line, cause, line_end):
    with pytest.raises(record.RecordError, match=f"^line {line}: .*{re.escape(cause)}") as caught:
        record.loads(CLEAN.replace(old, new, 1).replace("\n", line_end))
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: gzip.compress(CLEAN.encode()), "compressed"),
        (lambda: b"{\\rtf1 " + CLEAN.encode(), "rich text"),
        (lambda: CLEAN.encode("utf-16")[:-1], "line 26: .*cut short"),
        (lambda: b" " * 8_000_001, "limited to 8 MB"),
        (lambda: "\n" * 250_000, "limited to 250,000 lines"),
        (lambda: CLEAN + "#" * 4001, "line 27: a line is limited"),
        (lambda: CLEAN + "Deal\nHand 1: 3D\nHand 2: 4D\nHand 3: 5D\n" * 999, "1000 deals"),
    ],
)
def test_a_file_that_is_no_record_is_refused_with_its_cause(make, cause):
    with pytest.raises(record.RecordError, match=cause):
        record.loads(make())


SCRAPS = [
    *'\n\r\t :;,#"\\=-+0123456789PDHSCTAxñ♦²٣\ufe0f\ufeff\x00\x1b\ud800',
    "pass",
    "Deal",
    "9" * 50,
]


def mangle(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        source = rng.randrange(len(text) + 1)
        scrap = rng.choice(["", rng.choice(SCRAPS), text[source : source + rng.randrange(40)]])
        text = text[:start] + scrap + text[start + rng.choice([0, 1, 1, 20]) :]
    return text


def test_a_mangled_record_is_read_as_a_legal_one_or_refused_in_plain_text():
    rng, outcomes = Random(1), {"read": 0, "refused": 0}
    for _ in range(3000):
        mangled = mangle(CLEAN, rng)
        if encoding := rng.choice([None, "utf-8", "utf-16", "cp1252"]):
            mangled = bytearray(mangled.encode(encoding, "replace"))
            mangled[rng.randrange(len(mangled))] ^= rng.choice([0, 0, rng.randrange(256)])
        try:
            read = record.loads(mangled)
        except record.RecordError as error:
            message = str(error)
        else:
            assert record.loads(record.dumps(read)) == read
            outcomes["read"] += 1
            continue
        assert re.match(r"line \d+: ", message)
        assert not any(unicodedata.category(character) == "Cc" for character in message)
        outcomes["refused"] += 1
    assert min(outcomes.values()) > 100


def test_mangled_cards_are_read_as_distinct_cards_or_refused():
    rng, read = Random(2), 0
    for _ in range(5000):
        try:
            cards = parse_cards(mangle("3D 10s, ♦A-T♣\ufe0f kh", rng))
        except ValueError:
            continue
        assert len(set(cards)) == len(cards)
        assert parse_cards(" ".join(map(str, cards))) == cards
        read += 1
    assert 100 < read < 4900
