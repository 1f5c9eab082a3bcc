import pickle

import pytest

from pusoydos import Card, parse_cards


@pytest.mark.parametrize(
    "typed",
    [
        "3D 10S",
        "3d 10s",
        "3D TS",
        "3♦ 10♠",
        "3♢ t♤",
        "3♦\ufe0f 10♠\ufe0f",
        "♦3 ♠10",
        "♦\ufe0f3,♠\ufe0fT",
        "3D,10S",
        "3D-10S",
        " 3D ,  10S\n",
        "3D\u00a010S",
        "3D – 10S",
        "3d10s",
        ["3d", Card("10S")],
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert [str(card) for card in parse_cards(typed)] == ["3D", "10S"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1D", "'1D' is not a card"),
        ("3X", "'3X' is not a card"),
        ("3", "'3' is not a card"),
        ("3D4", "'3D4' is not a card"),
        ("3D 3♦", "3D is named twice"),
        ("\x1b[2J", r"'\\x1b\[2J' is not a card"),
        ("3D " * 400, "limited to 1000 characters"),
        (["-"], "'-' is not a card"),
        ([3], "3 is not a card"),
        (None, "None is not a card"),
    ],
)
def test_an_unreadable_card_is_named(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_cards(typed)


def test_a_card_is_an_unchangeable_value_with_no_order():
    card = Card("t♠")
    assert (card.rank, card.suit) == ("10", "S")
    assert pickle.loads(pickle.dumps(card)) == Card("10S")
    with pytest.raises(AttributeError):
        card.rank = "A"
    with pytest.raises(TypeError):
        sorted([card, Card("3D")])
