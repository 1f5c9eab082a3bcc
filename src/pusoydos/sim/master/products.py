"""The network's inner loop, as vector instructions.

It multiplies whole numbers, so every processor gets the same sums however it groups them.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

TILE = 64
"""The outputs that are summed at once: as many as stay in a processor's registers."""
_I8, _I16, _I32 = ir.IntType(8), ir.IntType(16), ir.IntType(32)
_INSTRUCTIONS = {
    "+avx512bw": (16, "llvm.x86.avx512.pmaddw.d.512"),
    "+avx2": (8, "llvm.x86.avx2.pmadd.wd"),
    "": (4, None),
}
"""By the processor's feature: how many sums a vector holds, and what does `_pair_products`."""


def _picked(builder: Any, vector: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(lanes))(list(lanes)))


def _pair_products(builder: Any, instruction: str | None, left: Any, right: Any) -> Any:
    """`left[0] * right[0] + left[1] * right[1]`, and so on for each pair."""
    count = left.type.count
    if instruction:
        kind = ir.FunctionType(ir.VectorType(_I32, count // 2), [left.type] * 2)
        return builder.call(builder.module.declare_intrinsic(instruction, (), kind), [left, right])
    wide = ir.VectorType(_I32, count)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    return builder.add(*(_picked(builder, products, range(first, count, 2)) for first in (0, 1)))


def _emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
    weights, inputs, pairs, sums = (
        context.make_array(kind)(context, builder, array)
        for kind, array in zip(signature.args, args, strict=True)
    )
    *_, features = context.codegen().magic_tuple()
    lanes, instruction = next(way for needs, way in _INSTRUCTIONS.items() if needs in features)
    vector, factors = ir.VectorType(_I32, lanes), ir.VectorType(_I16, 2 * lanes)

    def element(pointer: Any, kind: Any, index: Any) -> Any:
        return builder.gep(builder.bitcast(pointer, kind.as_pointer()), [index])

    variable: Any = cgutils.alloca_once_value
    totals = [variable(builder, vector(None)) for _ in range(TILE // lanes)]
    with cgutils.for_range(builder, pairs.nitems) as loop:
        pair = builder.load(builder.gep(pairs.data, [loop.index]))
        both = builder.load(element(inputs.data, _I32, pair), align=2)
        first = builder.insert_element(vector(None), both, _I32(0))
        repeated = builder.bitcast(_picked(builder, first, [0] * lanes), factors)
        row = element(weights.data, ir.ArrayType(_I8, 2 * TILE), pair)
        for part, total in enumerate(totals):
            own = builder.load(element(row, ir.VectorType(_I8, 2 * lanes), _I32(part)), align=1)
            products = _pair_products(builder, instruction, builder.sext(own, factors), repeated)
            builder.store(builder.add(builder.load(total), products), total)
    for part, total in enumerate(totals):
        builder.store(builder.load(total), element(sums.data, vector, _I32(part)), align=4)


def _typed(_context: Any, weights: Any, inputs: Any, pairs: Any, sums: Any) -> Any:
    return types.void(weights, inputs, pairs, sums), _emit


sum_tile = cast(Callable[[Any, Any, Any, Any], None], intrinsic(_typed))
"""`sum_tile(weights, inputs, pairs, sums)` writes `TILE` sums, over the listed pairs of inputs:

    sums[j] = the total of weights[p, j, k] * inputs[2 * p + k], for p in pairs and k in (0, 1)

The weights have 8 bits and are flat, the inputs have 16 and the sums 32.
"""
