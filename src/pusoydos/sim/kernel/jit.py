"""How the kernel is compiled and cached.

Numba discards a cached function when its own file changes, but not when a function or constant
that it took from another file does. Here the stamp covers every file that it imports as well.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching
from numba.core.types import unliteral

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).resolve().parents[2]
_IMPORT = re.compile(rb"^from pusoydos((?:\.\w+)+) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def _read(source: Path) -> tuple[bytes, frozenset[Path]]:
    """A source file's digest, and the files of this package that it imports."""
    text = source.read_bytes()
    found = set()
    for module, names in _IMPORT.findall(text):
        path = _PACKAGE.joinpath(*module.decode().split("."))
        found.add(path.with_suffix(".py"))
        found.update(path / f"{name.decode()}.py" for name in re.findall(rb"\w+", names))
    return hashlib.sha256(text).digest(), frozenset(filter(Path.is_file, found))


@cache
def _stamp(source: Path) -> bytes:
    reached, waiting = set(), {source}
    while waiting:
        reached |= waiting
        waiting = {found for file in waiting for found in _read(file)[1]} - reached
    return hashlib.sha256(b"".join(sorted(_read(file)[0] for file in reached))).digest()


class _Cache(caching.FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file._source_stamp = _stamp(Path(function.__code__.co_filename).resolve())

    def save_overload(self, sig: Any, data: Any) -> None:
        # A full disk costs the next process a compilation; it must not stop this one.
        with suppress(OSError):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


def _jit(function: Function, **options: Any) -> Function:
    dispatcher: Any = numba.njit(**_OPTIONS, **options)(function)
    # Otherwise a function is compiled anew for each constant that a caller passes it.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: template(
        tuple(map(unliteral, args)), keywords
    )
    # Numba tries beside the source, then the user's cache folder, and raises if both are read-only.
    with suppress(RuntimeError, OSError):
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    """Compile on first use, release the GIL, and cache wherever a folder can be written."""
    return _jit(function, _nrt=True)


def primitive(function: Function) -> Function:
    """As `compiled`, without counting references to arrays: it may not make or return one."""
    return _jit(function, _nrt=False)


def inlined(function: Function) -> Function:
    """As `primitive`, and always copied into its callers: for the steps of the hottest loops."""
    return _jit(function, _nrt=False, forceinline=True)
