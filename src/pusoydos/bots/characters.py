"""The ladder's characters, each of which hands its views to the kernel with its own manner."""

from collections.abc import Mapping
from random import Random

import numpy as np

from pusoydos.bots.master.bot import MasterBot
from pusoydos.bots.master.judgement import ROOM, known
from pusoydos.bots.master.packing import shipped_network
from pusoydos.bots.turn import choices
from pusoydos.rules.moves import PASS, Move
from pusoydos.rules.view import View
from pusoydos.sim.characters.choice import Manner, move_in_character
from pusoydos.sim.characters.manners import MANNERS
from pusoydos.sim.kernel.structs import layout


class CharacterBot:
    def __init__(self, manner: Mapping[str, int], seed: int | None = None) -> None:
        self._seed = Random(seed).getrandbits(63)
        self._network = shipped_network()
        self._manner = np.zeros(1, layout(Manner))[0]
        for trait, value in manner.items():
            self._manner[trait] = value

    def choose(self, view: View) -> Move:
        moves = choices(view)
        if len(moves) == 1:
            return moves[0]
        means = self._network, ROOM.search
        cards = move_in_character(*known(view), *means, self._manner, self._seed)
        return view.rules.ranking.play(cards) or PASS


def character(name: str, seed: int | None = None) -> CharacterBot | MasterBot:
    return MasterBot(seed) if name == "lola" else CharacterBot(MANNERS[name], seed)
