"""Joining scripts into a few files, since on a slow network each request costs a round trip.

An entry is served with the modules that it imports written in ahead of it. Each stands in a block
of its own, which leaves its exports in a variable:

    export let $js_core_dom; { function h() {...} $js_core_dom = { h }; }

Other scripts take those from the entry, so every module still runs once. This reads only the
plain imports and exports that the formatter writes, and refuses the rest.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cache
from graphlib import TopologicalSorter

# Anchored to the start of a line, which leaves out `import()` and JSDoc's `@import`.
_IMPORT = re.compile(
    r"""^(?P<verb>import|export)\s+(?:(?P<names>[^;"'`()]*?)\s*\bfrom\s*)?"(?P<target>[^"]+)";""",
    re.MULTILINE,
)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_LATER_IMPORT = re.compile(r'(?<=\bimport\()\s*"([^"]+)"')
_UNREAD = re.compile(r'^export\b.*|\bimport\((?!").*', re.MULTILINE)


@cache
def beside(path: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), target))


@cache
def _address(path: str, seen_from: str) -> str:
    return "./" + posixpath.relpath(f"/{path}", posixpath.dirname(f"/{seen_from}"))


def _imports(path: str, source: str) -> list[str]:
    return [beside(path, found["target"]) for found in _IMPORT.finditer(source)]


def closure(scripts: Mapping[str, str], *entries: str) -> list[str]:
    """These scripts in turn, each followed by all that it imports statically."""
    found: list[str] = []
    for entry in entries:
        needed = [entry]
        for path in needed:
            if path in scripts and path not in found:
                found.append(path)
                needed.extend(_imports(path, scripts[path]))
    return found


def link(scripts: Mapping[str, str], entries: Iterable[str]) -> dict[str, str]:
    """Every script as it is served. A module goes into the first entry that needs it."""
    # A worker has no page, so it must not be handed the page's modules along with its own.
    apart = closure(scripts, *(path for path in scripts if path.endswith("worker.js")))
    homes: dict[str, str] = {}
    for entry in entries:
        for path in closure(scripts, entry):
            if path not in apart:
                homes.setdefault(path, entry)
    moved = {path: entry for path, entry in homes.items() if path != entry}
    served = {}
    for path, source in scripts.items():
        if path in moved:
            names = ", ".join(_EXPORT.findall(source))
            taken = f"export const {{ {names} }} = {_variable(path)};"
            served[path] = f"{_fetch(path, path, moved)} {taken}\n"
        elif path in homes:
            members = {member: scripts[member] for member in homes if homes[member] == path}
            served[path] = _joined(path, members, moved)
        else:
            served[path] = _redirected(path, source, moved)
    return served


def _variable(path: str) -> str:
    return "$" + re.sub(r"\W", "_", path.removesuffix(".js"))


def _fetch(path: str, into: str, moved: Mapping[str, str]) -> str:
    """The statement that brings a module's variable into another file."""
    if path in moved:
        return f'import {{ {_variable(path)} }} from "{_address(moved[path], into)}";'
    return f'import * as {_variable(path)} from "{_address(path, into)}";'


def _unpacked(path: str, statement: re.Match[str]) -> str:
    """An import, or a re-export, as a declaration that reads the module's variable."""
    if not statement["names"]:
        return ""
    names = statement["names"].removeprefix("* as ").replace(" as ", ": ")
    declaration = "export const" if statement["verb"] == "export" else "const"
    return f"{declaration} {names} = {_variable(beside(path, statement['target']))};"


def _redirected(path: str, source: str, moved: Mapping[str, str]) -> str:
    def redirect(statement: re.Match[str]) -> str:
        is_moved = beside(path, statement["target"]) in moved
        return _unpacked(path, statement) if is_moved else statement[0]

    targets = dict.fromkeys(_imports(path, source))
    fetches = (_fetch(target, path, moved) for target in targets if target in moved)
    return "".join(fetches) + _IMPORT.sub(redirect, source)


def _block(path: str, source: str, entry: str) -> str:
    names = ", ".join(_EXPORT.findall(source))
    body = _EXPORT.sub("", _IMPORT.sub(lambda statement: _unpacked(path, statement), source))
    body = _LATER_IMPORT.sub(lambda found: f'"{_address(beside(path, found[1]), entry)}"', body)
    if unread := _UNREAD.search(body):
        raise ValueError(f"{path} cannot be joined into {entry}, because of: {unread[0]}")
    own_address = f'new URL("{_address(path, entry)}", import.meta.url).href'
    body = body.replace("import.meta.url", own_address)
    return f"export let {_variable(path)}; {{\n{body}{_variable(path)} = {{ {names} }}; }}"


def _joined(entry: str, members: Mapping[str, str], moved: Mapping[str, str]) -> str:
    needs = {path: _imports(path, source) for path, source in members.items()}
    order = list(TopologicalSorter(needs).static_order())
    lines = [_fetch(path, entry, moved) for path in order if path not in members]
    lines += [_block(path, members[path], entry) for path in order if path in members]
    # Under other names, which hide nothing of the browser's from the blocks.
    for name in _EXPORT.findall(members[entry]):
        lines.append(f"const $${name} = {_variable(entry)}.{name};")
        lines.append(f"export {{ $${name} as {name} }};")
    return "\n".join(lines) + "\n"
