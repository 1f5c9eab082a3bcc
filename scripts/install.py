"""Installs the site into the Python that runs this, leaving out Numba where it has no wheel.

pyproject.toml's markers do that for most systems. They cannot see the C library, or a 32-bit
system on a 64-bit kernel, where pip would try to build LLVM's bindings and fail.
"""

import platform
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def obstacle() -> str | None:
    if sys.maxsize < 2**32:
        return "a 32-bit Python"
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        return "a Linux without glibc, such as Alpine"
    return None


def pip(*arguments: str) -> None:
    if status := subprocess.call([sys.executable, "-m", "pip", "install", "--quiet", *arguments]):
        sys.exit(status)


def main() -> None:
    if not (cause := obstacle()):
        return pip("--editable", str(ROOT))
    print(f"Numba has no wheel for {cause}, so the site is installed without it.", flush=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pip(*(needed for needed in project["dependencies"] if not needed.startswith("numba")))
    return pip("--no-deps", "--editable", str(ROOT))


if __name__ == "__main__":
    main()
