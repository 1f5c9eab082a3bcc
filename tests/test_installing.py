"""What an install asks for on each kind of computer. None of them is at hand, so pip is not run."""

import platform
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("darwin", "x86_64", False),
        ("linux", "armv7l", False),
        ("linux", "i686", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(system, machine, has_wheel):
    [numba] = [r for r in map(Requirement, PROJECT["dependencies"]) if r.name == "numba"]
    assert numba.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_wheel


@pytest.mark.parametrize(("libc", "bits", "cause"), [("", 64, "Alpine"), ("glibc", 32, "32-bit")])
def test_where_markers_cannot_tell_one_line_says_why(monkeypatch, capsys, libc, bits, cause):
    main, commands = runpy.run_path(str(ROOT / "scripts" / "install.py"))["main"], []
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "call", commands.append)
        patch.setattr(platform, "libc_ver", lambda: (libc, ""))
        patch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
        patch.setattr(sys, "platform", "linux")
        main()
    [line] = capsys.readouterr().out.splitlines()
    assert cause in line
    needs, itself = commands
    assert [r[:5] for r in PROJECT["dependencies"] if r not in needs] == ["numba"]
    assert "--no-deps" in itself


def test_git_ignores_the_file_for_the_databases_password():
    assert ".env" in (ROOT / ".gitignore").read_text("utf-8").split()
