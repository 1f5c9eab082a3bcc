import json

import pytest

from pusoydos import Rules, sim
from tests.support.command_line import pusoydos


def test_the_report_counts_the_moves_that_were_made():
    ran = pusoydos("bench", "--deals", 500, "--threads", 3, "--preset", "play-on", "--json")
    rows = [row for row in json.loads(ran.out)["results"] if row["workload"] == "random deals"]
    moves = sim.random_deals(Rules.preset("play-on"), 500, seed=1).moves.sum()
    assert [(row["threads"], row["moves"]) for row in rows] == [(1, moves), (3, moves)]
    assert rows[0]["moves_per_second"] == pytest.approx(moves / rows[0]["seconds"])


def test_the_table_has_a_row_for_each_workload():
    ran = pusoydos("bench", "--deals", 10, "--threads", 1)
    assert ran.status == 0
    assert all(name in ran.out for name in ("random deals", "random playouts", "planned playouts"))


@pytest.mark.parametrize("flag", ["--deals", "--threads", "--players"])
@pytest.mark.parametrize("value", [0, 10**12, "many"])
def test_a_bad_number_is_refused_by_name(flag, value):
    assert flag.strip("-") in pusoydos("bench", flag, value).refusal()
