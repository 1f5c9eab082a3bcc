import numpy as np

from pusoydos import Rules
from pusoydos.sim.kernel.bits import DECK
from pusoydos.sim.kernel.listing import list_shape
from pusoydos.sim.kernel.plays import SHAPES, encode
from pusoydos.sim.kernel.ruleset import ruleset


def test_a_deck_holds_the_plays_counted_by_hand():
    rules, out = Rules(), np.empty(20_000, np.int64)
    end = 0
    for shape in range(SHAPES):
        end = list_shape(ruleset(rules), shape, DECK, out, end)
    listed = out[:end].tolist()
    assert len(listed) == 19_898
    assert sorted(listed) == [encode(play) for play in rules.plays(rules.deck)]
