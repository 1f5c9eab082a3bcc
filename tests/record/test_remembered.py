"""Records as one player remembers them."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pusoydos import Deal, Rules, coach, record
from tests.support.command_line import pusoydos
from tests.support.strategies import deals_in_progress

FILE = Path(__file__).parent / "fixtures" / "remembered.txt"
CLEAN = FILE.read_text(encoding="utf-8")
HAND = "3D 3S 5C 6H 7D 8S 9C JD JS QH KD AC 2H"
MOVES = (
    "3D 3S;4D 4H;pass;JD JS;pass;5C 6H 7D 8S 9C;pass;4C 7C 10C QC KC;pass;"
    "5H;QH;KS;pass;AC;2C;2H;pass;KD"
)
TITLE = "Pusoy Dos record 2\n"


def moves_of(deal):
    return ";".join(str(turn.move) for turn in deal.history)


def test_one_hand_names_and_plain_omissions_give_the_whole_deal():
    match = record.loads(CLEAN)
    [deal] = match
    assert (moves_of(deal), deal.counts, deal.scores) == (MOVES, (0, 9, 7), (2, -2, 0))
    assert match.known_seats(0) == (0,)
    assert match.stand_ins(0) == {*deal.hands[1], *deal.hands[2]}
    assert record.loads(written := record.dumps(match)) == match
    assert f"Hand 1: {HAND}\nHand 2: 13 cards\nHand 3: 13 cards\n" in written


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hand Niño:", "Nino’s hand:"),
        ("Hand Niño:", "Hand 2: ?\nHand JC: 13 cards\nHand 1:"),
        ("Hand Niño:", "Hand 2: ????? ????? ? ? ?\nHand 1:"),
        ("Hand Niño:", "Hand 2: KS 2C ?\nHand 3: 5H and 12 more\nHand 1:"),
        ("Tita Baby: 4D 4H", "tita  baby 4d 4h"),
        ("Tita Baby: 4D 4H", "Tita Baby played 4♦ 4♥"),
        ("Tita Baby: 4D 4H", "P2 - 4D 4H"),
        ("JC: p;", ""),
        ("JC: p;", "P3 p;"),
        ("JC: p;", "P;"),
        ("JC: p;", "JC passes;"),
        ("; Niño: J J", ", NIÑO: JJ."),
        ("Niño: J J", "Niño: J? JS; Tita Baby: p"),
        ("Niño: J J", "Niño: J J; all pass"),
        ("Niño: J J", "Niño: J J, all pass"),
        ("Niño: J J", "Niño: J J. All passed!"),
        ("Niño: J J", "Niño: J J; Tita Baby: p; everyone passes."),
        ("Tita Baby: 2C; Niño: 2", "Tita Baby: 2C; JC: pass; Niño: 2"),
        ("4. Niño: K", "P1 KD\nResult: +2 -2 0"),
    ],
)
def test_other_ways_to_write_it_read_the_same(old, new):
    assert CLEAN.count(old) == 1
    match = record.loads(CLEAN.replace(old, new))
    assert (moves_of(match[0]), match[0].counts, match.known_seats(0)) == (MOVES, (0, 9, 7), (0,))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("4D 4H", "4 4", 9, "'4 4' needs its suits: it could be 4D 4C or 4D 4H or"),
        ("Niño: 3 3", "Niño: 3 4", 9, "P1 cannot hold the cards for '3 4'"),
        ("4D 4H", "? ?", 9, "a card that was played cannot be ?"),
        ("JC: 5H", "JC: KD", 11, "P3 cannot play 'KD': KD is in P1's hand"),
        ("JC: 5H", "JC: 4H", 11, "4H was played before"),
        ("JC: 5H", "Ben: 5H", 11, "no player is called 'ben': spell it as its Player line"),
        ("JC: 5H", ": 5H", 11, "expected Hand 1:"),
        ("Hand Niño:", "My hand:", 8, "say whose hand it is"),
        ("Tita Baby: 2C", "JC: 2C", 11, "P3 has passed, and under these rules that lasts"),
        ("3. JC: 5H;", "3.", 11, "it is P1's turn|P1 cannot play 'Q'"),
        ("Player 3: JC", "Player 3: tita baby", 9, "several players are called 'tita baby'"),
        ("QH KD", "Q KD", 8, "the Q needs its suit: it could be any of QD QC QH QS"),
        ("QH KD", "KD", 7, "the hand has 12 cards, and a deal gives 13"),
        ("Rules: spades-high, players=3\n", "", 4, "P4 has no name and no move"),
        ("Niño: 3 3", "Niño: 5C", 9, "must include 3D"),
    ],
)
def test_what_is_ambiguous_or_wrong_names_its_line_and_cause(old, new, line, cause):
    assert CLEAN.count(old) == 1
    with pytest.raises(record.RecordError) as caught:
        record.loads(CLEAN.replace(old, new))
    assert caught.value.line == line
    assert any(part in caught.value.cause for part in cause.split("|"))


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("3D", "do not show who opens"),
        ("P2: 3C", "must include 3D; for a free lead, write 'Leader: P2'"),
        ("", "write the first move"),
    ],
)
def test_an_unknown_opener_must_be_named_and_open_with_the_lowest_card(moves, cause):
    with pytest.raises(record.RecordError, match=re.escape(cause)):
        record.loads(f"{TITLE}Deal 1\nHand 1: {HAND.replace('3D', '4D')}\n{moves}")


def test_a_trick_number_tells_a_lead_from_an_answer_to_someone_who_is_out():
    text = (
        f"{TITLE}Rules: play-on, players=3\nDeal 1\nHand 1: 3C 9D\nHand 2: KD 5C\nHand 3: 4C 6C\n"
    )
    text += "1. P1: 3C\n2. P1: 9D"
    assert not record.loads(text + "; P2: KD")[0].history[-1].leads
    assert record.loads(text + "\n3. P2: KD")[0].history[-1].leads
    assert record.loads(text + "; P2: 5C")[0].history[-1].leads


def test_unknown_twos_that_cost_stakes_need_the_result():
    text = f"{TITLE}Rules: players=2, scoring=winner, twos_left=yes\nDeal 1\n"
    text += "Hand 1: 3D\nHand 2: 2 cards\nP1: 3D\n"
    with pytest.raises(record.RecordError, match=r"line 3: .*who was left with twos"):
        record.loads(text)
    assert record.loads(text + "Result: +4 -4")[0].scores == (4, -4)
    with pytest.raises(record.RecordError, match="no unknown twos"):
        record.loads(text + "Result: +8 -8")


@given(deals_in_progress(), st.integers(0, 3))
def test_any_deal_remembered_from_one_seat_gives_that_seat_the_same_views(deal, seat):
    seat %= deal.rules.players
    if not deal.trick_history:
        return
    others = [hand for other, hand in enumerate(deal.dealt) if other != seat]
    unknown = frozenset(card for hand in others for card in hand)
    text = record.dumps(record.Record((deal,), deal.rules, unknown=(unknown,)))
    [read] = record.loads(text)
    assert (read.scores, read.history) == (deal.scores, deal.history)
    for moves in range(0, len(deal.history), 5):
        assert read.at(moves).view(seat).legal_moves() == deal.at(moves).view(seat).legal_moves()
    assert read.view(seat) == deal.view(seat)


@pytest.mark.parametrize("preset", ["spades-high", "diamonds-high"])
def test_a_deal_with_every_pass_left_out_has_the_same_plays(preset):
    for seed in range(20):
        deal = Deal.shuffled(Rules.preset(preset), seed)
        while not deal.is_over:
            moves = deal.legal_moves()
            deal = deal.play(moves[(seed + len(deal.history)) % len(moves)])
        assert record.loads(re.sub(r"P\d: pass", "", record.dumps([deal])))[0] == deal


def test_the_commands_review_that_seat_and_show_no_made_up_card():
    [review] = json.loads(pusoydos("review", FILE, "--json").out)["reviews"]
    deal = record.loads(CLEAN)[0]
    other = Deal.from_view(deal.view(0), 5)
    assert review["seat"] == 0
    assert [n["loss"] for n in review["notes"]] == [
        round(n.loss, 3) for n in coach.review(other, 0)
    ]
    assert (
        "does not give that player's hand" in pusoydos("review", FILE, "--player", "JC").refusal()
    )
    hands = json.loads(pusoydos("replay", FILE, "--json").out)["deals"][0]["hands"]
    assert hands[1] == ["4D", "4H", "KS", "2C", *"?" * 9]
    assert re.search(r"Tita Baby +4♦ 4♥ K♠ 2♣( \?){9}\n", pusoydos("replay", FILE).out)


def test_a_play_of_more_unknown_cards_than_a_hand_has_asks_for_its_size():
    deal = "Deal 1\nHand 1: 3D 3S 9H 2S\nHand 2: ?\nP1: 3D 3S; P2: 5C 5H"
    with pytest.raises(record.RecordError, match="has 1 left; give its size, as in 'Hand 2: 9 c"):
        record.loads(f"Pusoy Dos record 2\nRules: spades-high, players=2\n{deal}")
