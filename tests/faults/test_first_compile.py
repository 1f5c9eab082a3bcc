"""A new install, and one without Numba. Each is the real command with its own environment."""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from pusoydos import machine_code
from tests.support.hosting import eventually
from tests.support.players import Player
from tests.support.site import ServerProcess

LIST_OPENED = """
import sys
from pusoydos.server.workers.compiler import compile_all

sys.addaudithook(lambda event, arguments: event == "open" and print(arguments[0]))
compile_all()
"""


async def hint(player):
    url = f"{player.url}/api/tables/{player.code}/hint"
    async with player.http.get(url, headers=player.headers) as response:
        return response.status, await response.json()


async def at_a_hard_table(http, server):
    """On turn in the second trick or later, so every bot has had a move."""
    player = await Player.arrive(http, server.url)
    await player.open_table("practice", bots="hard")
    await player.play_until(lambda state: state["step"] >= 4 and len(state["legal"]) > 1)
    return player


async def readiness(http, server):
    async with http.get(f"{server.url}/api/site") as response:
        return (await response.json())["coach"]


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


@pytest.fixture
def last_function(tmp_path):
    """A cache of just what a server compiles ahead, less the smallest part, whose file is a pipe.

    The compiler waits there until the test has opened and closed the pipe, and then compiles it.
    """
    opened = subprocess.check_output([sys.executable, "-c", LIST_OPENED], text=True).splitlines()
    usual = machine_code.folder()
    needed = {file for file in map(Path, opened) if file.parent == usual and file.is_file()}
    smallest, *others = sorted(needed, key=lambda file: file.stat().st_size)
    (folder := tmp_path / "cache" / usual.name).mkdir(parents=True)
    for file in others:
        (folder / file.name).symlink_to(file)
    os.mkfifo(folder / smallest.name)
    return folder / smallest.name


@pytest.mark.timeout(600)
@pytest.mark.skipif(sys.platform == "win32", reason="a named pipe holds the compiler")
async def test_one_worker_compiles_while_tables_play_and_hints_wait(tmp_path, http, last_function):
    env, pipe = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}, ExitStack()

    async def is_waiting_at_the_pipe():
        with suppress(OSError):  # It has no reader yet.
            return pipe.callback(os.close, os.open(last_function, os.O_WRONLY | os.O_NONBLOCK))

    async def is_ready():
        return await readiness(http, server) == "ready"

    with ServerProcess(tmp_path / "db", "--bot-delay", 0, env=env) as server, pipe:
        player = await at_a_hard_table(http, server)
        status, body = await hint(player)
        assert (status, body["compiling"]) == (202, True)
        await eventually(is_waiting_at_the_pipe, seconds=240)
        assert (await readiness(http, server), len(workers(server))) == ("compiling", 1)
        pipe.close()
        await eventually(is_ready, seconds=240)
        assert last_function.is_file()
        compiled = {file: file.stat().st_mtime_ns for file in tmp_path.glob("cache/*/*")}
        while status == 202:
            status, body = await hint(player)
        assert body["step"] == player.state["step"]
        assert compiled == {file: file.stat().st_mtime_ns for file in tmp_path.glob("cache/*/*")}

        assert server.stop() == 0
        assert await readiness(http, server.start()) == "ready"
        assert server.log.count('"event": "compiled"') == 1
        assert "bot_stood_in" not in server.log


@pytest.fixture
def no_numba(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    return os.environ | {"PYTHONPATH": str(tmp_path)}


async def test_without_numba_the_site_plays_and_says_what_is_off(tmp_path, http, no_numba):
    with ServerProcess(tmp_path / "db", "--bot-delay", 0, env=no_numba) as server:
        assert await readiness(http, server) == "off"
        player = await at_a_hard_table(http, server)
        status, body = await hint(player)
        assert (status, body["code"]) == (501, "switched_off")
        assert (await player.get("/api/lesson"))["steps"]
        assert machine_code.WITHOUT_NUMBA in server.log
        assert "stack" not in server.log


@pytest.mark.parametrize("command", ["bench", "play --bots hard", "arena master easy --boards 2"])
def test_without_numba_a_command_that_needs_it_ends_with_one_line(no_numba, command):
    arguments = [sys.executable, "-m", "pusoydos", *command.split()]
    ran = subprocess.run(arguments, env=no_numba, capture_output=True, text=True, input="")
    assert (ran.returncode, ran.stderr) == (2, f"pusoydos: {machine_code.WITHOUT_NUMBA}\n")
