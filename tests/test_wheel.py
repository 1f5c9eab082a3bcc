import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.site import ServerProcess

ROOT = Path(__file__).parent.parent


@pytest.fixture
def wheel(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    return next(tmp_path.glob("*.whl"))


async def test_a_wheel_holds_every_file_and_serves_outside_the_checkout(wheel, tmp_path, http):
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = {name for name in archive.namelist() if name.startswith("pusoydos/")}
    sources = (file for file in (ROOT / "src/pusoydos").rglob("*") if file.is_file())
    names = {file.relative_to(ROOT / "src").as_posix() for file in sources}
    assert packed == {name for name in names if "__pycache__" not in name}

    env = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "PATH": ""}
    with ServerProcess(tmp_path / "db", cwd=tmp_path, env=env) as server:
        async with http.get(server.url) as response:
            assets = re.findall(r'"(/static/[^"]+\.(?:js|css))"', await response.text())
        assert assets
        for path in [*assets, "/rules", "/tips", "/faq?lang=tl"]:
            async with http.get(server.url + path) as response:
                assert response.status == 200
