from itertools import product

from pusoydos import protocol
from pusoydos.store.snapshots import dump_table, load_table
from tests.support.tabletop import Tabletop


def test_a_table_loads_the_same_whichever_version_was_known():
    top = Tabletop("practice", options={"players": 2})
    for _ in range(6):
        top.move()
    top.say("a", protocol.TakeBack(top.table.step))
    other = top.table.deal.legal_moves()[-1]
    top.say("a", protocol.MakeMove(top.table.step, list(map(str, other.cards))))
    top.finish_deal()
    top.say("a", protocol.Ready())
    top.move()
    tables = [outcome.table for outcome in top.outcomes]
    for known, saved in product(tables, repeat=2):
        assert load_table(saved.code, saved.version, dump_table(saved), known) == saved


def test_only_new_moves_are_replayed():
    top = Tabletop("practice")
    top.move()
    known = top.table
    top.move()
    loaded = load_table(known.code, top.table.version, dump_table(top.table), known)
    assert loaded.deal.history[0] is known.deal.history[0]
