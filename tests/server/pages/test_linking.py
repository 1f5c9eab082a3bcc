import json
import subprocess

import pytest

from pusoydos.server.pages.linking import closure, link

SCRIPTS = {
    "main.js": """import { count as next } from "./core/count.js";
import * as far from "./core/far.js";
import { pure } from "./pure.js";
export const seen = [next(), far.where, pure];
export const escape = () => far.later();
""",
    "core/count.js": """const own = [];
export function count() { return own.push(escape(" ")); }
export const first = () => own[0];
""",
    "core/far.js": """import "./count.js";
const own = import.meta.url;
export const where = own.split("/").slice(-2).join("/");
export async function later() { return import("./later.js"); }
""",
    "core/later.js": """import {
count,
} from "./count.js";
export { first } from "./count.js";
export const second = count();
""",
    "pure.js": "export const pure = 7;\n",
    "worker.js": 'import "./pure.js";\n',
}
USE = """
const main = await import("./main.js");
const { second, first } = await main.escape();
const { count } = await import("./core/count.js");
console.log(JSON.stringify([main.seen, second, first(), count()]));
"""


def test_joined_scripts_behave_as_they_did_apart_in_fewer_files(tmp_path):
    joined = link(SCRIPTS, ["main.js"])
    assert closure(joined, "main.js") == ["main.js", "pure.js"]
    assert closure(joined, "core/later.js") == ["core/later.js", "main.js", "pure.js"]
    assert closure(joined, "worker.js") == ["worker.js", "pure.js"]
    for name, scripts in (("apart", SCRIPTS), ("joined", joined)):
        (tmp_path / name / "core").mkdir(parents=True)
        for path, text in (scripts | {"use.js": USE, "package.json": '{"type":"module"}'}).items():
            (tmp_path / name / path).write_text(text, encoding="utf-8")
        printed = subprocess.check_output(["node", tmp_path / name / "use.js"])
        assert json.loads(printed) == [[1, "core/far.js", 7], 2, "%20", 3], name


@pytest.mark.parametrize(
    "line", ["export let a = 1;", "export default 1;", "import(name);", 'import "./main.js";']
)
def test_what_joining_would_break_is_refused_by_name(line):
    with pytest.raises(ValueError, match=r"odd\.js"):
        link({"main.js": 'import "./odd.js";\n', "odd.js": line}, ["main.js"])
