import json

import pytest
from hypothesis import given
from msgspec.structs import replace

from pusoydos import Deal, Rules
from pusoydos.tables.changes import ChangeWriter
from pusoydos.tables.messages import StateWriter, plays_edition
from pusoydos.tables.notation import describe
from tests.support.strategies import deals_in_progress, house_deals_in_progress, randoms
from tests.support.tabletop import started


def holding(table, deal):
    return replace(table, deal=deal, dealt=tuple(map(deal.rules.ranking.mask, deal.dealt)))


def everything_sent(top, deal, seat):
    """The deal so far: as changes, to a socket that stayed, and to one that reconnected."""
    writer, sent = StateWriter(), []
    position, changes = deal.at(0), None
    for step, turn in enumerate((None, *deal.history)):
        position = position.play(turn.move) if turn else position
        table = replace(holding(top.table, position), step=step)
        writer.update(table, top.now, top.house)
        changes = changes or ChangeWriter(writer)
        changes.update()
        sent.append(changes.change(seat))
        sent += [writer.state(seat, with_plays=turn is None), top.sent(seat, table)]
    return sent


@given(deals_in_progress() | house_deals_in_progress(), randoms())
def test_redealing_hidden_cards_changes_no_byte_that_a_seat_is_sent(deal, rng):
    top = started("abcd"[: deal.rules.players], options=deal.rules.options)
    seat = rng.choice([None, *range(deal.rules.players)])
    redealt = Deal.from_view(deal.view(seat), rng)
    sent = everything_sent(top, deal, seat)
    assert sent == everything_sent(top, redealt, seat)
    assert json.loads(sent[-2])["tricks"] == json.loads(sent[-1])["tricks"]


def test_hands_are_shown_once_the_deal_is_over():
    top = started("abc")
    assert top.state("a")["hands"] is None
    top.finish_deal()
    assert top.state("a")["hands"] == [top.state(guest)["hand"] for guest in "abc"]


def test_the_seat_on_turn_alone_is_told_why_its_other_plays_are_refused():
    top = started()
    deal = Deal.from_hands(top.table.settings.rules, ["3D 5D 5C 9H", "4D 4C 8S KS"])

    def told(deal, seat):
        state = json.loads(top.sent(seat, holding(top.table, deal)))
        return {field: state[field] for field in ("sizes", "refusals") if field in state}

    missing = ["5D", "5C", "9H", "5D 5C"]
    assert told(deal, 0) == {"sizes": [1, 2, 3, 5], "refusals": {"must_include": missing}}
    assert told(deal, 1) == told(deal, None) == {}
    assert told(deal.play("3D"), 1) == {"sizes": [1]}
    answer = told(deal.play("3D").play("8S"), 0)
    assert answer == {"sizes": [1], "refusals": {"too_low": ["5D", "5C"]}}


def test_plays_are_due_once_a_deal():
    top = started()
    first = plays_edition(top.table)
    top.finish_deal()
    assert plays_edition(top.table) == first
    top.wait(15)
    assert plays_edition(top.table) != first


@pytest.mark.parametrize(
    ("straights", "cards", "expected"),
    [
        ("ace_low", "5C 4H 3D 2S AD", ("AD 2S 3D 4H 5C", "straight", "5C")),
        ("23456_high", "2S 3D 4H 5C 6D", ("3D 4H 5C 6D 2S", "straight", "2S")),
        ("ace_low", "3D 3S KH KD KS", ("KD KH KS 3D 3S", "full_house", "KS")),
        ("ace_low", "10H JH QH KH AH", ("10H JH QH KH AH", "royal_flush", "AH")),
        ("two_high", "10H JH QH KH AH", ("10H JH QH KH AH", "straight_flush", "AH")),
        ("two_high", "JH QH KH AH 2H", ("JH QH KH AH 2H", "straight_flush", "2H")),
    ],
)
def test_a_play_is_laid_out_and_named(straights, cards, expected):
    rules = Rules(straights=straights)
    assert describe(rules.ranking, rules.classify(cards).mask) == expected
