import pytest

from pusoydos import arena
from tests.support import arena_bots


def test_a_limit_that_no_bot_reaches_changes_no_result():
    line_up = [arena_bots.Chancy, "random"]
    assert arena.run(line_up, boards=2, move_time=120) == arena.run(line_up, boards=2)


def test_a_move_that_comes_late_is_a_fault_too():
    with pytest.raises(arena.BotFault, match=r"Slow took more than 0\.001 s") as caught:
        arena.run([arena_bots.Slow], boards=2, move_time=0.001)
    assert not caught.value.deal.history


def test_the_clock_stops_while_numba_compiles_and_then_runs_on():
    with pytest.raises(arena.BotFault, match="CompilesThenHangs took more than 1 s") as caught:
        arena.run([arena_bots.CompilesThenHangs], boards=2, move_time=1)
    outermost, its_line, *_ = caught.value.trace.splitlines()
    assert outermost.endswith("in choose")
    assert its_line.strip() == "threading.Event().wait()"


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf"), "1", True])
def test_a_limit_is_a_sensible_number_of_seconds(seconds):
    with pytest.raises(ValueError, match=r"a move's time must be 0\.001 to 86,400 seconds"):
        arena.run(["easy"], move_time=seconds)


def test_a_bot_that_cannot_have_a_process_of_its_own_is_refused():
    with pytest.raises(ValueError, match="one worker and no time limit"):
        arena.run([lambda: arena_bots.Chancy()], move_time=1)
