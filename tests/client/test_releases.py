"""A client and a server of different releases."""

import io
import json
import os
import subprocess
import sys
import tarfile
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from pusoydos import bots, client
from pusoydos.tables import messages
from tests.support.hosting import start_site
from tests.support.site import ServerProcess

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "d416e1e"
PLAY = """
import json, sys
from pusoydos import Rules, bots, client

rules = Rules.preset("big-two", players=3, wins_needed=2)
outcome = client.play(sys.argv[1], bots.create("medium"), rules=rules, against="easy")
print(json.dumps([client.__file__, outcome.wins, [deal.winner for deal in outcome.record]]))
"""


@pytest.fixture
def released(tmp_path):
    """The folder that holds the first release's package."""
    git = ["git", "-C", ROOT]
    if subprocess.run([*git, "cat-file", "-e", FIRST_RELEASE], capture_output=True).returncode:
        pytest.skip(f"this checkout's history does not reach {FIRST_RELEASE}")
    archive = subprocess.check_output([*git, "archive", FIRST_RELEASE, "src"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path, filter="data")
    return tmp_path / "src"


def test_the_first_releases_client_plays_a_match_on_this_server(released, tmp_path):
    with ServerProcess(tmp_path / "site.db", "--bot-delay", 0, "--no-rate-limits") as server:
        printed = subprocess.check_output(
            [sys.executable, "-c", PLAY, server.url],
            env=os.environ | {"PYTHONPATH": str(released)},
            timeout=120,
        )
    source, wins, winners = json.loads(printed)
    assert Path(source).is_relative_to(released)
    assert max(wins) == 2
    assert wins == [winners.count(seat) for seat in range(3)]


@pytest.mark.parametrize(
    ("later", "named"), [({"jokers": 2}, "'jokers'"), ({"scoring": "squares"}, "'squares'")]
)
async def test_the_client_names_a_rule_that_it_cannot_play_and_leaves(
    http, tmp_path, monkeypatch, later, named
):
    info = messages.TableInfo
    monkeypatch.setattr(
        messages, "TableInfo", lambda rules, **rest: info(rules=rules | later, **rest)
    )
    async with AsyncExitStack() as stack:
        served = await start_site(stack, http, str(tmp_path / "site.db"))
        host = await served.player()
        await host.open_table("private")
        with pytest.raises(client.ClientError, match=f"cannot play .*{named}.*upgrade") as caught:
            await client.play_async(f"{served.url}/t/{host.code}", bots.create("easy"))
        assert caught.value.code == "unknown_rule"
        assert (await host.get(f"/api/tables/{host.code}"))["seats"][1:] == [None] * 3
