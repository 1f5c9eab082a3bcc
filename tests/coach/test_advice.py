import subprocess
import sys
from random import Random

import pytest

from pusoydos import PRESETS, Deal, IllegalMove, Rules, coach
from tests.support import every_deal
from tests.support.strategies import (
    house_deal,
    play_randomly,
    random_house_rules,
    random_position,
    random_rules,
)


def endgame(rules, hands, moves="", leader=0):
    """Every other card has been seen to go."""
    held = rules.sort(" ".join(hands))
    deal = Deal.from_hands(rules, hands, leader, [c for c in rules.deck if c not in held])
    for move in filter(None, moves.split(",")):
        deal = deal.play(move)
    return deal


ENDGAMES = {
    "win the lead before the last card": (["3D 2S 2H", "4D", "5D", "6D"], "", 0, "3D"),
    "lead what one card cannot answer": (["4D 4C 9D", "KD", "QD", "JD"], "", 0, "9D"),
    "answer high enough to keep the lead": (["9D 2S", "KD", "QD", "3D 5D"], "3D", 3, "9D"),
    "go out in one": (["3D 4C 5D 6D 7H", "AD", "KD", "2D"], "", 0, "7H"),
    "give up the lead to win it back": (["3D 4D 2S", "5D 9C", "6D 10C", "7D JS"], "", 0, "2S"),
}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", ENDGAMES)
def test_a_provable_win_is_found_the_blunder_flagged_and_the_right_move_cleared(name, preset):
    hands, moves, leader, blunder = ENDGAMES[name]
    deal = endgame(Rules.preset(preset), hands, moves, leader)
    winning = every_deal.sure_moves(deal.view(0))
    assert winning

    [note] = coach.review(deal.play(blunder), 0)
    assert (note.index, note.verdict) == (len(deal.history), "mistake")
    assert note.best in winning
    assert note.loss > note.margin
    assert note.reason.code.startswith("missed.")
    assert coach.hint(deal.view(0)).move in winning
    for move in winning:
        [note] = coach.review(deal.play(move), 0)
        assert (note.verdict, note.best, note.loss, note.reason) == ("best", move, 0, None)


def test_a_sure_win_that_takes_a_long_search_is_cleared_too():
    # A two wins the lead back after each low card, in more lines than the first search covers.
    view = endgame(Rules(), ["3D 4D 2S 2H", "5D 9C KS", "6D 10C QS", "7D 8C JS"]).view(0)
    notes = [coach.judge(view, move) for move in ("3D", "4D", "2H", "2S")]
    assert {(note.verdict, note.merit.code[:5]) for note in notes} == {("best", "sure.")}


def test_a_certain_loss_is_priced_exactly():
    # Heads up, the last card is known: the win is +1, and leading the 3 hands over a −1.
    deal = endgame(Rules(players=2), ["3D AS", "KD"])
    note = coach.judge(deal.view(0), "3D")
    assert (str(note.best), note.expected, note.loss, note.margin) == ("AS", 1, 2, 0)


def test_a_loss_that_depends_on_the_unseen_cards_is_estimated_within_its_margin():
    # The rival's card is any of 50. Leading the AS loses to four 2s; the 9D, to 26 cards.
    view = Deal.from_hands(Rules(players=2), ["9D AS", "5C"], leader=0).view(0)
    note = coach.judge(view, "9D", effort=4)
    assert (note.verdict, str(note.best)) == ("mistake", "AS")
    assert note.loss == pytest.approx(2 * (26 - 4) / 50, abs=2 * note.margin)
    assert 0 < note.margin < 0.1
    assert (note.reason.code, note.reason.count, note.reason.versus) == ("fed.last_card", 26, 50)


def test_moves_that_come_to_the_same_are_no_mistake():
    view = endgame(Rules(), ["5D 5C 8H", "KD", "QD", "JD 4D"], "4D", 3).view(0)
    assert "mistake" not in [coach.judge(view, move).verdict for move in ("5D", "5C")]


@pytest.mark.parametrize("seed", range(8))
def test_the_same_view_gets_the_same_advice_under_any_rules(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    while len((deal := random_position(rules, rng)).legal_moves()) < 2 or sum(deal.counts) > 24:
        pass
    seat, move = deal.turn, rng.choice(deal.legal_moves())
    other = Deal.from_view(deal.view(seat), rng)
    assert other.hands != deal.hands
    assert coach.hint(other.view(seat)) == coach.hint(deal.view(seat))
    assert coach.judge(other.view(seat), move) == coach.judge(deal.view(seat), move)


def test_a_review_notes_each_choice_and_ignores_what_was_hidden():
    rng = Random(3)
    deal = play_randomly(Deal.shuffled(Rules(players=3), rng), rng)
    notes = coach.review(deal, 1)
    choices = [
        index
        for index, turn in enumerate(deal.history)
        if turn.seat == 1 and len(deal.at(index).legal_moves()) > 1
    ]
    assert [note.index for note in notes] == choices
    for note in notes:
        assert note.played == deal.history[note.index].move
        assert note.best in deal.at(note.index).legal_moves()
        assert (note.loss > 0) == (note.best != note.played) == (note.verdict != "best")
        assert note.verdict != "mistake" or (note.reason and note.loss > note.margin)
    other = Deal.from_view(deal.view(1), rng)
    assert other.dealt != deal.dealt
    assert coach.review(other, 1) == notes

    moments = coach.key_moments(notes)
    mistakes = [note for note in notes if note.verdict == "mistake"]
    assert len(moments) == min(len(mistakes), 3)
    assert all(n.loss <= m.loss for n in mistakes if n not in moments for m in moments)


@pytest.mark.parametrize("seed", range(4))
def test_a_review_under_house_rules_ignores_what_was_hidden(seed):
    rng = Random(seed)
    rules = random_house_rules(rng, exchange=True, players=3)
    deal = play_randomly(house_deal(rules, rng), rng, moves=5)
    seat = deal.history[0].seat
    other = Deal.from_view(deal.view(seat), rng)
    assert other.dealt != deal.dealt
    notes = coach.review(deal, seat)
    assert notes == coach.review(other, seat)
    assert notes[0].best in deal.at(0).legal_moves()


def test_giving_back_the_two_that_was_just_received_is_a_mistake():
    rules = Rules(players=2, exchange=True)
    deal = Deal.from_hands(rules, ["4D 9D 9C", "3D 6C KH 2S"], tribute=(1, 0))
    note = coach.judge(deal.view(0), "2S")
    assert (note.verdict, note.reason.code) == ("mistake", "give.too_high")
    assert (str(note.best), note.merit.code) == ("4D", "give.spare")


def test_following_a_hint_is_never_criticised():
    deal = Deal.shuffled(Rules(), 1, leader=0)
    hint = coach.hint(deal.view(0))
    assert hint.estimates[0][0] == hint.move
    assert coach.judge(deal.view(0), hint.move).verdict == "best"
    assert coach.hint(deal.view(0), seed=1).estimates != hint.estimates


def test_bad_arguments_are_refused_with_their_cause():
    deal = Deal.shuffled(Rules(), 1, leader=0)
    for seat in (4, -1, None):
        with pytest.raises(ValueError, match="seat must be 0 to 3"):
            coach.review(deal, seat)
    with pytest.raises(ValueError, match="effort must be 1 to 1,000"):
        coach.hint(deal.view(0), effort=0)
    with pytest.raises(ValueError, match="seat 0 is on turn"):
        coach.hint(deal.view(1))
    with pytest.raises(IllegalMove):
        coach.judge(deal.view(0), "pass")


def test_the_server_and_puzzles_need_neither_numpy_nor_numba():
    script = (
        "import sys, pusoydos.server.app; from pusoydos import coach; coach.puzzle(1).attempt();"
        "print({'numpy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
