"""Mutable structures for compiled code.

A struct is a NumPy record. Numba passes one as a bare pointer, with no reference counting, and an
array of them holds a whole batch. A class's annotations give both its layout and its type for mypy.
"""

from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Structs = NDArray[Any]
BySeat = Annotated[list[int], 4]


def _field(hint: Any) -> tuple[Any, tuple[int, ...]]:
    if not get_args(hint):
        return np.int64 if hint is int else layout(hint), ()
    many, *shape = get_args(hint)
    element = get_args(many)[-1]
    if get_origin(many) is list:
        return _field(element)[0], tuple(shape)
    return get_args(element)[0], tuple(shape)


def layout(fields: type) -> np.dtype[Any]:
    """A struct's type. A field is an integer, a struct, or a list or array with its shape."""
    hints = get_type_hints(fields, include_extras=True)
    return np.dtype(
        (np.record, [(name, *_field(hint)) for name, hint in hints.items()]), align=True
    )
