"""Each test runs a copy of the package in a new interpreter, as an install is run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pusoydos

PROBE = """
from pusoydos.sim.kernel.jit import compiled
from pusoydos.sim.kernel.near import STEP

@compiled
def next_after(number):
    return number + STEP
"""
CALL = "from pusoydos.sim.kernel.probe import next_after as f; print(f(1), len(f.stats.cache_hits))"


@pytest.fixture
def kernel(tmp_path):
    skipped = shutil.ignore_patterns("__pycache__", "web")
    shutil.copytree(Path(pusoydos.__file__).parent, tmp_path / "pusoydos", ignore=skipped)
    folder = tmp_path / "pusoydos" / "sim" / "kernel"
    (folder / "probe.py").write_text(PROBE)
    (folder / "near.py").write_text("from pusoydos.sim.kernel.far import STEP")
    (folder / "far.py").write_text("STEP = 1")
    return folder


def run(code, folder=None, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"} | variables
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_cached_code_is_reused_until_a_file_that_it_draws_on_changes(kernel, tmp_path):
    assert run(CALL, tmp_path) == ["2", "0"]
    assert run(CALL, tmp_path) == ["2", "1"]
    (kernel / "far.py").write_text("STEP = 100")
    assert run(CALL, tmp_path) == ["101", "0"]


def test_a_server_compiles_again_when_rules_that_the_kernel_imports_change(kernel, tmp_path):
    ask = "from pusoydos import machine_code as m; print(m.needs_compiling()); m.note_compiled()"
    assert run(ask, tmp_path) + run(ask, tmp_path) == ["True", "False"]
    with (tmp_path / "pusoydos" / "rules" / "ranking.py").open("a") as ranking:
        ranking.write("CHANGED = True\n")
    assert run(ask, tmp_path) == ["True"]


def cached(kernel):
    return list(kernel.parent.glob("__pycache__/pusoydos-*/*"))


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-99] + bytes(99)])
def test_a_file_damaged_by_a_power_cut_is_compiled_again(kernel, tmp_path, damage):
    run(CALL, tmp_path)
    [file] = cached(kernel)
    file.write_bytes(damage(file.read_bytes()))
    assert run(CALL, tmp_path) == ["2", "0"]
    assert run(CALL, tmp_path) == ["2", "1"]


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
def test_a_disk_that_fills_during_an_upgrade_leaves_no_old_code_in_use(kernel, tmp_path):
    run(CALL, tmp_path)
    (kernel / "far.py").write_text("STEP = 100")
    # Room for an index, and none for machine code.
    full = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (3000, 3000));"
    assert run(full + CALL, tmp_path, PYTHONDONTWRITEBYTECODE="1") == ["101", "0"]
    assert cached(kernel) == []
    assert run(CALL, tmp_path) == ["101", "0"]


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is set as on Linux")
def test_a_read_only_install_caches_in_the_home_folder_or_not_at_all(kernel, tmp_path):
    # A file in the way stops root too, which permissions do not.
    blocked = kernel.parent / "__pycache__"
    blocked.touch()
    assert run(CALL, tmp_path, XDG_CACHE_HOME=str(blocked)) == ["2", "0"]
    assert run(CALL, tmp_path, XDG_CACHE_HOME=str(tmp_path / "home")) == ["2", "0"]
    assert run(CALL, tmp_path, XDG_CACHE_HOME=str(tmp_path / "home")) == ["2", "1"]


def test_a_processor_without_bit_deposit_draws_the_same_cards(tmp_path):
    code = (
        "from pusoydos.sim.kernel.chance import draw, new_rngs;"
        "print(*[draw(rng, 0xF0F0F0F0F0F0F, 13) for rng in new_rngs(20, 1)])"
    )
    assert run(code, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path)) == run(code)


def test_numba_is_loaded_only_by_what_needs_it():
    code = """
import contextlib, io, sys
import pusoydos, pusoydos.bots, pusoydos.envs, pusoydos.cli
for command in ([], ["bench"]):
    with contextlib.redirect_stdout(io.StringIO()):
        pusoydos.cli.app([*command, "--help"], standalone_mode=False)
print("numba" in sys.modules)
from pusoydos import sim
print("numba" in sys.modules)
"""
    assert run(code) == ["False", "True"]
