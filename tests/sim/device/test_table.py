"""A practice table in WebAssembly, against one on a server."""

import json
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import msgspec

from pusoydos import Deal, Match, Rules, protocol
from pusoydos.rules.legality import Refusal
from pusoydos.rules.options import CONFLICTS, PRESETS
from pusoydos.sim.kernel.layout import NAMES
from pusoydos.tables.commands import BotMove, ChangeFace, Said
from pusoydos.tables.machine import apply
from pusoydos.tables.messages import StateWriter, plays_edition
from tests.support.node import run_in_node
from tests.support.strategies import random_house_rules
from tests.support.tabletop import Tabletop

HERE = Path(__file__).parent
TABLES, DEALS = 400, 5


def random_settings(rng):
    preset = rng.choice(list(PRESETS))
    options = (
        random_house_rules(rng).options if rng.randrange(8) else {"players": rng.randint(2, 4)}
    )
    return {"preset": preset, "options": options, "bots": rng.choice(["easy", "medium", "master"])}


def from_a_server(settings, log):
    """What a socket would be sent after each of the same messages: a state, a refusal or None."""
    top, writer, edition = Tabletop("practice", **settings), StateWriter(), None
    top.do(ChangeFace("a", "1203"))
    table = top.table
    for said, got in log:
        before, is_new_socket = table, said["type"] == "reload"
        try:
            if said["type"] == "bot":
                table = apply(table, BotMove(said["step"], said["cards"]), 0, top.house).table
            elif not is_new_socket:
                message = msgspec.convert(said, protocol.TableMessage)
                table = apply(table, Said("a", message), 0, top.house).table
        except protocol.Refused as refused:
            yield refused.code
            continue
        if table is before and not is_new_socket:
            yield None
            continue
        if got == "skipped":
            yield got
            continue
        writer.update(table, 0, top.house)
        yield msgspec.json.decode(writer.state(0, is_new_socket or plays_edition(table) != edition))
        edition = plays_edition(table)


def test_the_screen_gets_a_servers_states_and_refusals_over_2000_deals(monkeypatch):
    rng, seen = Random(1), Counter()
    tables = [
        {"settings": random_settings(rng), "deals": DEALS, "thorough": number % 20 == 0}
        for number in range(TABLES)
    ]
    played = run_in_node(
        (HERE / "play_tables.js").read_text("utf-8"), {"seed": 1, "tables": tables}
    )
    shuffles = [hands for table in played for hands in table["shuffles"]]
    assert len(set(map(str, shuffles))) == 2000
    stacked = iter(shuffles)
    monkeypatch.setattr(
        Deal, "shuffled", lambda rules, _, **start: Deal.from_hands(rules, next(stacked), **start)
    )
    for asked, table in zip(tables, played, strict=True):
        log = msgspec.json.decode(table["log"])
        for (said, got), expected in zip(log, from_a_server(asked["settings"], log), strict=True):
            if not isinstance(expected, dict):
                assert got == expected, (asked, said)
                seen[got] += 1
                continue
            expected["match"] = got["match"]
            assert got == expected, (asked, said)
            seen.update([*got, *(name for _, name, _ in got.get("plays", ()))])
            if got["scores"]:
                seen.update(move[2] for trick in got["tricks"] for move in trick if move[1:])
    rare = "tiebreak", "winner", "debts", "must_play", "exchange", "stale_step", "not_your_turn"
    assert [word for word in (*Refusal, *NAMES, *rare) if not seen[word]] == []


def test_settings_are_refused_as_a_server_would():
    values = {
        "players": [2, 4, 5, "4", None],
        "hand_size": [13, 17],
        "scoring": ["places", "winner", "cards"],
        "match_deals": [-1, 0, 40, 41, 1.5, True],
        "match_loss": [0, 1, 500],
    }
    pairs = [clash.options for clash in CONFLICTS]
    changes = [
        dict(zip(pair, chosen, strict=True))
        for pair in pairs
        for chosen in product(*(values.get(option, [True, False, 1]) for option in pair))
    ]
    changes += [{"jokers": True}, {"constructor": 1}, {"suits": "DDHS"}, {"suits": "SHDC"}]
    cases = list(product([*PRESETS, "poker"], changes))

    def on_a_server(preset, options):
        try:
            return Rules.preset(preset, **options).written_options
        except ValueError:
            return "bad_settings"

    script = """
    const engine = await (await load("device/engine.js")).loadEngine();
    const { rulesOf } = await load("device/rules.js");
    return data.map((asked) => {
      try { return rulesOf(engine, ...asked).written; } catch (error) { return error.code; }
    });"""
    assert run_in_node(script, cases) == [on_a_server(*case) for case in cases]


def test_a_match_kept_in_format_1_opens_and_a_damaged_one_does_not():
    kept = json.loads((HERE / "fixtures/match-1.json").read_text("utf-8"))
    first, second = kept["deals"]
    hands, moves = first["hands"], first["moves"]
    damaged = [
        kept | change
        for change in (
            {"bots": "grandmaster"},
            {"options": {"players": 4}},
            {"deals": [first | {"moves": moves[:-1]}, second]},
            {"deals": [first | {"moves": [*moves, []]}]},
            {"deals": [first | {"moves": moves[1:]}]},
            {"deals": [{"hands": [hands[0], hands[0], hands[2]], "moves": []}]},
            {"deals": [{"hands": [hands[0][1:], *hands[1:]], "moves": []}]},
            {"deals": [{"hands": hands}]},
        )
    ]
    script = """
    const engine = await (await load("device/engine.js")).loadEngine();
    const table = new (await load("device/table.js")).Table(engine);
    return data.map((kept) => {
      try { table.open("code", kept, { name: "A" }); return table.state(); } catch { return null; }
    });"""
    *refused, state = run_in_node(script, [*damaged, kept])
    assert refused == [None] * len(damaged)

    match = Match(Rules.preset(kept["preset"], **kept["options"]))
    for written in kept["deals"]:
        deal = Deal.from_hands(match.rules, written["hands"], match.leader, tribute=match.tribute)
        for move in written["moves"]:
            deal = deal.play(move)
        match = match.add(deal) if deal.is_over else match
    assert (state["deal"], state["step"], state["turn"]) == (2, kept["step"], deal.turn)
    assert (state["hand"], state["totals"]) == (list(map(str, deal.hands[0])), list(match.totals))
