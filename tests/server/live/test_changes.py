"""The `pusoydos.2` subprotocol, on real sockets."""

import asyncio
from collections import Counter
from random import Random

from pusoydos.protocol.changes import SUBPROTOCOL, apply_change
from tests.support.strategies import random_house_rules

UNTIMED = {"turn_seconds": 0}


async def rebuilt(player, url, rng):
    """A second tab's states until the match is over. It takes changes, and often reconnects."""
    states = []
    while True:
        path = f"{url}/api/tables/{player.code}/socket"
        asking = player.http.ws_connect(path, headers=player.headers, protocols=[SUBPROTOCOL])
        async with asking as socket:
            assert socket.protocol == SUBPROTOCOL
            state = await socket.receive_json(timeout=30)
            assert state["type"] == "state"
            while state["phase"] != "match_over" and rng.random() > 0.03:
                change = await socket.receive_json(timeout=30)
                assert change["type"] == "change"
                states.append(state := apply_change(state, change))
        if state["phase"] == "match_over":
            return states


def comparable(state):
    """A socket's first state has `plays`, and two servers do not look at the clock together."""
    return {name: value for name, value in state.items() if name not in ("plays", "seconds_left")}


async def test_changes_give_the_whole_states_through_reconnections_and_two_servers(host, cluster):
    database, rng = cluster.new_database(), Random(3)
    near, far = await host(database), await host(database)
    checked = Counter()
    # A tab misses the moves made while it reconnects, so the number of matches varies.
    while min(checked[near.url], checked[far.url]) < 300:
        rules = random_house_rules(rng, players=3).replace(match_deals=2, match_loss=0)
        players = await near.friends(3, options=rules.options, **UNTIMED)
        watched, whole = players[0], []
        whole.append(comparable(watched.state))

        def is_over(state, whole=whole):
            whole.append(comparable(state))
            return state["phase"] == "match_over"

        tabs = [rebuilt(watched, served.url, rng) for served in (near, far)]
        others = [player.play_match() for player in players[1:]]
        seen = (await asyncio.gather(*tabs, watched.play_until(is_over), *others))[:2]
        for served, states in zip((near, far), seen, strict=True):
            checked[served.url] += len(states)
            assert [state for state in map(comparable, states) if state not in whole] == []
