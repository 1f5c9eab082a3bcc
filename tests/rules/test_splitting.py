from pusoydos import Rules
from pusoydos.rules.splitting import Splitter

RULES = Rules()


def fewest(hand, allowed=lambda play: True):
    split = Splitter(filter(allowed, RULES.plays(hand))).fewest(
        RULES.ranking.mask(RULES.sort(hand))
    )
    return split and {str(play) for play in split}


def test_a_hand_splits_into_the_fewest_plays():
    assert fewest("3D 3S 4C 5S 6D 7S 8C") == {"3D 3S", "4C 5S 6D 7S 8C"}


def test_of_equal_splits_the_one_with_the_highest_single_is_taken():
    assert fewest("3D 4C 5S 6D 7S 8C") == {"3D 4C 5S 6D 7S", "8C"}


def test_cards_that_the_given_plays_cannot_cover_have_no_split():
    assert fewest("3D 3S 9H", lambda play: len(play.cards) == 2) is None
