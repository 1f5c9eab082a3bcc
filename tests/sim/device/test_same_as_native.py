"""The committed WebAssembly, run in Node, against the kernel and the bots as a server has them."""

from random import Random

import numpy as np
import pytest

from benchmarks.device_master import OnDevice
from pusoydos import bots
from pusoydos.sim.device.fingerprint import fingerprint
from pusoydos.sim.features.clues import clues_of_view, new_clues
from pusoydos.sim.kernel.chance import new_rngs
from pusoydos.sim.kernel.ruleset import ruleset
from pusoydos.sim.master.choice import new_search
from scripts.browser_kernel import MODULE, layout_of, networks, stamp
from tests.support.kernel import state_of_deal
from tests.support.node import run_in_node
from tests.support.strategies import house_deal, random_house_rules

REBUILD = "run scripts/browser_kernel.py"
ENGINE = """
const engine = await (await load("device/engine.js")).loadEngine();
const [rules, state, clues] = ["RuleSet", "State", "Clues"].map((type) => engine.make(type));
const fill = (struct, hex) => engine.bytes(struct).set(Buffer.from(hex, "hex"));
"""


def test_the_module_and_the_weights_are_made_from_todays_sources():
    assert layout_of(MODULE.read_bytes())["stamp"] == stamp(), REBUILD
    for name, packed in networks().items():
        assert MODULE.with_name(f"{name}.bin").read_bytes() == packed, REBUILD


def test_2000_deals_have_the_same_legal_moves_features_and_scores():
    rng, room = Random(15), new_search().playouts
    structs = [ruleset(random_house_rules(rng)) for _ in range(2000)]
    native = [
        fingerprint(rules, new_clues(1)[0], room, new_rngs(1, 0)[0], seed)
        for seed, rules in enumerate(structs)
    ]
    script = """
    const [room, rng] = [engine.make("Playouts"), engine.make("Rng")];
    return data.map((hex, seed) => {
      fill(rules, hex);
      engine.bytes(clues).fill(0);
      return engine.call.fingerprint(rules, clues, room, rng, seed);
    });
    """
    assert len(set(native)) == len(structs)
    assert run_in_node(ENGINE + script, [rules.tobytes().hex() for rules in structs]) == native


def positions(deals):
    """Under random rules, where mostly `medium` has played, since it reaches endgames."""
    rng, medium = Random(deals), bots.create("medium")
    for _ in range(deals):
        rules = random_house_rules(rng)
        deal = house_deal(rules, rng, rng.choice([None, 0]))
        while not deal.is_over:
            yield deal
            moves = deal.legal_moves()
            is_odd = rng.random() < 0.3
            deal = deal.play(rng.choice(moves) if is_odd else medium.choose(deal.view(deal.turn)))


def device_moves(level, deals):
    """Each from the true hands, with the seed that a bot made with seed 1 gives the kernel."""
    script = """
    const { choose } = await (await load("device/bots.js")).loadBots(engine, data.level);
    return data.positions.map((position) => {
      [rules, state, clues].forEach((struct, index) => fill(struct, position[index]));
      return choose(rules, state, clues, BigInt(data.seed));
    });
    """
    parts = [(ruleset(d.rules), state_of_deal(d), clues_of_view(d.view(d.turn))) for d in deals]
    data = {
        "level": level,
        "seed": str(Random(1).getrandbits(63)),
        "positions": [[struct.tobytes().hex() for struct in each] for each in parts],
    }
    return run_in_node(ENGINE + script, data)


@pytest.mark.parametrize(
    ("level", "count"),
    [("easy", 10), ("medium", 150), ("hard", 10), ("master", 6), ("lola", 1)]
    + [(name, 5) for name in bots.CHARACTERS[:-1]],
)
def test_a_bot_that_is_given_every_hand_moves_as_the_one_that_sees_only_a_view(level, count):
    deals = list(positions(count))
    for deal, cards in zip(deals, device_moves(level, deals), strict=True):
        bot = OnDevice(1) if level in ("master", "lola") else bots.create(level, 1)
        assert cards == bot.choose(deal.view(deal.turn)).mask, (deal.rules, deal.hands)


def test_random_makes_legal_moves_from_all_over_the_list():
    deals = list(positions(20))
    legal = [[move.mask for move in deal.legal_moves()] for deal in deals]
    chosen = zip(legal, device_moves("random", deals), strict=True)
    places = [(moves.index(cards) + 0.5) / len(moves) for moves, cards in chosen if moves[1:]]
    assert np.mean(places) == pytest.approx(0.5, abs=0.05)
    assert np.std(places) > 0.2
