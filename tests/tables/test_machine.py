import pytest

from pusoydos import PASS
from pusoydos.protocol import Back, Configure, FreeSeat, MakeMove, Ready, Refused, Start, TakeBack
from pusoydos.tables.commands import BotMove, Join, Leave, ServerGone, Tick
from tests.support.tabletop import Tabletop, started


def test_a_leader_who_runs_out_of_time_plays_and_a_follower_passes():
    top = started()
    lowest = top.table.deal.hands[top.table.deal.turn][0]
    top.wait(29.9)
    assert top.table.step == 0
    top.wait(30.2)
    assert [turn.move.cards for turn in top.table.deal.history] == [(lowest,), ()]


def test_a_turn_timer_does_nothing_to_the_next_deal():
    top = started()
    top.finish_deal()
    step = top.table.step
    top.now += 10
    top.say("a", Ready())
    top.say("b", Ready())
    top.now += 20  # When the last turn's timer would have run out.
    top.do(Tick())
    assert (top.table.step, top.table.deal_number, top.state("a")["seconds_left"]) == (step, 2, 10)
    with pytest.raises(Refused, match="step"):
        top.do(BotMove(step - 1, PASS))


def test_a_turn_that_ran_out_while_the_site_was_down_starts_again():
    top = started()
    top.now += 300
    top.do(Tick())
    assert (top.table.step, top.state("a")["seconds_left"]) == (0, 30)
    top.now += 31
    top.do(ServerGone("one"))
    assert (top.state("a")["seconds_left"], top.seat("a").servers) == (30, ())


def test_two_missed_turns_bring_a_cover_and_a_word_sends_it_away():
    top = started()
    sleeper = top.on_turn
    top.wait(30)
    top.move()
    while top.on_turn != sleeper:
        top.move()
    assert not top.seat(sleeper).covered
    top.wait(30)
    assert top.seat(sleeper).covered
    top.say(sleeper, Back())
    assert (top.seat(sleeper).covered, top.seat(sleeper).missed) == (False, 0)


def test_a_player_who_returns_sees_the_hand_as_it_is_now():
    top = started(turn_seconds=600)
    dropped = top.on_turn
    before = top.state(dropped)["hand"]
    top.connect(dropped, False)
    top.wait(44)
    assert top.table.step == 0
    top.wait(1)
    played = top.state(dropped)["to_beat"]
    top.connect(dropped)
    assert played
    assert top.state(dropped)["hand"] == [card for card in before if card not in played]
    assert not top.seat(dropped).covered


def test_a_seat_is_connected_while_any_server_has_its_socket():
    top = started(turn_seconds=600)
    top.connect("a", server="two")
    top.do(ServerGone("one"))
    top.wait(50)
    assert [seat["covered"] for seat in top.state("a")["seats"]] == [False, True]


def test_a_practice_table_waits_for_its_only_player():
    top = Tabletop("practice")
    top.connect("a", False)
    top.wait(23 * 3600)
    assert (top.on_turn, len(top.state("a")["hand"])) == ("a", 13)
    top.wait(2 * 3600)
    assert top.table.phase == "closed"


def test_a_leaver_pays_for_that_deal_and_the_next_is_a_tally():
    top = started(stake=7)
    top.do(Leave("a"))
    top.finish_deal()
    first = top.table.deal.scores
    top.say("b", Ready())
    top.finish_deal()
    assert top.paid == {"a": 7 * first[0], "b": 7 * first[1]}
    assert (top.table.seat(0).bot, top.table.host) == ("medium", 1)


def test_a_strangers_silence_does_not_hold_up_a_rematch():
    top = Tabletop("quick", "ab")
    while top.table.phase != "match_over":
        top.wake()
    top.wait(100)
    top.say("b", Back())
    top.say("a", Ready())
    top.wait(14)
    assert top.table.phase == "match_over"
    top.wait(1)
    assert (top.table.phase, top.table.seat_of("a"), top.table.seat_of("b")) == ("playing", 0, None)


def test_the_first_one_back_gets_to_see_the_results():
    top = started()
    top.do(ServerGone("one"))
    top.wait(3000)
    top.connect("a")
    assert (top.table.phase, top.state("a")["seconds_left"]) == ("deal_over", 15)


def test_an_abandoned_quick_table_pays_one_deal_and_closes():
    top = Tabletop("quick", stake=100)
    top.wait(8)
    assert [seat.bot for seat in top.table.seats] == [None, "master", "hard", "medium"]
    top.connect("a", False)
    top.wait(1000)
    assert (top.table.phase, len(top.table.match.winners)) == ("closed", 1)
    assert top.paid["a"] == 100 * top.table.match.totals[0] == -top.paid[None]


def test_only_a_player_who_is_alone_can_skip_the_wait():
    top = Tabletop("quick", "ab")
    assert top.refusal("a", Start()) == "not_host"
    top.do(Leave("b"))
    top.say("a", Start())
    assert top.table.phase == "playing"


def test_the_next_deal_waits_for_everyone_but_not_for_long():
    top = started()
    top.finish_deal()
    top.say("a", Ready())
    top.wait(14)
    assert top.table.phase == "deal_over"
    top.wait(1)
    assert top.table.phase == "playing"


def test_the_hosts_role_is_lent_while_they_are_away():
    top = Tabletop("private", "ab")
    assert top.refusal("b", Start()) == "not_host"
    top.connect("a", False)
    top.wait(45)
    assert top.table.host == 1
    assert top.refusal("b", FreeSeat(0)) == "not_allowed"
    top.connect("a")
    assert top.table.host == 0


def test_the_host_frees_a_seat_but_not_from_under_a_player():
    top = Tabletop("private", "abc")
    top.say("a", FreeSeat(1))
    assert top.refusal("a", Configure(options={"players": 9})) == "bad_settings"
    top.say("a", Configure(options={"players": 2}))
    assert [seat.guest for seat in top.table.seats] == ["a", "c"]
    top.say("a", Start())
    top.connect("c", False)
    assert top.refusal("a", FreeSeat(1)) == "not_allowed"
    assert top.refusal("a", Configure(stake=0)) == "not_allowed"


def test_new_settings_after_a_match_reopen_the_room_without_its_bots():
    top = Tabletop("private", "ab", options={"wins_needed": 1})
    top.say("a", Start())
    top.finish_deal()
    step = top.table.step
    top.say("a", Configure(stake=5))
    top.do(Join("c", "C"))
    assert [seat and seat.guest for seat in top.table.seats] == ["a", "b", "c", None]
    assert (top.table.phase, top.table.step) == ("waiting", step)
    assert top.table.settings.rules.wins_needed == 1


def test_a_guests_own_program_makes_a_private_table_a_tally():
    top = Tabletop("private", options={"players": 2})
    top.do(Join("p", "P", is_program=True))
    top.say("a", Start())
    assert (top.table.for_chips, top.state("a")["seats"][1]["bot"]) == (False, "program")


def test_a_move_is_taken_back_only_in_practice():
    assert started().refusal("a", TakeBack(0)) == "not_allowed"
    top = Tabletop("practice")
    top.wait(10)
    before = top.table.deal
    top.move()
    top.wait(10)
    step = top.table.step
    top.say("a", TakeBack(step))
    assert (top.table.deal, top.table.step) == (before, step + 1)
    assert top.refusal("a", TakeBack(step)) == "stale_step"


def test_seats_with_equal_counts_stay_distinct():
    top = started("abcd")
    states = [top.state(guest) for guest in "abcd"]
    assert [state["counts"] for state in states] == [[13] * 4] * 4
    assert len({card for state in states for card in state["hand"]}) == 52
    for guest, state in zip("abcd", states, strict=True):
        if guest != top.on_turn:
            assert top.refusal(guest, MakeMove(0, state["hand"][:1])) == "not_your_turn"
