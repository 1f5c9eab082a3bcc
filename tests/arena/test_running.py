import random
import statistics

import pytest

from pusoydos import PRESETS, IllegalMove, Rules, arena, record
from tests.support import arena_bots

BOTS = "tests.support.arena_bots"


def read_boards(folder, boards, players):
    return [
        [record.load(folder / f"board-{board:05}-{turn}.txt") for turn in range(1, players + 1)]
        for board in range(1, boards + 1)
    ]


def test_the_number_of_workers_changes_nothing():
    line_up = [f"{BOTS}:Chancy", arena_bots.Seeded, "random", "medium"]
    alone = arena.run(line_up, boards=35, seed=4)
    assert arena.run(line_up, boards=35, seed=4, workers=2) == alone
    assert arena.run(line_up, boards=35, seed=5).standings != alone.standings


def test_a_run_leaves_the_global_generator_alone():
    before = random.getstate()
    arena.run([arena_bots.Chancy], boards=2)
    assert random.getstate() == before


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_duplicate_deals_cancel_all_luck_between_copies_of_a_fixed_bot(preset, players):
    rules = Rules.preset(preset, players=players)
    one, rest = arena.run(["easy", "easy"], rules, boards=5).standings
    assert (one.seats, rest.seats) == (1, players - 1)
    assert one.stakes == arena.Estimate(0, 0, 0)
    assert one.win_rate.mean == pytest.approx(1 / players)


def test_under_the_exchange_every_bot_gives_and_gets_a_card_on_each_board(tmp_path):
    rules, names = Rules(players=3, exchange=True), ["easy", "medium", "random"]
    arena.run(names, rules, boards=2, records=tmp_path)
    for board in read_boards(tmp_path, 2, 3):
        for part in (0, 1):
            assert sorted(match.names[match[0].tribute[part]] for match in board) == names


def test_a_bot_against_itself_scores_zero_within_its_interval():
    stakes = arena.run(["random"], boards=150).standings[0].stakes
    assert stakes.low < 0 < stakes.high


# Student's t for 95%, from a printed table.
@pytest.mark.parametrize(("boards", "t"), [(3, 4.303), (6, 2.571), (31, 2.042)])
def test_the_figures_are_those_of_the_records_taken_by_board(tmp_path, boards, t):
    result = arena.run(["medium", "random"], boards=boards, records=tmp_path)
    means, wins = [], 0
    for board in read_boards(tmp_path, boards, 4):
        seats = [match.names.index("medium") for match in board]
        deals = [match[0] for match in board]
        assert sorted(seats) == [0, 1, 2, 3]
        assert len({deal.dealt for deal in deals}) == 1
        means.append(sum(deal.scores[s] for deal, s in zip(deals, seats, strict=True)) / 4)
        wins += sum(deal.winner == seat for deal, seat in zip(deals, seats, strict=True))
    medium, rest = result.standings
    margin = t * statistics.stdev(means) / boards**0.5
    assert medium.stakes.mean == pytest.approx(statistics.mean(means))
    assert medium.stakes.high - medium.stakes.mean == pytest.approx(margin, rel=1e-3)
    assert medium.win_rate.mean == pytest.approx(wins / result.deals)
    assert rest.stakes.mean == pytest.approx(-medium.stakes.mean / 3)


def test_a_full_line_up_keeps_its_order_and_pools_a_bot_named_twice(tmp_path):
    result = arena.run(["easy", "medium", "easy", "random"], boards=2, records=tmp_path)
    rows = [(standing.name, standing.seats) for standing in result.standings]
    assert rows == [("easy", 2), ("medium", 1), ("random", 1)]
    assert read_boards(tmp_path, 1, 4)[0][1].names == ("random", "easy", "medium", "easy")


def test_earlier_records_are_never_overwritten(tmp_path):
    arena.run(["easy"], boards=2, records=tmp_path)
    with pytest.raises(ValueError, match="already holds"):
        arena.run(["medium"], boards=2, records=tmp_path)


def test_progress_counts_up_to_the_last_board():
    seen = []
    arena.run(["easy"], boards=25, progress=seen.append)
    assert seen == [10, 20, 25]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_raises_is_named_with_a_position_that_does_it_again(workers):
    with pytest.raises(arena.BotFault, match=f"{BOTS}:Raises raised KeyError: 'nine'") as caught:
        arena.run(["easy", f"{BOTS}:Raises"], boards=40, workers=workers)
    fault = caught.value
    assert "arena_bots.py" in fault.trace
    with pytest.raises(KeyError):
        arena.load_bot(fault.bot).choose(fault.deal.view(fault.deal.turn))


def test_an_illegal_move_is_named_with_its_code():
    with pytest.raises(arena.BotFault, match=r"AlwaysPasses moved illegally \(must_lead") as caught:
        arena.run([arena_bots.AlwaysPasses, "easy"], boards=2)
    with pytest.raises(IllegalMove):
        caught.value.deal.play("pass")


@pytest.mark.parametrize(
    ("bot", "cause"), [("Silent", "chose None, which is no move"), ("Exits", "raised SystemExit")]
)
def test_a_bot_that_gives_no_move_is_at_fault(bot, cause):
    with pytest.raises(arena.BotFault, match=cause):
        arena.run([f"{BOTS}:{bot}", "easy"], boards=2)


@pytest.mark.parametrize(
    ("line_up", "settings", "cause"),
    [
        (["easy"] * 3, {}, "1, 2 or 4 bots"),
        ("easy", {}, "not one string"),
        (["expert"], {}, "no bot is called 'expert'"),
        (["no_such_module:Bot"], {}, "No module named"),
        (["no_such_file.py:Bot"], {}, "FileNotFoundError"),
        ([f"{BOTS}:Missing"], {}, "no attribute 'Missing'"),
        (["collections:Counter"], {}, "no choose"),
        ([lambda: arena_bots.Chancy()], {"workers": 2}, "cannot be sent to another process"),
        (["easy"], {"boards": 1}, "boards must be 2 to"),
        (["easy"], {"workers": 0}, "workers must be 1 to"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(line_up, settings, cause):
    with pytest.raises(ValueError, match=cause):
        arena.run(line_up, **settings)
