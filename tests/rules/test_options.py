import pickle
from dataclasses import dataclass

import pytest
from hypothesis import given

from pusoydos import Rules
from pusoydos.rules.options import UnknownOption
from tests.support.strategies import rule_sets

FIRST_RELEASE = {
    "players": 4,
    "suits": "DCHS",
    "straights": "ace_low",
    "flushes": "suit",
    "pass_locks": True,
    "winner_leads": False,
    "play_on": False,
    "scoring": "places",
    "wins_needed": 3,
}


@dataclass(frozen=True, kw_only=True)
class LaterRules(Rules):
    jokers: int = 0


def test_the_first_options_are_always_written_and_a_later_one_only_when_changed():
    assert Rules().written_options == LaterRules().written_options == FIRST_RELEASE
    assert LaterRules(jokers=2).written_options == FIRST_RELEASE | {"jokers": 2}


@given(rule_sets())
def test_written_options_read_back(rules):
    assert Rules.from_options(rules.written_options) == rules


def test_an_option_left_out_is_at_its_default():
    assert LaterRules.from_options(FIRST_RELEASE) == LaterRules()


def test_an_option_from_a_later_release_is_refused_by_name():
    with pytest.raises(UnknownOption, match="no option is called 'jokers': choose pl") as refused:
        Rules.from_options(LaterRules(jokers=2).written_options)
    assert isinstance(refused.value, ValueError)
    assert pickle.loads(pickle.dumps(refused.value)).option == "jokers"
