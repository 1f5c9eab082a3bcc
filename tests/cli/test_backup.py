import json
import sqlite3
from contextlib import closing

import pytest

from pusoydos.store import Store
from tests.support.command_line import pusoydos

OLD = ["site-2020-01-01-000000Z.db", "site-2020-01-02-000000Z.db", "site-2020-01-03-000000Z.db"]
NOT_OURS = ["notes.txt", "site-by-hand.db", "other-2020-01-01-000000Z.db"]


@pytest.fixture
async def site(tmp_path):
    store = await Store.open(str(tmp_path / "site.db"))
    await store.guests.create("Ana")
    yield tmp_path / "site.db"
    await store.database.close()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "copies").mkdir()
    for name in OLD + NOT_OURS:
        (tmp_path / "copies" / name).touch()
    return tmp_path / "copies"


def names(folder):
    return {file.name for file in folder.iterdir()}


def test_only_the_oldest_of_its_own_copies_go(site, folder):
    report = json.loads(pusoydos("backup", folder, "--keep", 2, "--database", site, "--json").out)
    assert report["deleted"] == [str(folder / OLD[1]), str(folder / OLD[0])]
    [new] = names(folder) - {OLD[2], *NOT_OURS}
    assert len(names(folder)) == 5
    with closing(sqlite3.connect(folder / new)) as copy:
        assert copy.execute("SELECT name FROM guests").fetchall() == [("Ana",)]


def test_it_can_be_run_again_at_once_and_makes_its_folder(site, tmp_path):
    for _ in range(3):
        assert pusoydos("backup", tmp_path / "a" / "b", "--keep", 1, "--database", site).status == 0
    assert len(names(tmp_path / "a" / "b")) == 1


def test_the_new_copy_stays_though_the_clock_was_once_ahead(site, folder):
    (folder / "site-2999-01-01-000000Z.db").touch()
    pusoydos("backup", folder, "--keep", 1, "--database", site)
    [kept] = names(folder) - set(NOT_OURS)
    assert (folder / kept).stat().st_size > 0


def test_a_copy_that_fails_deletes_nothing(folder, tmp_path):
    (damaged := tmp_path / "site.db").write_text("Not a database. " * 20)
    ran = pusoydos("backup", folder, "--keep", 1, "--database", damaged)
    assert "not a database" in ran.refusal()
    assert names(folder) == {*OLD, *NOT_OURS}


def test_a_file_is_no_folder(site):
    assert "takes a folder" in pusoydos("backup", site, "--keep", 1, "--database", site).refusal()
