"""The compiled simulator. Importing it loads Numba; each function compiles on its first use."""

from pusoydos.sim.batch import Batch, Decisions
from pusoydos.sim.simulate import Result, playouts, random_deals

__all__ = ["Batch", "Decisions", "Result", "playouts", "random_deals"]
