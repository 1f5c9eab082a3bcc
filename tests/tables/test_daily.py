from random import Random

from pusoydos.protocol import Ready
from pusoydos.tables import daily
from tests.support.tabletop import Tabletop

DAY = daily.day_of("secret", "2027-03-14")


def test_a_daily_table_waits_for_its_player_and_never_moves_for_them():
    top = Tabletop("daily", day=DAY)
    for _ in range(2):
        top.connect("a", connected=False)
        top.wait(23 * 3600)
        assert top.on_turn == "a"
        assert not top.table.authors_for(0)
        top.connect("a")
        top.finish_deal()
        top.wait(23 * 3600)
        assert (top.table.phase, top.seat("a").account) == ("deal_over", "a")
        top.say("a", Ready())


def test_a_tie_is_not_played_off_and_no_state_holds_the_days_seed():
    rng, tied = Random(0), False
    while not tied:
        top = Tabletop("daily", day=(day := daily.day_of(str(rng.random()), DAY.date)))
        while top.table.phase != "match_over":
            top.say("a", Ready())
            top.finish_deal()
        assert top.table.deal_number == 5
        assert day.seed.encode() not in top.sent(0) + top.sent(None)
        tied = top.table.match.tiebreak
