"""How the kernel is compiled and cached.

Numba discards a cached function when its own file changes, but not when a function or constant
that it took from another file does. Here the stamp covers every file that it imports as well.
"""

import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.core.types import unliteral

from pusoydos import machine_code

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Cache(NullCache):
    """In place of Numba's own, whose index is written before the code that it lists."""

    def __init__(self, function: Callable[..., Any]) -> None:
        name = re.sub("[<>]", "", f"{function.__module__}.{function.__qualname__}")
        stamp = machine_code.stamp_of(Path(function.__code__.co_filename).resolve())
        self._kept = machine_code.Kept(name.removeprefix("pusoydos."), stamp)
        self._function = function

    def _variant(self, signature: Any, codegen: Any) -> str:
        enclosed = [cell.cell_contents for cell in self._function.__closure__ or ()]
        versions = numba.__version__, numba.config.BOUNDSCHECK  # type: ignore[attr-defined]
        return repr((versions, codegen.magic_tuple(), signature, enclosed))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        if data := self._kept.load(self._variant(sig, target_context.codegen())):
            parts = pickle.loads(data)
            return CompileResult._rebuild(target_context, *parts)  # type: ignore[no-untyped-call]
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # Addresses, which hold in this process alone.
            data = dumps(cres._reduce())  # type: ignore[no-untyped-call]
            self._kept.save(self._variant(sig, cres.codegen), data)


def _jit(function: Function, **options: Any) -> Function:
    dispatcher: Any = numba.njit(**_OPTIONS, **options)(function)
    # Otherwise a function is compiled anew for each constant that a caller passes it.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: template(
        tuple(map(unliteral, args)), keywords
    )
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
