import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings

from pusoydos import Deal, Rules, arena, bots
from tests.support.strategies import deals_in_progress, house_deal, house_rule_sets, randoms

PLAIN_LEVELS = ("random", "easy", "medium")
DUEL = Rules(players=2)
CROWD = "3C 3H 4H 6H 7H 9C 9H JC QC QH"


def choice(level, hand, rival=CROWD, against=None, **options):
    """The bot's move on a free lead, or in answer to a play from the rival."""
    rules = DUEL.replace(**options)
    if against is None:
        deal = Deal.from_hands(rules, [hand, rival], leader=0)
    else:
        deal = Deal.from_hands(rules, [hand, f"{rival} {against}"], leader=1).play(against)
    return str(bots.create(level).choose(deal.view(0)))


@pytest.mark.parametrize("level", PLAIN_LEVELS)
@settings(max_examples=60)
@given(rules=house_rule_sets(), rng=randoms())
def test_a_bot_plays_whole_deals_legally_under_any_rules(level, rules, rng):
    bot, deal = bots.create(level, seed=1), house_deal(rules, rng)
    while not deal.is_over:
        move = bot.choose(deal.view(deal.turn))
        assert move in deal.legal_moves()
        deal = deal.play(move)


@pytest.mark.parametrize("level", PLAIN_LEVELS)
@settings(max_examples=30)
@given(deal=deals_in_progress())
def test_a_seed_and_a_view_decide_the_move(level, deal):
    view = deal.view(deal.turn)
    assert bots.create(level, seed=5).choose(view) == bots.create(level, seed=5).choose(view)


@pytest.mark.parametrize("level", PLAIN_LEVELS)
def test_a_bot_asked_out_of_turn_says_so(level):
    with pytest.raises(ValueError, match="seat 0 is on turn"):
        bots.create(level).choose(Deal.shuffled(DUEL, 1, leader=0).view(1))


def test_an_unknown_level_is_told_the_known_ones():
    with pytest.raises(ValueError, match="random, easy, medium, hard, master"):
        bots.create("turn")


def test_the_plain_levels_load_no_numerical_library():
    code = (
        "import sys; from pusoydos import arena, bots, record;"
        "from pusoydos import Deal, Rules; view = Deal.shuffled(Rules(), 1, leader=0).view(0);"
        f"[bots.create(level).choose(view) for level in {PLAIN_LEVELS}];"
        "sys.exit('numpy' in sys.modules or 'numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_random_picks_evenly_among_plays_and_the_pass():
    view = Deal.from_hands(DUEL, ["3D 4D", "5D 6D"]).play("3D").view(1)
    bot = bots.create("random", seed=1)
    counts = Counter(str(bot.choose(view)) for _ in range(3000))
    assert counts.keys() == {"5D", "6D", "pass"}
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize(
    ("hand", "against", "expected"),
    [
        ("3D 2D 2S", None, "2D 2S"),
        ("5D 5C 5S 4D 4C", None, "4D 4C 5D 5C 5S"),
        ("4D 4S 5C 5S 6D 7S 8D 8S", None, "4D 5C 6D 7S 8D"),
        ("KD KC KS 2S", "8D 8S", "KD KC"),
        ("4D 2D 2S", "AS", "2D"),
        ("4D 5D", "AS", "pass"),
    ],
)
def test_easy_plays_the_most_cards_then_the_weakest_then_the_lowest(hand, against, expected):
    assert choice("easy", hand, against=against) == expected


def test_medium_splits_its_hand_into_few_plays():
    # The weaker straight, 3 to 7, would strand a three and an eight.
    assert choice("medium", "3D 3S 4C 5S 6D 7S 8C") == "4C 5S 6D 7S 8C"


def test_medium_keeps_its_combinations():
    assert choice("medium", "6D 6S 8C 8S KD", against="5D") == "KD"
    assert choice("medium", "4C 5S 6D 7S 8C 10D 10S", against="4D") == "pass"


def test_medium_keeps_a_two_until_the_end_is_near():
    assert choice("medium", "4C 6D 8C 10D JS 2S", against="AD") == "pass"
    assert choice("medium", "4C 2S", against="AD") == "2S"


def test_medium_blocks_a_rival_who_is_nearly_out():
    assert choice("medium", "6D 8C 10D AD AS", rival="KC", against="5D") == "AS"
    assert choice("medium", "6D 6S 8C 8S", rival="KC KD", against="5D") == "6D"
    assert choice("medium", "4C 8C 8S", rival="KC") == "8C 8S"
    assert choice("medium", "4C 8C AS", rival="KC") == "AS"


def test_medium_keeps_a_bomb_for_a_two():
    hand = "3D 4C 6D 8D 8C 8H 8S 10D JS KD"
    assert len(choice("medium", hand).split()) == 5
    assert "8" not in choice("medium", hand, bombs="any")
    assert choice("medium", hand, against="AS", bombs="any") == "pass"
    assert choice("medium", hand, against="2S", bombs="any") == "3D 8D 8C 8H 8S"


def test_medium_sheds_a_two_that_would_cost_double():
    position = {"hand": "4C 6D 8C 10D JS 2H", "rival": "3C 3H 4H 6H 7H", "scoring": "cards"}
    assert choice("medium", **position, against="5D") == "6D"
    assert choice("medium", **position, against="5D", twos_left=True) == "2H"


def test_medium_leads_two_pairs_as_one_play():
    assert choice("medium", "4D 4C 8D 8C 10S KD", fours=True) == "4D 4C 8D 8C"


@pytest.mark.parametrize(
    ("hand", "gift"),
    [
        ("4D 4C 5H 6D 7S 8C KD", "4D"),  # The straight has a four to spare.
        ("4D 4C 6S 9S KD", "6S"),
        ("3D 5C 9S KD", "5C"),  # The 3D would take the opening with it.
    ],
)
def test_medium_gives_back_a_low_card_that_it_does_not_need(hand, gift):
    deal = Deal.from_hands(DUEL.replace(exchange=True), [hand, f"{CROWD} 2S"], tribute=(1, 0))
    assert str(bots.create("medium").choose(deal.view(0))) == gift


def test_medium_copes_with_thirteen_cards_of_one_suit():
    hand = [card for card in DUEL.deck if card.suit == "S"]
    assert len(choice("medium", hand).split()) == 5


def test_medium_takes_about_half_a_stake_a_deal_from_easy():
    medium, _ = arena.run(["medium", "easy"], boards=800).standings
    assert medium.stakes.low > 0.45
