"""Mutable structures for compiled code.

Numba passes a NumPy record as a bare pointer, with no reference counting, and an array of them
holds a whole batch. A class's annotations give both the record's layout and its type for mypy.
"""

from typing import Annotated, Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Structs = NDArray[Any]
BySeat = Annotated[list[int], 4]


def layout(fields: type) -> np.dtype[Any]:
    """The record type with a 64-bit integer, or an annotated number of them, for each field."""
    hints = get_type_hints(fields, include_extras=True)
    return np.dtype(
        (np.record, [(name, np.int64, get_args(hint)[1:]) for name, hint in hints.items()]),
        align=True,
    )
