"""The strongest level: a network trained by self-play, with playouts to settle close calls."""

from pusoydos.bots.master.bot import MasterBot

__all__ = ["MasterBot"]
