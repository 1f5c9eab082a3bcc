"""Compile the kernel's entries for the browser: python scripts/browser_kernel.py

Numba turns each entry into LLVM's code for no processor in particular, and the LLVM that it brings
turns that into WebAssembly. Numba is imported late, since it reads its settings only once.
"""

import hashlib
import json
import os
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_type_hints

from platformdirs import user_cache_path

from pusoydos.machine_code import stamp_of

_PACKAGE = Path(__file__).resolve().parents[1] / "src/pusoydos"
_ENTRIES = _PACKAGE / "sim/device"
MODULE = _PACKAGE / "web/static/device/kernel.wasm"

_FEATURES = "+bulk-memory,+nontrapping-fptoint,+sign-ext,+simd128"
_DOT = "pair_products"
"""Stands for the network's one vector instruction while Numba, which lacks it, has the code."""
_HEADER, _CUSTOM, _LAYOUT = b"\0asm\1\0\0\0", 0, b"\6layout"


def stamp() -> str:
    """A digest of this script, the entries, and all of the package that they import."""
    sources = b"".join(sorted(map(stamp_of, _ENTRIES.glob("*.py"))))
    return hashlib.sha256(Path(__file__).read_bytes() + sources).hexdigest()


def networks() -> dict[str, bytes]:
    """By their field in `Mind`. Each is a file of that name beside the module."""
    from pusoydos.bots.master.packing import shipped_network, shipped_reader
    from pusoydos.sim.device.bots import READER_MOST
    from pusoydos.sim.device.packed import as_bytes

    return {"policy": as_bytes(shipped_network()), "reader": as_bytes(shipped_reader(READER_MOST))}


def layout_of(module: bytes) -> Any:
    """What the module tells JavaScript about itself."""
    found = (body for kind, body in _sections(module) if kind == _CUSTOM)
    return json.loads(next(found).removeprefix(_LAYOUT))


def _sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    at = len(_HEADER)
    while at < len(module):
        kind, size, shift = module[at], 0, 0
        while not shift or module[at] & 128:
            at += 1
            size, shift = size | (module[at] & 127) << shift, shift + 7
        yield kind, module[at + 1 : at + 1 + size]
        at += 1 + size


def _section(kind: int, body: bytes) -> bytes:
    size = [len(body) >> shift & 127 | 128 * (shift < 21) for shift in (0, 7, 14, 21)]
    return bytes([kind, *size]) + body


def _describe(struct: type, structs: dict[str, Any]) -> str:
    """Add a struct and those inside it: for each field, its offset, its type and any length."""
    from pusoydos.sim.kernel.structs import layout

    record, fields = layout(struct), {}
    for name, hint in get_type_hints(struct).items():
        kind, offset = record.fields[name]
        inner = get_args(hint)[-1] if get_args(hint) else hint
        element = _describe(inner, structs) if kind.base.fields else kind.base.name
        length = [kind.itemsize // kind.base.itemsize] if kind.shape else []
        fields[name] = [offset, element, *length]
    described = {"size": record.itemsize, "fields": fields}
    if structs.setdefault(struct.__name__, described) != described:
        raise ValueError(f"two structs are called {struct.__name__}")
    return struct.__name__


def _linked(layout: dict[str, Any]) -> Any:
    """Every entry in one module, whose parameters are added to the layout."""
    import llvmlite.binding as llvm
    import numba

    from pusoydos.sim.device.entries import ENTRIES
    from pusoydos.sim.kernel.structs import layout as record_of
    from pusoydos.sim.master import products

    products._INSTRUCTIONS[""] = 4, _DOT
    llvm.add_symbol(_DOT, 1)
    whole = llvm.parse_assembly("")
    for name, entry in sorted(ENTRIES.items()):
        print(name, flush=True)
        hints = get_type_hints(entry.py_func)
        result = hints.pop("return")
        layout["entries"][name] = {
            "takes": [
                "int64" if hint is int else _describe(hint, layout["structs"])
                for hint in hints.values()
            ],
            "gives": {int: "int64", bool: "bool", type(None): None}[result],
        }
        types = [
            numba.int64 if h is int else numba.from_dtype(record_of(h)) for h in hints.values()
        ]
        entry.compile(tuple(types))
        compiled = entry.overloads[tuple(types)]
        own = llvm.parse_bitcode(compiled.library._get_module_for_linking().as_bitcode())
        function = own.get_function(compiled.fndesc.mangled_name)
        function.name, function.linkage = f"entry.{name}", "external"
        whole.link_in(own)
    return whole


def _webassembly(whole: Any) -> bytes:
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    machine = target.create_target_machine(features=_FEATURES, reloc="static", codemodel="default")
    whole.triple, whole.data_layout = target.triple, str(machine.target_data)
    text = str(whole).replace("@sqrt(", "@llvm.sqrt.f64(")
    lines = text.replace(f"@{_DOT}(", "@llvm.wasm.dot(").splitlines()
    for index, line in enumerate(lines):
        if line.startswith("define") and "@entry." in line:
            name = line.partition("@entry.")[2].partition("(")[0]
            lines[index] = f'{line.rpartition(")")[0]}) "wasm-export-name"="{name}" {{'
    module = llvm.parse_assembly("\n".join(lines))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and not value.name.startswith("entry."):
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_unrolling = tuning.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    for value in (*module.functions, *module.global_variables):
        if value.is_declaration and not value.name.startswith("llvm."):
            raise ValueError(f"an entry needs {value.name}, which a browser lacks")
    return machine.emit_object(module)


def main() -> None:
    os.environ.update(
        NUMBA_CPU_NAME="generic",
        NUMBA_CPU_FEATURES="",
        NUMBA_OPT="1",
        NUMBA_LOOP_VECTORIZE="0",
        NUMBA_BOUNDSCHECK="0",
        NUMBA_CACHE_DIR=str(user_cache_path("pusoydos", appauthor=False) / "webassembly"),
    )
    for found in pkgutil.iter_modules([str(_ENTRIES)]):
        import_module(f"pusoydos.sim.device.{found.name}")
    from pusoydos.sim.device.entries import CONSTANTS

    sizes = {
        name: MODULE.with_name(f"{name}.bin").write_bytes(packed)
        for name, packed in networks().items()
    }
    constants = CONSTANTS | {"NETWORK_BYTES": sizes}
    layout = {"stamp": stamp(), "entries": {}, "structs": {}, "constants": constants}
    # The object's own custom sections are for a linker, and it runs without one.
    code = [part for part in _sections(_webassembly(_linked(layout))) if part[0] != _CUSTOM]
    text = json.dumps(layout, separators=(",", ":")).encode()
    parts = [*code, (_CUSTOM, _LAYOUT + text)]
    MODULE.write_bytes(_HEADER + b"".join(_section(*part) for part in parts))


if __name__ == "__main__":
    main()
