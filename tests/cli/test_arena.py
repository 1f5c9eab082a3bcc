import json
import sys
from dataclasses import asdict

import pytest

from pusoydos import Rules, arena, record
from tests.support.command_line import pusoydos

BOTS = "tests.support.arena_bots"
QUICK = ("--boards", 12, "--workers", 1)


def test_the_report_gives_the_librarys_figures_under_the_chosen_rules():
    flags = ("--preset", "big-two", "--players", 3, "-o", "pass-locks=yes", "--seed", 3, *QUICK)
    rules = Rules.preset("big-two", players=3, pass_locks=True)
    stakes = arena.run(["medium", "easy"], rules, boards=12, seed=3).standings[0].stakes
    report = json.loads(pusoydos("arena", "medium", "easy", *flags, "--json").out)
    assert (report["rules"], report["deals"]) == (rules.options, 36)
    assert report["standings"][0]["stakes"] == vars(stakes)
    printed = pusoydos("arena", "medium", "easy", *flags).out
    assert f"{stakes.low:+.3f} to {stakes.high:+.3f}" in printed


@pytest.mark.parametrize("spec", ["my_own_bot:Lowest", "my_own_bot.py:Lowest"])
def test_a_bot_in_the_current_folder_is_found_by_every_worker(tmp_path, monkeypatch, spec):
    source = "class Lowest:\n    def choose(self, view):\n        return view.legal_moves()[0]\n"
    (tmp_path / "my_own_bot.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    monkeypatch.delitem(sys.modules, "my_own_bot", raising=False)
    ran = pusoydos("arena", spec, "easy", "--boards", 12, "--workers", 2, "--json")
    assert json.loads(ran.out)["standings"][0]["name"] == spec


def test_what_a_bot_prints_stays_out_of_the_report():
    ran = pusoydos("arena", f"{BOTS}:Chatty", "easy", *QUICK, "--json")
    assert json.loads(ran.out)["boards"] == 12
    assert "thinking" in ran.err


def test_a_faulty_bot_is_named_with_a_record_of_the_position():
    ran = pusoydos("arena", f"{BOTS}:Raises", "easy", *QUICK, "--json")
    fault = json.loads(ran.out)["fault"]
    [deal] = record.loads(fault["record"])
    assert (ran.status, fault["bot"], deal.counts[deal.turn]) == (1, f"{BOTS}:Raises", 9)
    assert ran.err.startswith(f"pusoydos: {BOTS}:Raises raised KeyError")
    assert fault["record"] in ran.err


def test_a_bot_that_never_answers_is_reported_like_any_other_fault():
    flags = ("--round-robin", "--boards", 10, "--workers", 2, "--move-time", 1, "--json")
    ran = pusoydos("arena", "easy", f"{BOTS}:Hangs", *flags)
    fault = json.loads(ran.out)["fault"]
    [deal] = record.loads(fault["record"])
    assert (ran.status, fault["bot"], deal.counts[deal.turn]) == (1, f"{BOTS}:Hangs", 9)
    assert ran.err.startswith(f"pusoydos: {BOTS}:Hangs took more than 1 s over a move")


def test_a_round_robin_ranks_the_bots_and_lists_every_pairing():
    field = ("random", "medium", "easy")
    result = arena.round_robin(field, boards=2)
    command = ("arena", *field, "--round-robin", "--boards", 2, "--workers", 1)
    report = json.loads(pusoydos(*command, "--json").out)
    assert (report["deals"], len(report["pairings"])) == (6 * 2 * 4, 6)
    assert report["pairings"][2] == asdict(result.pairings[2]) | {
        "bot": "medium",
        "rival": "random",
    }
    lines = pusoydos(*command).out.splitlines()
    ranked = sorted(result.standings, key=lambda standing: standing.stakes.mean, reverse=True)
    assert [line.split()[0] for line in lines[2:5]] == [standing.name for standing in ranked]
    [row] = [line for line in lines if line.startswith("medium v random")]
    assert f"{result.pairings[2].stakes.low:+.3f} to" in row


def test_a_bot_that_kills_its_worker_does_not_hang_the_run():
    ran = pusoydos("arena", f"{BOTS}:Crashes", "easy", "--boards", 20, "--workers", 2)
    assert "ended its worker process" in ran.refusal()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["expert"], "no bot is called 'expert'"),
        (["master:missing.npz"], "missing.npz"),
        (["easy", "--preset", "poker"], "no preset is called 'poker'"),
        (["easy", "-o", "play_on"], "name=value"),
        (["easy", "-o", "scoring=cards,play_on=yes"], "play_on needs"),
        (["easy", "--boards", "0"], "boards must be"),
        (["easy", "--move-time", "0"], "a move's time must be"),
        (["easy", "--round-robin"], "2 or more bots"),
        (["easy", "--records", __file__], "cannot write"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in pusoydos("arena", *arguments).refusal()
