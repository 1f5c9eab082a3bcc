import os
import subprocess
import sys

import pytest
from llvmlite.binding import get_host_cpu_features

CHECK = """
import numba, numpy as np
from pusoydos.sim.master.products import TILE, sum_tile
rng = np.random.default_rng(1)
weights = rng.integers(-127, 128, (20, TILE, 2), np.int8)
inputs, pairs = rng.integers(0, 2**15, (20, 2), np.int16), np.array([0, 3, 4, 19])
sums = np.zeros(TILE, np.int32)
numba.njit(lambda w, i, p, s: sum_tile(w, i, p, s))(weights.ravel(), inputs.ravel(), pairs, sums)
assert (sums == np.einsum("pjk,pk->j", weights[pairs], inputs[pairs], dtype=int)).all()
"""


@pytest.mark.parametrize("feature", ["", "avx2", "avx512bw"])
def test_every_kind_of_processor_gets_the_exact_sums(feature):
    if feature and not get_host_cpu_features().get(feature):
        pytest.skip(f"this processor lacks {feature}")
    kind = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": feature and f"+{feature}"}
    subprocess.run([sys.executable, "-c", CHECK], env=os.environ | kind, check=True)
