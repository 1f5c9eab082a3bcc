"""The compiled simulator. Importing it loads Numba; each function compiles on its first use."""

from pusoydos.sim.simulate import Result, playouts, random_deals

__all__ = ["Result", "playouts", "random_deals"]
