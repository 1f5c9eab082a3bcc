import json

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from pusoydos import Deal, protocol
from pusoydos.client.views import view_of
from pusoydos.protocol import Refused
from pusoydos.protocol.from_server import MessageReader
from pusoydos.store import snapshots
from pusoydos.tables.messages import StateWriter, plays_edition
from tests.support.strategies import house_rule_sets
from tests.support.tabletop import Tabletop, started


def deal_out(top, hands, **more):
    deal = Deal.from_hands(top.table.settings.rules, hands, **more)
    dealt = tuple(map(deal.rules.ranking.mask, deal.dealt))
    top.outcomes[-1] = top.outcomes[-1]._replace(table=replace(top.table, deal=deal, dealt=dealt))
    return top


def play(top, *moves):
    for move in moves:
        top.say(top.on_turn, protocol.MakeMove(top.table.step, move.split()))


def test_a_time_out_plays_the_highest_card_where_a_pass_is_refused():
    top = deal_out(started(options={"last_card": True}), ["9H KS", "5D 6D"], leader=1)
    play(top, "5D")
    state = top.state("a")
    assert (state["must_play"], state["refusals"]) == ("KS", {"must_play_highest": ["9H"]})
    with pytest.raises(Refused) as refused:
        play(top, "")
    assert refused.value.code == "must_play_highest"
    top.wait(30)
    assert str(top.table.deal.to_beat) == "KS"


def test_the_next_deal_opens_with_an_exchange_that_everyone_sees():
    top = deal_out(started("abc", options={"exchange": True}), ["4D", "5D", "6D 7D"], leader=1)
    play(top, "5D")
    top.wait(15)
    given, edition = str(top.table.deal.dealt[2][-1]), plays_edition(top.table)
    exchange = {"loser": 2, "winner": 1, "given": given, "returned": None}
    state = top.state("b")
    assert json.loads(top.sent(None))["exchange"] == state["exchange"] == exchange
    assert (state["counts"], state["sizes"]) == ([13, 14, 12], [1])
    assert state["legal"] == [[card] for card in state["hand"]]

    top.wait(30)
    lowest, state = state["hand"][0], top.state("c")
    assert (state["exchange"], state["tricks"]) == (exchange | {"returned": lowest}, [])
    assert lowest in state["hand"]
    assert plays_edition(top.table) != edition


def test_a_card_given_back_can_be_taken_back_in_practice():
    top = Tabletop("practice", options={"players": 2, "exchange": True})
    before = deal_out(top, ["4D 5D 9H", "3D 6C 2S"], tribute=(1, 0)).table.deal
    play(top, "4D")
    top.say("a", protocol.TakeBack(top.table.step))
    assert top.table.deal == before


def test_a_five_is_called_a_bomb_only_where_it_answers_a_smaller_play():
    hands = ["3C 7D 7C 7H 7S KD", "4C 8D 8C 8H 8S KS 2S"]
    top, writer = deal_out(started(options={"bombs": "twos"}), hands, leader=1), StateWriter()
    for move in ("2S", "3C 7D 7C 7H 7S", "4C 8D 8C 8H 8S"):
        play(top, move)
        writer.update(top.table, top.now, top.house)
    assert writer.state(0, with_plays=True) == top.sent(0)
    names = [name for _, _, name, _ in top.state("a")["tricks"][0]]
    assert names == ["single", "bomb", "four_of_a_kind"]


def test_the_doublings_are_spelled_out_and_paid():
    options = {"scoring": "cards", "twos_finish": True, "twos_left": True}
    top = deal_out(started("abc", options=options), ["2D 2C", "2S 5D 6D", "7D"], leader=0)
    assert "debts" not in top.state("a")
    play(top, "2D 2C")
    owed = {"base": 3, "big_hand": 1, "twos_finish": 2, "twos_left": 1, "stakes": 24}
    assert top.state("c")["debts"][:2] == [None, owed]
    assert top.paid == {"a": 280, "b": -240, "c": -40}


def test_a_tied_match_goes_on_and_the_last_deals_winner_need_not_win_it():
    top, told = started(options={"match_deals": 2, "scoring": "cards"}), []
    for hands, winner in ((["3D", "4D"], 0), (["3D", "4D"], 1), (["3D", "4D"], 1)):
        top.wait(15)
        play(deal_out(top, hands, leader=winner), hands[winner])
        told.append([top.state("a").get(field) for field in ("phase", "tiebreak", "winner")])
    assert told == [["deal_over", None, None], ["deal_over", True, None], ["match_over", None, 1]]

    top = started(options={"match_deals": 2, "scoring": "cards"})
    play(deal_out(top, ["3D", "4D 5D"], leader=0), "3D")
    top.wait(15)
    play(deal_out(top, ["3D", "4D"], leader=1), "4D")
    assert (top.state("b")["out"], top.state("b")["winner"]) == ([1], 0)


@settings(max_examples=25)
@given(house_rule_sets())
def test_a_match_left_to_the_timers_ends_and_every_state_is_its_view(rules):
    top = started("abcd"[: rules.players], options=rules.options)
    while top.table.phase != "match_over":
        for guest in "abcd"[: rules.players]:
            top.say(guest, protocol.Back())
        top.wake() if top.table.step % 3 == 0 or top.table.phase != "playing" else top.move()
        table = top.table
        if len(table.deal.history) < 3 or table.deal.is_over:
            assert view_of(MessageReader().read(top.sent(0))) == table.deal.view(0)
            assert (
                snapshots.load_table(table.code, table.version, snapshots.dump_table(table))
                == table
            )
    assert top.state("a")["winner"] == top.table.match.winner
