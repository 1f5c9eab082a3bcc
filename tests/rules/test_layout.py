import pytest

from pusoydos import Rules
from pusoydos.rules.cards import spell
from pusoydos.rules.layout import laid_out, play_name


@pytest.mark.parametrize(
    ("straights", "cards", "name"),
    [
        ("ace_low", "AD 2S 3D 4H 5C", "straight"),
        ("ace_low", "2S 3D 4H 5C 6D", "straight"),
        ("23456_high", "3D 4H 5C 6D 2S", "straight"),
        ("ace_low", "3H 5H 9H AH 2H", "flush"),
        ("ace_low", "KD KH KS 3D 3S", "full_house"),
        ("ace_low", "7D 7C 7H 7S 3C", "four_of_a_kind"),
        ("ace_low", "AH 2H 3H 4H 5H", "straight_flush"),
        ("no_twos", "10H JH QH KH AH", "royal_flush"),
        ("23456_high", "10H JH QH KH AH", "straight_flush"),
    ],
)
def test_a_play_is_laid_out_and_named(straights, cards, name):
    rules = Rules(straights=straights)
    play = rules.classify(cards)
    assert (spell(laid_out(play)), play_name(rules.ranking, play)) == (cards, name)
