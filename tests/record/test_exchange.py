from pathlib import Path

import pytest

from pusoydos import record

CLEAN = (Path(__file__).parent / "fixtures" / "version-2.txt").read_text(encoding="utf-8")
EXCHANGE = "Exchange: P2 gives 2S to P1; P1 gives back 4D"
LINE = CLEAN.splitlines().index(EXCHANGE) + 1


@pytest.mark.parametrize(
    "typed",
    [
        "exchange : player 2 gave 2♠ to player 1, and player 1 gave back 4♦.",
        "EXCHANGE: 2 GIVES 2s TO 1\n  gives back 4d",
        "Exchange: P2: gives 2S to P1;P1: gives back 4D  # the spare four",
    ],
)
def test_an_exchange_reads_as_people_type_it(typed):
    assert record.loads(CLEAN.replace(EXCHANGE, typed)) == record.loads(CLEAN)


def test_house_rules_typed_under_the_first_title_read_too():
    assert record.loads(CLEAN.replace("record 2", "record 1")) == record.loads(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "later", "cause"),
    [
        ("gives 2S", "gives 6C", 0, "P2 must give their highest card, 2S, not '6C'"),
        ("2S to P1", "2S to P2", 0, "P2 cannot exchange with P2"),
        ("2S to P1", "2S to P4", 0, "the players are P1 to P3"),
        ("2S to P1", "2S", 0, "write it as 'Exchange: P2 gives"),
        ("back 4D", "back KH", 0, "P1 cannot give back 'KH': the hand does not hold KH"),
        ("back 4D", "back 4D 9H", 0, "exactly one card"),
        ("P1 gives back", "P3 gives back", 0, "it is P1's turn, not P3's"),
        ("; P1 gives back 4D", "", 1, "P1 must give back a card first"),
        ("back 4D", "back 4D\nLeader: P1", 1, "Leader belongs above the Exchange"),
        ("back 4D", f"back 4D\n{EXCHANGE}", 1, "Exchange belongs above the moves"),
        ("exchange=yes, ", "", 0, "add exchange=yes"),
    ],
)
def test_a_wrong_exchange_is_refused_at_its_line(old, new, later, cause):
    with pytest.raises(record.RecordError, match=cause) as refused:
        record.loads(CLEAN.replace(old, new, 1))
    assert refused.value.line == LINE + later
