import statistics
from itertools import permutations

import pytest

from pusoydos import Rules, arena, record

FIELD = ["random", "medium", "easy"]


def test_each_pairing_is_the_run_of_one_bot_alone_against_another():
    settings, seen = {"rules": Rules(players=3), "boards": 11, "seed": 5}, []
    field = ["random", "easy"]
    result = arena.round_robin(field, progress=seen.append, **settings)
    for pairing, names in zip(result.pairings, permutations(field), strict=True):
        alone = arena.run(names, **settings).standings[0]
        assert pairing == arena.Pairing(*names, alone.stakes, alone.win_rate)
    assert (result.deals, seen) == (2 * 11 * 3, [10, 11])


def test_a_standing_takes_a_bots_pairings_on_one_board_as_one_sample(tmp_path):
    result = arena.round_robin(FIELD, boards=3, records=tmp_path)
    assert [standing.name for standing in result.standings] == FIELD
    means, wins = [], 0
    for board in (1, 2, 3):
        matches = list(map(record.load, tmp_path.glob(f"2-v-*/board-{board:05}-*.txt")))
        played = [(match[0], match.names.index("medium")) for match in matches]
        assert (len(played), len({deal.dealt for deal, _ in played})) == (2 * 4, 1)
        means.append(statistics.mean(deal.scores[seat] for deal, seat in played))
        wins += sum(deal.winner == seat for deal, seat in played)
    medium = result.standings[1]
    margin = 4.303 * statistics.stdev(means) / 3**0.5  # Student's t, from a printed table.
    assert medium.stakes.mean == pytest.approx(statistics.mean(means))
    assert medium.stakes.high - medium.stakes.mean == pytest.approx(margin)
    assert medium.win_rate.mean == pytest.approx(wins / 24)


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        (["easy"], "2 or more bots, not 1"),
        ("easy", "not one string"),
        (["easy", "medium", "easy"], "easy is named twice"),
        (["easy", "medium", "expert"], "no bot is called 'expert'"),
    ],
)
def test_a_bad_field_is_refused_with_its_cause(field, cause):
    with pytest.raises(ValueError, match=cause):
        arena.round_robin(field)
