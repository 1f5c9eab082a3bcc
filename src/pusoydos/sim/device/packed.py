"""A network as one struct, which a browser fills from a file."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from pusoydos.sim.kernel.jit import inlined
from pusoydos.sim.kernel.structs import layout
from pusoydos.sim.master.network import Network, Shape

_MOST_LAYERS, _MOST_OUTPUTS, _MOST_WEIGHTS = 12, 2048, 400_000


class Packed:
    layers: int
    shapes: Annotated[list[Shape], _MOST_LAYERS]
    scales: Annotated[NDArray[np.float32], _MOST_OUTPUTS]
    biases: Annotated[NDArray[np.float32], _MOST_OUTPUTS]
    weights: Annotated[NDArray[np.int8], _MOST_WEIGHTS]


def as_bytes(network: Network) -> bytes:
    """The struct for this network, without the zeros at its end."""
    packed = np.zeros(1, layout(Packed))
    packed["layers"] = len(network.shapes)
    for name, values in network._asdict().items():
        packed[name][0, : len(values)] = values
    return packed.tobytes().rstrip(b"\0")


@inlined
def network_in(packed: Packed) -> Network:
    shapes = packed.shapes[: packed.layers]
    return Network(shapes, packed.weights[:], packed.scales[:], packed.biases[:])  # type: ignore[arg-type]
