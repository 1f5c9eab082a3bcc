"""A view as the network is shown it."""

from pusoydos.bots.master.judgement import _copies
from pusoydos.sim.batch import Stepper


def decision_of(view):
    return Stepper(_copies(view, 1)).decisions
