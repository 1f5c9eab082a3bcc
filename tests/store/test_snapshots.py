import json
from dataclasses import dataclass

import pytest
from msgspec.structs import replace

from pusoydos import Rules
from pusoydos.store import snapshots
from tests.support.tabletop import Tabletop

FIRST_OPTIONS = {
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


@pytest.mark.parametrize(("jokers", "added"), [(0, {}), (2, {"jokers": 2})])
def test_a_later_option_is_stored_and_sent_only_when_off_its_default(jokers, added):
    top, rules = Tabletop("private"), LaterRules(jokers=jokers)
    table = replace(top.table, settings=replace(top.table.settings, rules=rules))
    assert [
        json.loads(snapshots.dump_table(table))["settings"]["rules"],
        json.loads(snapshots.dump_rules(rules)),
        json.loads(top.sent(0, table))["table"]["rules"],
    ] == [FIRST_OPTIONS | added] * 3


def test_a_later_value_of_a_known_option_is_refused_too():
    text = snapshots.dump_table(Tabletop("private").table).replace('"places"', '"squares"')
    with pytest.raises(snapshots.UnknownRule, match="squares"):
        snapshots.load_table("BCDFGH", 1, text)
