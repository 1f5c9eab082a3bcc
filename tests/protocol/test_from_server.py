import json
import re
import runpy
from pathlib import Path
from typing import get_args

from pusoydos.protocol import Refused, error_message
from pusoydos.protocol.from_server import MessageReader, encode
from pusoydos.protocol.refusals import STATUSES, Code
from pusoydos.protocol.values import PhaseName
from pusoydos.rules.legality import Refusal
from pusoydos.tables.table import Phase
from tests.support.tabletop import started

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "protocol.md").read_text("utf-8")


def documented_fields():
    table = MANUAL.partition("| Field | Meaning |")[2].partition("\n\n")[0]
    return set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|([^|]*)", table, re.MULTILINE))))


def opening_state():
    top = started()
    return top.state(top.on_turn)


def test_the_browsers_types_are_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "browser_types.py"))
    written = script["TARGET"].read_text("utf-8")
    assert written == script["browser_types"](), "run: python scripts/browser_types.py"


def test_a_state_has_just_the_documented_fields():
    only_at_times = {"visitors", "offline", "position", "freed", "unseated"}
    only_at_times |= {"must_play", "exchange", "debts", "winner", "tiebreak"}
    assert set(opening_state()) | only_at_times == {"type"} | documented_fields()


def test_a_state_reads_back_whole():
    top = started()
    while top.table.phase == "playing":
        top.move()
        assert encode(MessageReader().read(top.sent(0))) == top.sent(0)


def test_a_later_servers_fields_words_and_messages_are_no_error():
    later = opening_state() | {"phase": "paused", "weather": [1]}
    later["table"] |= {"kind": "weekly", "colour": "red"}
    later["seats"][0]["hat"] = True
    state = MessageReader().read(json.dumps(later))
    assert (state.phase, state.table.kind, state.seats[0].name) == ("paused", "weekly", "A")
    assert MessageReader().read('{"type": "fanfare", "step": "loud"}') is None


def test_a_state_from_the_first_release_is_read():
    state = MessageReader().read(
        (Path(__file__).parent / "fixtures" / "state-0.1.json").read_bytes()
    )
    assert (state.step, state.own.name) == (3, "B")


def test_an_error_carries_only_the_details_that_it_was_given():
    sent = json.loads(error_message(Refused("seated_elsewhere", "no", name="Ana")))
    assert sent == {"type": "error", "code": "seated_elsewhere", "message": "no", "name": "Ana"}


def test_every_refusal_has_a_status_and_is_documented():
    codes = {*Refusal, *(code for group in get_args(Code) for code in get_args(group))}
    assert codes == set(STATUSES)
    assert [code for code in codes if f"`{code}`" not in MANUAL] == []
    for status, row in re.findall(r"^\| ([45]\d\d) \| ([^:|]*)", MANUAL, re.MULTILINE):
        assert {STATUSES[code] for code in re.findall(r"`(\w+)`", row)} == {int(status)}


def test_the_browser_is_told_of_every_phase_that_is_sent():
    assert set(get_args(PhaseName)[1].examples) == set(Phase) - {Phase.CLOSED}
