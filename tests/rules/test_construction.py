from random import Random

import pytest
from hypothesis import given

from pusoydos import Deal, Rules, View, bots, record
from tests.support.strategies import deals_in_progress

SPARE = Rules(players=3, hand_size=17, spare_card="lowest")
HAND, COUNTS = "5D 5S 9H JC KD KS 2H", [7, 3, 9, 2]
THIRTEEN = "3D 4D 5C 6H 7S 8D 9C 10H JS QD KC AH 2S"


def texts(moves):
    return list(map(str, moves))


def test_cards_neither_held_nor_named_are_unseen():
    view = View.from_position(Rules(), HAND, COUNTS, to_beat="8C 8H", to_beat_by=3, played="3D 3C")
    assert (view.seat, view.turn, view.counts, view.to_beat_by) == (0, 0, (7, 3, 9, 2), 3)
    assert texts(view.legal_moves()) == ["KD KS", "pass"]
    assert texts(view.played) == ["3D", "3C", "8C", "8H"]
    assert len(view.unseen) == 52 - 7 - 4
    assert view == View.from_position(Rules(), HAND, COUNTS, "8♣ 8♥", played="3d 3c 8c 8h")


@given(deals_in_progress())
def test_any_real_decision_can_be_described_and_plays_on_alike(deal):
    if deal.is_over or deal.is_exchanging or max(deal.at(0).counts) > deal.rules.hand_size:
        return
    real, players = deal.view(deal.turn), deal.rules.players

    def turned(seat):
        return None if seat is None else (seat - deal.turn) % players

    counts = real.counts[deal.turn :] + real.counts[: deal.turn]
    opens = bool(real.must_include)
    if opens and (deal.removed or min(counts) < deal.rules.hand_size):
        return
    facts = real.to_beat, turned(real.to_beat_by), map(turned, real.passed), real.played
    view = View.from_position(deal.rules, real.hand, counts, *facts, opens=opens)
    assert (view.legal_moves(), view.unseen) == (real.legal_moves(), real.unseen)
    assert set(view.passed) == set(map(turned, real.passed))
    for move in view.legal_moves()[-3:]:
        assert view.after(move).turn == turned(deal.play(move).turn)


@pytest.mark.parametrize("passed", [(), (1,)])
@pytest.mark.parametrize("options", [{}, {"play_on": True, "last_card": True}])
def test_a_described_position_is_dealt_played_out_and_replayed(options, passed):
    counts = [7, 3, 0 if options else 9, 2]
    view = View.from_position(Rules(**options), HAND, counts, "8C", 3, passed)
    deal, bot = Deal.from_view(view, Random(0)), bots.create("medium", seed=0)
    while not deal.is_over:
        deal = deal.play(bot.choose(deal.view(deal.turn)))
    assert deal.at(len(deal.history)) == deal
    assert deal.at(len(view.history)).view(0) == view
    if passed or options:
        with pytest.raises(ValueError, match="already out or passed"):
            record.dumps([deal])
    else:
        assert record.loads(record.dumps([deal]))[0] == deal


def test_those_between_the_play_and_the_hand_have_passed():
    view = View.from_position(Rules(), HAND, COUNTS, to_beat="8C", to_beat_by=1)
    assert view.passed == (2, 3)
    assert View.from_position(Rules(), HAND, COUNTS, to_beat="8C", passed=[3]).to_beat_by == 2


def test_the_first_play_of_a_deal_includes_the_lowest_card_if_this_hand_could_have_it():
    def required(hand, **more):
        return View.from_position(Rules(), hand, [13] * 4, **more).must_include

    assert str(required(THIRTEEN)) == "3D"
    assert required(THIRTEEN, opens=False) is None
    assert required(THIRTEEN.replace("3D", "3S")) is None
    with pytest.raises(ValueError, match="holds a lower card"):
        required(THIRTEEN.replace("3D", "3S"), opens=True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"counts": [7, 3, 9]}, "4 players need 4 counts"),
        ({"counts": [6, 3, 9, 2]}, "must be 7, not 6"),
        ({"counts": [7, 3, 14, 2]}, "cannot hold 14 cards"),
        ({"counts": [7, 3, -1, 2]}, "cannot hold -1 cards"),
        ({"counts": [7, 0, 9, 2]}, "the deal is over"),
        ({"counts": "7,3,9,2"}, "whole numbers"),
        ({"counts": [7, 3, 9, 12], "to_beat": "8C 8H"}, "14 cards before playing 8C 8H"),
        ({"hand": "", "counts": [0, 3, 9, 2]}, "no cards"),
        ({"hand": "5D 5D"}, "5D is named twice"),
        ({"played": "KD"}, "KD cannot be both"),
        ({"to_beat": "5D"}, "5D cannot be both"),
        ({"to_beat": "8C 9C"}, "8C 9C is not a play"),
        ({"to_beat": "8C", "to_beat_by": 0}, "another seat"),
        ({"to_beat": "8C", "to_beat_by": 3, "passed": [3]}, "made the play"),
        ({"to_beat": "8C", "passed": [0]}, "other seats"),
        ({"rules": SPARE, "hand": SPARE.deck[:17], "counts": [17, 18, 17]}, "lowest card, 3D"),
        ({"rules": SPARE, "hand": SPARE.deck[1:19], "counts": [18, 17, 17]}, "lowest card, 3D"),
        ({"passed": [1]}, "need a play to beat"),
        ({"rules": Rules(pass_locks=False), "to_beat": "8C", "passed": [1]}, "does not last"),
        ({"counts": [7, 13, 13, 13], "played": "3D 3C 3H 3S 4D 4C 4H"}, "make 53, of only 52"),
        ({"rules": Rules(players=2), "counts": [7, 13], "played": "3D3C3H3S4D4C4H"}, "only 26"),
        (
            {"rules": Rules(last_card=True), "hand": "2H", "counts": [1, 3, 9, 2], "to_beat": "3C"},
            "higher than 3C had to be played",
        ),
    ],
)
def test_an_impossible_position_says_why(changes, cause):
    with pytest.raises(ValueError, match=cause):
        View.from_position(**{"rules": Rules(), "hand": HAND, "counts": COUNTS} | changes)
