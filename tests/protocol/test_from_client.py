import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pusoydos.protocol import MakeMove, Ping, Refused, error_message, read_message
from tests.support.tabletop import Tabletop

TYPES = ["move", "start", "ready", "back", "configure", "free_seat", "take_back"]
FIELDS = ["step", "cards", "seat", "preset", "options", "stake", "turn_seconds", "bots"]
OPTIONS = ["players", "suits", "scoring", "play_on", "wins_needed", "self", "name"]
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(OPTIONS), inner),
    max_leaves=4,
)


def test_unknown_fields_are_ignored():
    assert read_message(b'{"type":"move","step":3,"new":[1]}') == MakeMove(3, [])
    assert read_message(b'{"type":"ping","note":"[[[[[[[[[[[\\"{{"}') == Ping()


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"type":"shout"}',
        b'{"type":"move"}',
        b'{"type":"move","step":true}',
        b'{"type":"move","step":1,"cards":"3D"}',
        b'{"type":"move","step":1,"cards":["\xff"]}',
        b'{"type":"move","step":1,"cards":["\\ud800"]}',
        b'{"type":"ping","x":[[[[[[[[1]]]]]]]]}',
        b"[" * 4096,
    ],
)
def test_a_malformed_message_is_refused(data):
    with pytest.raises(Refused) as caught:
        read_message(data)
    assert json.loads(error_message(caught.value))["code"] == "bad_message"


@settings(max_examples=400)
@given(
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=2),
    st.sampled_from(["private", "practice"]),
    st.binary(max_size=2),
    st.integers(0, 150),
)
def test_any_message_is_carried_out_or_refused(kind, fields, table, noise, at):
    data = json.dumps({"type": kind, "step": 0, **fields}).encode()
    top = Tabletop(table)
    for sent in (data, data[:at] + noise + data[at + 1 :]):
        with suppress(Refused):
            top.say("a", read_message(sent))
    assert top.state("a")["seat"] == 0
