import pytest

from pusoydos.protocol import Refused
from pusoydos.tables.names import CODE_LETTERS, clean_name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Tita \t Cora\r\n", "Tita Cora"),
        ("Nin\u0303o", "Niño"),
        ("<b>'Ben\"</b>", "<b>'Ben\"</b>"),
        ("\x1b[31mBen\x00", "[31mBen"),
        ("\u202eneB", "neB"),
        ("a\u2028b", "a b"),
        ("👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
    ],
)
def test_a_name_becomes_one_line_of_visible_text(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", " ", "\u200d", "\u3164", "\u0301", "x" * 21])
def test_an_invisible_or_long_name_is_refused(typed):
    with pytest.raises(Refused, match="name"):
        clean_name(typed)


def test_codes_have_no_look_alikes():
    assert not set(CODE_LETTERS) & set("01OIL")
