"""Mutable structures for compiled code.

A struct is a NumPy record. Numba passes one as a bare pointer, with no reference counting, and an
array of them holds a whole batch. A class's annotations give both its layout and its type for mypy.
"""

from typing import Annotated, Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Structs = NDArray[Any]
BySeat = Annotated[list[int], 4]


def _field(hint: Any) -> tuple[Any, tuple[int, ...]]:
    if hint is int or get_args(hint):
        return np.int64, get_args(hint)[1:]
    return layout(hint), ()


def layout(fields: type) -> np.dtype[Any]:
    """A struct's type. A field is a 64-bit integer, an annotated number of them, or a struct."""
    hints = get_type_hints(fields, include_extras=True)
    return np.dtype(
        (np.record, [(name, *_field(hint)) for name, hint in hints.items()]), align=True
    )
