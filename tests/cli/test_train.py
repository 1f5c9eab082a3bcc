import json
import sys

import pytest
from filelock import FileLock

from tests.support.command_line import pusoydos

pytest.importorskip("torch")

HOUSE_RULES = ("--players", 2, "-o", "straights=no_twos")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "house rules"
    return folder, pusoydos("train", folder, "--deals", 100, "--start", "master", *HOUSE_RULES)


def test_the_bot_that_it_names_can_be_played(trained):
    _, ran = trained
    assert "100 deals" in ran.out
    name = ran.out.splitlines()[-1].partition("name is ")[2]
    played = pusoydos(
        "arena", name, "random", *HOUSE_RULES, "--boards", 20, "--workers", 1, "--json"
    )
    assert json.loads(played.out)["standings"][0]["stakes"]["low"] > 0


def test_asking_for_more_deals_carries_on(trained):
    folder, _ = trained
    report = json.loads(pusoydos("train", folder, "--deals", 150, *HOUSE_RULES, "--json").out)
    log = [json.loads(line) for line in (folder / "log.jsonl").read_text().splitlines()]
    assert [line["deals"] for line in log] == [100, 150]
    assert log[-1] == report


def test_a_run_is_not_resumed_under_other_rules(trained):
    folder, _ = trained
    before = (folder / "checkpoint.pt").read_bytes()
    assert "other rules" in pusoydos("train", folder, "--preset", "big-two").refusal()
    assert (folder / "checkpoint.pt").read_bytes() == before


def test_two_runs_cannot_share_a_folder(tmp_path):
    with FileLock(tmp_path / "lock"):
        assert "another run" in pusoydos("train", tmp_path).refusal()


@pytest.mark.parametrize("content", [b"", b"not a checkpoint", b"PK\x03\x04 cut short"])
def test_a_damaged_checkpoint_is_named_and_kept(tmp_path, content):
    (tmp_path / "checkpoint.pt").write_bytes(content)
    assert "checkpoint.pt is not a checkpoint" in pusoydos("train", tmp_path).refusal()
    assert (tmp_path / "checkpoint.pt").read_bytes() == content


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--deals", 0], "--deals"),
        (["--start", "absent.npz"], "absent.npz"),
        (["--start", "."], "holds no run"),
        (["--players", 5], "players"),
    ],
)
def test_bad_flags_are_refused(tmp_path, flags, cause):
    assert cause in pusoydos("train", tmp_path, *flags).refusal()


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write" in pusoydos("train", tmp_path / "file").refusal()


def test_without_pytorch_it_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "extra 'train'" in pusoydos("train", tmp_path).refusal()
