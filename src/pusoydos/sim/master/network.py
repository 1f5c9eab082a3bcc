"""The networks' forward passes, in 8-bit weights. They give the same scores on any machine."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pusoydos.sim.features.clues import Clues
from pusoydos.sim.features.encoding import MOVE_FEATURES, POSITION_FEATURES, encode_decision
from pusoydos.sim.features.outlook import Outlook
from pusoydos.sim.kernel.jit import inlined, primitive
from pusoydos.sim.kernel.listing import MAX_MOVES
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State
from pusoydos.sim.kernel.structs import Bytes, Ints, Structs, layout
from pusoydos.sim.master.products import TILE, sum_tile

MAX_WIDTH = 1024
HIDDEN_UNIT = 256
"""What stands for 1 between layers, where nothing exceeds `_MOST_HIDDEN`."""
SCORE_UNIT = 1024
"""A move that scores this much more than another has e times its chance."""
_MOST_HIDDEN = 2**15 - 1
_MOST_SUM = np.float32(2**28)
_POSITION, _CONTEXT, _MOVE, _JUDGE, _SCORE, _FIRST_BLOCK = range(6)

_Sums = NDArray[np.int32]


class Shape:
    """Of one layer."""

    inputs: int
    """An even number."""
    outputs: int
    """A multiple of `TILE`."""
    first_weight: int
    first_output: int


SHAPE = layout(Shape)


class Network(NamedTuple):
    """A policy's layers are: position, context, move, judge, score, and then the position's blocks.
    The reader's simply follow one another."""

    shapes: Structs
    weights: NDArray[np.int8]
    """By layer, tile of outputs, pair of inputs, output, and input of the pair."""
    scales: NDArray[np.float32]
    biases: NDArray[np.float32]
    """An output is its sum times its scale, plus its bias."""


class Signals:
    """Room for a decision on its way through the network."""

    outlook: Outlook
    position: Annotated[Bytes, POSITION_FEATURES]
    rows: Annotated[Bytes, MAX_MOVES, MOVE_FEATURES]
    inputs: Annotated[NDArray[np.int16], MAX_WIDTH]
    pairs: Annotated[Ints, MAX_WIDTH // 2]
    outputs: Annotated[_Sums, MAX_WIDTH]
    context: Annotated[_Sums, MAX_WIDTH]


@primitive
def _layer(network: Network, index: int, signals: Signals) -> None:
    """From `signals.inputs` to `signals.outputs`."""
    shape, inputs, pairs = network.shapes[index], signals.inputs, signals.pairs
    count = 0
    # Most inputs are 0. Indices are unsigned here and below, lest each be checked for a sign.
    for pair in range(np.uint64(shape.inputs // 2)):
        pairs[np.uint64(count)] = pair
        count += inputs[pair + pair] | inputs[pair + pair + np.uint64(1)] != 0
    outputs = signals.outputs[: shape.outputs]
    for first in range(0, shape.outputs, TILE):
        weights = network.weights[shape.first_weight + first * shape.inputs :]
        sum_tile(weights, inputs, pairs[:count], outputs[first:])
    scales, biases = network.scales[shape.first_output :], network.biases[shape.first_output :]
    for output in range(len(outputs)):
        value = np.float32(outputs[output]) * scales[output] + biases[output]
        outputs[output] = np.int32(min(max(value, -_MOST_SUM), _MOST_SUM))


@inlined
def _take(signals: Signals, features: Bytes) -> None:
    for index in range(len(features)):
        signals.inputs[index] = features[index]


@inlined
def _rectified(value: int) -> int:
    return min(max(np.int32(value), np.int32(0)), np.int32(_MOST_HIDDEN))  # type: ignore[return-value]


@inlined
def _pass_on(network: Network, index: int, signals: Signals) -> None:
    for output in range(network.shapes[index].outputs):
        signals.inputs[output] = _rectified(signals.outputs[output])


@primitive
def score_rows(
    network: Network, position: Bytes, rows: Bytes, scores: Ints, signals: Signals
) -> None:
    """Score each move's row of features against the position's."""
    inputs, outputs, context = signals.inputs, signals.outputs, signals.context
    _take(signals, position)
    _layer(network, _POSITION, signals)
    _pass_on(network, _POSITION, signals)
    for block in range(_FIRST_BLOCK, len(network.shapes)):
        _layer(network, block, signals)
        for index in range(network.shapes[block].outputs):
            inputs[index] = _rectified(inputs[index] + _rectified(outputs[index]))
    _layer(network, _CONTEXT, signals)
    width = network.shapes[_CONTEXT].outputs
    for index in range(width):
        context[index] = outputs[index]
    for move in range(len(rows)):
        _take(signals, rows[move])
        _layer(network, _MOVE, signals)
        for index in range(width):
            inputs[index] = _rectified(outputs[index] + context[index])
        _layer(network, _JUDGE, signals)
        _pass_on(network, _JUDGE, signals)
        _layer(network, _SCORE, signals)
        scores[move] = outputs[0]


@primitive
def _describe(
    rules: RuleSet, state: State, clues: Clues, network: Network, moves: Ints, signals: Signals
) -> None:
    """In the version of the features that this network reads."""
    position = signals.position[: network.shapes[_POSITION].inputs]
    rows = signals.rows[: len(moves)]
    for column in range(len(position)):
        position[column] = 0
    for row in range(len(rows)):
        for column in range(MOVE_FEATURES):
            rows[row, column] = 0
    encode_decision(rules, state, clues, moves, position, rows, signals.outlook)


@primitive
def score_moves(
    rules: RuleSet,
    state: State,
    clues: Clues,
    network: Network,
    moves: Ints,
    scores: Ints,
    signals: Signals,
) -> None:
    """Score these moves of the seat on turn. Of other hands, only sizes are read."""
    _describe(rules, state, clues, network, moves, signals)
    score_rows(network, signals.position[:], signals.rows[: len(moves)], scores, signals)


@primitive
def read_tells(reader: Network, tells: Bytes, signals: Signals) -> None:
    """Put a seat's tells through the reader, and leave its answer in `signals.outputs`."""
    _take(signals, tells)
    for index in range(len(reader.shapes)):
        _layer(reader, index, signals)
        _pass_on(reader, index, signals)
