import gzip
import re
from importlib.resources import files

from pusoydos.server.pages.assets import Assets
from tests.support.messages import sources

SHIPPED = Assets.read(files("pusoydos") / "web")


def test_the_version_changes_with_any_byte_or_name():
    sets = [{"a.js": b"1"}, {"a.js": b"2"}, {"b.js": b"1"}, {"a.js": b"1", "b.js": b""}]
    assert len({Assets(files).version for files in sets}) == 4
    assert Assets({"a.js": b"1"}).version == Assets({"a.js": b"1"}).version


def test_only_static_imports_are_preloaded():
    main = b"""
import {
  one,
} from "./core/one.js";
import "./two.js";
export { three } from "./three.js";
/** @import { T } from "./types.js" */
export const later = () => import("./later.js");
"""
    others = ("two.js", "three.js", "types.js", "later.js", "four.js")
    files = {"js/main.js": main, "js/core/one.js": b'import * as all from "../four.js";'}
    assets = Assets(files | {f"js/{name}": b'import "./main.js";' for name in others})
    assert assets.closure("js/main.js") == [
        f"js/{name}.js" for name in ("main", "core/one", "two", "three", "four")
    ]


def test_style_sheets_are_served_with_their_imports_written_in(tmp_path):
    (tmp_path / "locales").mkdir()
    (css := tmp_path / "static" / "css").mkdir(parents=True)
    (css / "a.css").write_bytes(b'@import "b.css";\na{}')
    (css / "b.css").write_bytes(b'@import url("c.css");\nb{}')
    (css / "c.css").write_bytes(b"c{}")
    (css / "notes.txt").write_bytes(b"private")
    assets = Assets.read(tmp_path)
    assert assets.get("css/a.css").body == b"c{}\nb{}\na{}"
    assert assets.get("css/notes.txt") is None


def test_the_real_styles_need_no_second_request():
    sheet = SHIPPED.get("css/app.css")
    assert gzip.decompress(sheet.gzipped) == sheet.body
    assert not re.search(rb"@import", sheet.body)


def test_comments_are_left_out_and_every_line_keeps_its_number(tmp_path):
    (tmp_path / "locales").mkdir()
    (tmp_path / "static").mkdir()
    code = b'/** @type {A} */ (a).go("//b", "/* c */");\n'
    (tmp_path / "static" / "a.js").write_bytes(b"// Why.\n  /**\n   * How.\n   */\n" + code)
    assert Assets.read(tmp_path).get("a.js").body == b"\n" * 4 + code


def test_no_script_has_a_string_of_several_lines_that_could_lose_one():
    scripts = [name.removeprefix("web/static/") for name in sources() if name.endswith(".js")]
    lines = [line for path in scripts for line in SHIPPED.get(path).body.splitlines()]
    assert [line for line in lines if line.count(b"`") % 2] == []


def test_no_rule_looks_through_all_of_a_page_or_a_table():
    """Such a `:has()` is tried again at every change below it, which a slow phone cannot afford."""
    sheets = [asset.body for path, asset in SHIPPED.files.items() if path.endswith(".css")]
    assert not re.findall(rb"(?:html|:root|body|#[\w-]+|\.table):has\(.*", b"".join(sheets))
