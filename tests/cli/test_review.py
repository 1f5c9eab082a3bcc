import json

import pytest

from pusoydos import Deal, Rules, record
from tests.support.command_line import pusoydos


@pytest.fixture
def file(tmp_path):
    """Ana blunders in the first deal, and gets it right in the second."""
    rules = Rules(players=2)
    gone = [card for card in rules.deck if card not in rules.sort("3D AS KD")]
    start = Deal.from_hands(rules, ["3D AS", "KD"], leader=0, played=gone)
    deals = [start.play("3D").play("KD"), start.play("AS").play("pass").play("3D")]
    path = tmp_path / "match.txt"
    path.write_text(record.dumps(deals, names=["Ana", "[red]Ben"]), "utf-8")
    return path


def test_it_prints_the_key_moments_with_their_cost_and_reason(file):
    ran = pusoydos("review", file)
    first, second = ran.out.split("Deal 2")
    assert ran.status == 0
    for text in ("Ana: 1 decision, 1 mistake", "3♦", "2.00 stakes", "sure way out", "[red]Ben 1"):
        assert text in first
    assert "Ana: 1 decision, 0 mistakes" in second


def test_json_holds_every_note_while_progress_goes_elsewhere(file):
    ran = pusoydos("review", "-", "--json", "--lang", "TL", stdin=file.read_bytes())
    reviews = json.loads(ran.out)["reviews"]
    assert [(r["deal"], r["seat"], r["key_moments"]) for r in reviews] == [
        (1, 0, [0]),
        (1, 1, []),
        (2, 0, []),
        (2, 1, []),
    ]
    [note] = reviews[0]["notes"]
    assert (note["played"], note["best"], note["loss"]) == (["3D"], ["AS"], 2)
    assert note["reason"]["text"].startswith("May sigurado")
    assert ran.err.splitlines()[-1] == "Reviewed 4 of 4"


@pytest.mark.parametrize("player", ["1", "p1", " ana "])
def test_one_player_and_one_deal_can_be_picked(file, player):
    ran = pusoydos("review", file, "--json", "--deal", 2, "--player", player)
    assert [(r["deal"], r["name"]) for r in json.loads(ran.out)["reviews"]] == [(2, "Ana")]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--deal", 3], "there is no deal 3"),
        (["--player", 3], "no player is called '3'"),
        (["--lang", "fr"], "must be one of en, tl"),
        (["--effort", 0], "--effort"),
    ],
)
def test_bad_flags_get_one_line(file, flags, cause):
    assert cause in pusoydos("review", file, *flags).refusal()


def test_a_file_that_is_no_record_gets_one_line(tmp_path):
    assert "cannot read" in pusoydos("review", tmp_path / "gone.txt").refusal()
