"""The policy's weights, and their file: NumPy's `.npz` of plain arrays, which runs no code."""

from __future__ import annotations

import os
import zipfile
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pusoydos.sim.features.encoding import FEATURE_VERSION, WIDTHS, Widths
from pusoydos.sim.master.network import MAX_WIDTH

SHIPPED = Path(__file__).with_name("weights.npz")
READER = SHIPPED.with_name("reader.npz")
MAX_BYTES = 32 * 2**20
"""The most that a file's arrays may hold, unpacked."""


class Layer(NamedTuple):
    weight: NDArray[np.float32]
    """Inputs by outputs."""
    bias: NDArray[np.float32]


class Weights(NamedTuple):
    position: Layer
    blocks: tuple[Layer, ...]
    context: Layer
    move: Layer
    judge: Layer
    score: Layer

    @property
    def features(self) -> int:
        """The version of the features that they read."""
        inputs = len(self.position.weight)
        return next(version for version, widths in WIDTHS.items() if widths.position == inputs)

    def widened(self) -> Weights:
        """The same policy for the latest features, of which it ignores those that are new to it."""

        def padded(layer: Layer, inputs: int) -> Layer:
            return Layer(
                np.pad(layer.weight, ((0, inputs - len(layer.weight)), (0, 0))), layer.bias
            )

        widths = WIDTHS[FEATURE_VERSION]
        return self._replace(
            position=padded(self.position, widths.position), move=padded(self.move, widths.move)
        )

    def named(self) -> dict[str, Layer]:
        layers = self._asdict()
        return {f"block{index}": block for index, block in enumerate(layers.pop("blocks"))} | layers


def save(weights: Weights, path: Path) -> None:
    """Write the file whole or not at all, since a bot may be reading the last one."""
    arrays = {
        f"{name}.{part}": array
        for name, layer in weights.named().items()
        for part, array in layer._asdict().items()
    }
    partial = path.with_name(path.name + ".partial")
    with partial.open("wb") as file:
        np.savez(file, allow_pickle=False, feature_version=weights.features, **arrays)
    partial.replace(path)


def load(path: str | os.PathLike[str]) -> Weights:
    """Read a file of weights. Anything wrong with it raises `ValueError`."""
    try:
        arrays = _read_arrays(path)
        version = int(arrays["feature_version"].item())
        weights = _assemble(arrays, WIDTHS[version]) if version in WIDTHS else None
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror or error}") from error
    except (KeyError, ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"{path} does not hold weights from `pusoydos train`") from error
    if weights is None:
        raise ValueError(
            f"{path} was trained on version {version} of the features, "
            f"and this release reads 1 to {FEATURE_VERSION}"
        )
    return weights


@cache
def shipped() -> Weights:
    return load(SHIPPED)


def save_reader(layers: Sequence[Layer], path: Path) -> None:
    np.savez(path, *(array.astype(np.float16) for layer in layers for array in layer))


def reader() -> list[Layer]:
    """The layers of the network that reads the hidden hands, which serves any policy."""
    arrays = list(_read_arrays(READER).values())
    return [Layer(*pair) for pair in zip(arrays[::2], arrays[1::2], strict=True)]


def _read_arrays(path: str | os.PathLike[str]) -> dict[str, NDArray[np.float32]]:
    with open(path, "rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
        assert archive.zip is not None
        if sum(entry.file_size for entry in archive.zip.infolist()) > MAX_BYTES:
            raise ValueError("the arrays are too large")
        return {name: np.asarray(archive[name], np.float32, order="C") for name in archive}


def _assemble(arrays: dict[str, NDArray[np.float32]], widths: Widths) -> Weights:
    def layer(name: str, inputs: int, outputs: int | None = None) -> Layer:
        weight, bias = arrays[f"{name}.weight"], arrays[f"{name}.bias"]
        outputs = outputs or bias.size
        if weight.shape != (inputs, outputs) or bias.shape != (outputs,) or outputs > MAX_WIDTH:
            raise ValueError(f"{name} has the wrong shape")
        if not (np.isfinite(weight).all() and np.isfinite(bias).all()):
            raise ValueError(f"{name} is not finite")
        return Layer(weight, bias)

    position = layer("position", widths.position)
    move = layer("move", widths.move)
    judge = layer("judge", move.bias.size)
    width = position.bias.size
    depth = sum(name.startswith("block") and name.endswith(".bias") for name in arrays)
    return Weights(
        position=position,
        blocks=tuple(layer(f"block{index}", width, width) for index in range(depth)),
        context=layer("context", width, move.bias.size),
        move=move,
        judge=judge,
        score=layer("score", judge.bias.size, 1),
    )
