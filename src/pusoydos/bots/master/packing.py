"""Weights rounded to 8 bits and laid out as the kernel reads them."""

from functools import cache

import numpy as np

from pusoydos.bots.master.weights import Layer, Weights, reader, shipped
from pusoydos.sim.master.network import HIDDEN_UNIT, SCORE_UNIT, SHAPE, Network
from pusoydos.sim.master.products import TILE

_EIGHT_BITS = 127


def pack(weights: Weights) -> Network:
    return _packed(
        _EIGHT_BITS,
        (weights.position, 1, HIDDEN_UNIT),
        (weights.context, HIDDEN_UNIT, HIDDEN_UNIT),
        (weights.move, 1, HIDDEN_UNIT),
        (weights.judge, HIDDEN_UNIT, HIDDEN_UNIT),
        (weights.score, HIDDEN_UNIT, SCORE_UNIT),
        *((block, HIDDEN_UNIT, HIDDEN_UNIT) for block in weights.blocks),
    )


@cache
def shipped_network() -> Network:
    return pack(shipped())


@cache
def shipped_reader(most: int = _EIGHT_BITS) -> Network:
    """With a lower `most`, the largest size of a weight, it is coarser and compresses better."""
    first, *hidden, last = reader()
    between = ((layer, HIDDEN_UNIT, HIDDEN_UNIT) for layer in hidden)
    return _packed(most, (first, 1, HIDDEN_UNIT), *between, (last, HIDDEN_UNIT, SCORE_UNIT))


def _packed(most: int, *layers: tuple[Layer, int, int]) -> Network:
    """Each layer comes with what stands for 1 in its inputs, and in its outputs."""
    tiles, scales, biases = zip(*(_rounded(most, *layer) for layer in layers), strict=True)
    shapes = np.zeros(len(layers), SHAPE)
    shapes["inputs"] = [2 * tiled.shape[1] for tiled in tiles]
    shapes["outputs"] = [len(bias) for bias in biases]
    shapes["first_weight"][1:] = (shapes["inputs"] * shapes["outputs"]).cumsum()[:-1]
    shapes["first_output"][1:] = shapes["outputs"].cumsum()[:-1]
    return Network(
        shapes,
        np.concatenate([tiled.ravel() for tiled in tiles]).astype(np.int8),
        np.concatenate(scales).astype(np.float32),
        np.concatenate(biases).astype(np.float32),
    )


def _rounded(most: int, layer: Layer, input_unit: int, output_unit: int) -> tuple[np.ndarray, ...]:
    """The layer's weights in tiles, its scales and its biases."""
    inputs, outputs = layer.weight.shape
    weight = np.pad(layer.weight.astype(np.float64), ((0, inputs % 2), (0, -outputs % TILE)))
    steps = np.abs(weight).max(axis=0) / most
    rounded = np.rint(weight / np.where(steps, steps, 1))
    tiled = rounded.reshape(len(weight) // 2, 2, -1, TILE).transpose(2, 0, 3, 1)
    # The kernel drops an output's fraction, which with a half added rounds it.
    bias = np.pad(layer.bias.astype(np.float64) * output_unit + 0.5, (0, -outputs % TILE))
    return tiled, steps * output_unit / input_unit, bias
