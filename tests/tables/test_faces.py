import re
from importlib.resources import files

import pytest

from pusoydos import protocol
from pusoydos.bots import LEVELS
from pusoydos.tables import faces
from pusoydos.tables.commands import ChangeFace, Join, Leave, Presence, Rename
from pusoydos.tables.names import BOT_NAMES
from pusoydos.tables.settings import QUICK_BOTS
from tests.support.tabletop import Tabletop, started

PARTS = (files("pusoydos") / "web/static/js/board/face-parts.js").read_text("utf-8")


def listed(name, entry):
    return re.findall(entry, re.search(rf"const {name} = (.*?);\n", PARTS, re.DOTALL)[1])


def worn(top, guest="a"):
    return [seat and seat.get("face") for seat in top.state(guest)["seats"]]


def test_the_browser_can_draw_every_face_that_the_server_allows_and_offers_no_other():
    counts = [listed("LOOKS", '".*"'), listed("SKINS", "#"), listed("COLOURS", r"  \[")]
    assert list(map(len, counts)) == [faces.LOOKS, faces.SKINS, faces.COLOURS]
    assert set(listed("CHARACTERS", r"(\w+): \[")) == set(faces.OF_BOT.values())
    assert set(faces.OF_BOT) == set(BOT_NAMES)


def test_newcomers_get_all_sorts_of_faces_but_never_a_hijab_unasked():
    looks = listed("LOOKS", '"(.*)"')
    given = {looks[int(faces.checked(faces.of_guest(str(n), ""))[:2])] for n in range(500)}
    assert given == {look for look in looks if "hijab" not in look}


@pytest.mark.parametrize("level", LEVELS)
def test_bots_differ_in_face_even_when_a_guest_has_taken_one_of_their_names(level):
    top = Tabletop("private", bots=level)
    top.do(Rename("a", faces.bot_names(level)[0]))
    top.say("a", protocol.Start())
    assert len(set(worn(top)[1:]) & set(faces.OF_BOT.values())) == 3


def test_a_quick_tables_bots_wear_the_faces_of_their_levels():
    tables = [Tabletop("quick", stake=stake) for stake in QUICK_BOTS]
    for top in tables:
        top.say("a", protocol.Start())
    assert [worn(top)[1:] for top in tables] == [
        ["nene", "bunso", "tita"],
        ["kapitan", "nene", "tita"],
        ["lola", "kapitan", "nene"],
    ]


def test_a_face_follows_its_guest_from_the_queue_to_a_seat_and_goes_when_they_are_deleted():
    top = started()
    top.do(Presence("c", "one", True, "C", face="0100"))
    top.do(Join("c", "C", or_queue=True, face="0100"))
    top.do(ChangeFace("c", "2345"))
    top.do(Leave("b"))
    top.finish_deal()
    top.say("a", protocol.Ready())
    assert worn(top) == [faces.of_guest("a", ""), "2345"]
    top.do(Presence("c", "two", True, "C", face="0100"))  # A socket from before the change.
    assert worn(top)[1] == "2345"
    top.do(Rename("c", ""))
    assert worn(top)[1] is None


def test_a_seat_made_without_a_face_learns_it_when_its_guest_connects():
    top = started()
    assert worn(top)[1] != "1203"
    top.do(Presence("b", "two", True, "B", face="1203"))
    assert worn(top)[1] == "1203"
