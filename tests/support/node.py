"""Running the browser's modules in Node, for the tests that need no page."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest

import pusoydos

STATIC = Path(pusoydos.__file__).with_name("web") / "static"
_PRELUDE = """
import { readFileSync } from "node:fs";
globalThis.fetch = async (url) => new Response(readFileSync(url));
const load = (path) => import(new URL(path, process.argv[1]));
const data = JSON.parse(readFileSync(0, "utf8"));
"""


def run_in_node(script: str, data: Any = None) -> Any:
    """What the body of an async function returns. It has `data`, and `load("device/engine.js")`."""
    node = shutil.which("node") or pytest.skip("Node is not installed")
    source = f"{_PRELUDE}process.stdout.write(JSON.stringify(await (async () => {{{script}}})()));"
    scripts = (STATIC / "js").as_uri() + "/"
    command = [node, "--input-type=module", "--eval", source, scripts]
    done = subprocess.run(command, input=json.dumps(data), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)
