"""Stored weights mean nothing if a feature drifts.

`version_1.json` was written by release 0.1 and is never regenerated. Rows are bytes in hex. It has
the rows of a few moves of each position, by their cards, and a checksum of them all in order.
"""

import json
import zlib
from pathlib import Path

import pytest

from pusoydos import Deal, Rules
from pusoydos.sim.batch import Stepper
from tests.support.kernel import batch_of

CASES = json.loads(Path(__file__).with_name("version_1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES)
def test_a_position_is_encoded_as_it_was_released(case):
    deal = Deal.from_hands(Rules(**case["rules"]), case["hands"], case["leader"])
    for move in filter(None, case["history"].split(", ")):
        deal = deal.play(move)
    stepper = Stepper(batch_of([deal]))
    decisions = stepper.decisions
    assert list(decisions.positions[0]) == list(bytes.fromhex(case["position"]))
    assert list(stepper.oracle()[0]) == list(bytes.fromhex(case["oracle"]))
    rows = dict(zip(decisions.cards.tolist(), decisions.moves, strict=True))
    for move, row in case["moves"].items():
        assert list(rows[deal.view(deal.turn).check(move).mask]) == list(bytes.fromhex(row)), move
    assert zlib.crc32(decisions.moves.tobytes()) == case["checksum"]
