"""docs/api.md is the one list of public names, and no released name leaves it."""

import re
from importlib import import_module
from pathlib import Path

import pytest
import typer

import pusoydos
from pusoydos.cli import app

PAGE = (Path(__file__).parent.parent / "docs" / "api.md").read_text("utf-8")
LISTED = {
    module: sorted(re.findall(r"`(\w+)`", names))
    for module, names in re.findall(r"^\| `(pusoydos[\w.]*)` \| (`.*?) \|", PAGE, re.MULTILINE)
}
RELEASED = {
    "pusoydos": "Card Deal IllegalMove Kind Match Move PASS PRESETS Pass Play Refusal Rules Turn "
    "View parse_cards",
    "pusoydos.arena": "BotFault Estimate Result Standing load_bot run",
    "pusoydos.bots": "Bot CHARACTERS LEVELS create",
    "pusoydos.bots.hard": "HardBot",
    "pusoydos.bots.master": "MasterBot",
    "pusoydos.client": "ClientError Outcome play play_async",
    "pusoydos.coach": "Attempt Hint Note Puzzle Reason daily_puzzle hint judge key_moments puzzle "
    "review",
    "pusoydos.envs": "ACTIONS FIELDS PusoyDosEnv action_of env move_of observe",
    "pusoydos.record": "Record RecordError dumps load loads",
    "pusoydos.sim": "Batch Decisions Result playouts random_deals",
}


@pytest.mark.parametrize("name", LISTED)
def test_a_module_exports_just_what_is_listed(name):
    module = import_module(name)
    assert sorted(module.__all__) == LISTED[name]
    assert [export for export in module.__all__ if not hasattr(module, export)] == []


@pytest.mark.parametrize("name", RELEASED)
def test_released_names_stay_listed(name):
    assert set(RELEASED[name].split()) <= set(LISTED[name])


def test_every_command_is_listed():
    commands = typer.main.get_command(app).commands
    assert set(re.findall(r"`pusoydos (\w+)`", PAGE)) == set(commands)


def test_a_module_that_exports_names_is_listed():
    source = Path(pusoydos.__file__).parent
    exporting = {
        ".".join(file.relative_to(source.parent).with_suffix("").parts).removesuffix(".__init__")
        for file in source.rglob("*.py")
        if re.search(r"^__all__", file.read_text("utf-8"), re.MULTILINE)
    }
    assert exporting == set(LISTED)
