"""The ladder's characters, as one entry that takes the manner."""

from pusoydos.sim.characters.choice import Manner, move_in_character
from pusoydos.sim.characters.manners import MANNERS
from pusoydos.sim.device.bots import Mind
from pusoydos.sim.device.entries import entry, publish
from pusoydos.sim.device.packed import network_in
from pusoydos.sim.features.clues import Clues
from pusoydos.sim.kernel.ruleset import RuleSet
from pusoydos.sim.kernel.state import State

publish(MANNERS=MANNERS)


@entry
def character(rules: RuleSet, state: State, clues: Clues, mind: Mind, manner: Manner) -> int:
    policy = network_in(mind.policy)
    return move_in_character(rules, state, clues, policy, mind.search, manner, mind.seed)
