import numpy as np

from pusoydos.training.lineups import TUNING_SHARES, line_up


def test_a_third_of_the_deals_have_house_rules_and_none_of_those_is_rare():
    rng = np.random.default_rng(1)
    lots = [line_up(None, 1000, TUNING_SHARES, rng) for _ in range(20)]
    rules = np.concatenate([deals.rules for deals in lots])
    uses = [
        rules["hand_size"] == 17,
        rules["triples"] == 0,
        *(rules["bombs"] == level for level in (1, 2)),
        *(rules[name] == 1 for name in ("deals_spare", "twos_finish", "twos_left")),
        *(rules[name] == 1 for name in ("exchange", "fours", "last_card")),
    ]
    assert np.any(uses, axis=0).mean() > 1 / 3
    assert np.mean(uses, axis=1).min() > 0.04
    assert np.mean([deals.states["giving"] for deals in lots]) > 0.08
