"""Stored weights mean nothing if a feature drifts.

Each version's file was written with it, and is never regenerated. Rows are bytes in hex. It has
the rows of a few moves of each position, by their cards, and a checksum of them all in order.
"""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from pusoydos import Deal, Rules
from pusoydos.sim.batch import Stepper
from pusoydos.sim.features.encoding import WIDTHS
from tests.support.kernel import batch_of


def cases(version):
    text = Path(__file__).with_name(f"version_{version}.json").read_text(encoding="utf-8")
    return [(version, case) for case in json.loads(text)]


def deal_of(case):
    rules, tribute = Rules(**case["rules"]), case.get("tribute")
    deal = Deal.from_hands(rules, case["hands"], case["leader"], tribute=tribute)
    for move in filter(None, case["history"].split(", ")):
        deal = deal.play(move)
    return deal


def test_version_2_begins_with_version_1():
    deals = [deal_of(case) for version in WIDTHS for _, case in cases(version)]
    first, second = (Stepper(batch_of(deals), version) for version in (1, 2))
    assert np.array_equal(first.decisions.positions, second.decisions.positions[:, :288])
    assert np.array_equal(first.decisions.moves, second.decisions.moves[:, :64])
    assert np.array_equal(first.oracle(), second.oracle()[:, :256])


@pytest.mark.parametrize(
    ("version", "case"), [case for version in WIDTHS for case in cases(version)]
)
def test_a_position_is_encoded_as_it_was_when_its_version_was_made(version, case):
    deal = deal_of(case)
    stepper = Stepper(batch_of([deal]), version)
    decisions = stepper.decisions
    assert list(decisions.positions[0]) == list(bytes.fromhex(case["position"]))
    assert list(stepper.oracle()[0]) == list(bytes.fromhex(case["oracle"]))
    rows = dict(zip(decisions.cards.tolist(), decisions.moves, strict=True))
    for move, row in case["moves"].items():
        assert list(rows[deal.view(deal.turn).check(move).mask]) == list(bytes.fromhex(row)), move
    assert zlib.crc32(decisions.moves.tobytes()) == case["checksum"]
