import json
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.players import Player
from tests.support.site import ServerProcess, free_port


def pusoydos(*arguments, **variables):
    command = [sys.executable, "-m", "pusoydos", *map(str, arguments)]
    env = os.environ | variables
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=env)


def complaint(*arguments, **variables):
    result = pusoydos(*arguments, **variables)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        line = complaint("serve", "--database", tmp_path / "db", PUSOYDOS_PORT=port)
    assert f"port {port} is already in use" in line


def test_a_database_that_cannot_be_used_gets_one_line_and_is_left_alone(tmp_path):
    notes, foreign = tmp_path / "notes.txt", tmp_path / "other.db"
    notes.write_text("Not a database. " * 20)
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = notes.read_bytes(), foreign.read_bytes()
    for database, cause in [
        (notes / "db", "Not a directory"),
        (notes, "file is not a database"),
        (foreign, "another program's data"),
        (f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db", "cannot use PostgreSQL"),
    ]:
        line = complaint("serve", "--port", 0, "--database", database)
        assert cause in line
        assert "hunter2" not in line
    assert (notes.read_bytes(), foreign.read_bytes()) == before


def test_a_second_server_on_one_file_is_refused(tmp_path):
    with ServerProcess(tmp_path / "db") as first:
        assert "another server" in complaint("serve", "--port", 0, "--database", first.database)
        assert first.stop() == 0
        assert f"Pusoy Dos is at {first.url}" in first.log


async def test_a_backup_of_a_live_site_restores_it(tmp_path, http):
    copy = tmp_path / "copy.db"
    with ServerProcess(tmp_path / "db", "--bot-delay", 0, "--fill-after", 0) as live:
        player = await Player.arrive(http, live.url)
        await player.open_table("quick")
        before = await player.play_until(lambda state: state["deal"] == 2 and state["legal"])
        made = pusoydos("backup", copy, "--database", live.database, "--json")
        assert json.loads(made.stdout)["bytes"] == copy.stat().st_size
        assert "already exists" in complaint("backup", copy, "--database", live.database)
    with ServerProcess(copy, "--bot-delay", 0) as restored:
        player.url = restored.url
        assert await player.chips() == 1000 + 10 * before["totals"][0]
        assert (await player.connect())["hand"] == before["hand"]
        assert (await player.play_match())["match"] == before["match"]


@pytest.mark.parametrize("module", ["pusoydos", "pusoydos.cli", "pusoydos.server.running"])
def test_importing_loads_no_heavy_library(module):
    code = f"import sys, {module}; print(*{{'numba', 'numpy', 'torch'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
