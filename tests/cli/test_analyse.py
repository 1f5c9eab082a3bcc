import json

import pytest

from pusoydos import Rules, View, coach
from tests.support.command_line import pusoydos

POSITION = ("--hand", "5d 5s 9h jc k♦ k♠ 2h", "--counts", "7, 3, 9, 2", "--to-beat", "8C,8H")


def test_json_holds_what_the_library_finds():
    ran = pusoydos("analyse", *POSITION, "--played", "3D 3C", "--preset", "big-two", "--json")
    rules = Rules.preset("big-two")
    view = View.from_position(rules, "5D 5S 9H JC KD KS 2H", [7, 3, 9, 2], "8C 8H", played="3D 3C")
    report, lines = json.loads(ran.out), coach.analyse(view)
    assert report["rules"] == rules.written_options
    assert report["lines"][0]["reason"].pop("text") == lines[0].reason.text()
    assert report["lines"] == [line.as_json() for line in lines]


def test_the_counts_tell_how_many_play_and_the_best_move_has_its_reason():
    ran = pusoydos("analyse", "--hand", "4D 2S", "--counts", "2,1", "--lang", "tl")
    assert ran.out.splitlines()[1].split() == ["2♠", "+1.00", "0.00", "sure"]
    assert "Best: 2♠\nSimula ito ng siguradong pang-ubos" in ran.out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--counts", "7,x,9,2"), "--counts takes whole numbers"),
        (("--played", "3X"), "--played: '3X' is not a card"),
        (("--players", "3"), "3 players need 3 counts, not 4"),
        (("--to-beat", "8C 9C"), "is not a play"),
    ],
)
def test_a_bad_position_gets_one_line(flags, cause):
    assert cause in pusoydos("analyse", *POSITION, *flags).refusal()
