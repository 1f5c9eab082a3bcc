"""What must hold of a database and its servers' logs, whatever happened to them."""

import json
import re
from collections import Counter
from random import Random

from pusoydos.groups import commands, machine
from pusoydos.store import Store
from pusoydos.tables.table import House

_CARD = re.compile(r"\b(10|[2-9JQKA])[CDHS]\b")
_HAND_AS_BITS = re.compile(r"(?<![\w.])\d{12,}")


def events(server):
    """The server's log, without its greeting."""
    return [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]


async def audit(crowd, servers):
    """Kills the servers, so that the database alone answers for what they announced."""
    for server in servers:
        server.kill()
    await crowd.go_home()
    assert not crowd.contradictions
    assert set(crowd.refusals) <= {"stale_step", "unavailable"}
    store = await Store.open(servers[0].database)
    try:
        await _check_moves(store, crowd)
        await _check_chips(store)
        await _check_season(store, crowd)
    finally:
        await store.database.close()
    for server in servers:
        _check_log(server, crowd)


async def _check_moves(store, crowd):
    saved = {}
    for code, step in (crowd.steps | crowd.night_steps).items():
        table = await store.tables.load(code)
        if table is None and code in crowd.night_steps:
            continue  # It closed when the next match was seated, and its deals are checked below.
        assert table.step >= step
        saved[table.match_id, table.deal_number] = table.deal
    for match_id in {match_id for match_id, _ in crowd.announced}:
        deals = await store.matches.deals(await store.matches.get(match_id))
        saved |= {(match_id, number): deal for number, deal in enumerate(deals, 1)}
    for key, announced in crowd.announced.items():
        moves = [(turn.seat, frozenset(map(str, turn.move.cards))) for turn in saved[key].history]
        assert moves[: len(announced)] == announced, f"an announced move of {key} was lost"


async def _check_chips(store):
    """The ledger holds one entry a seat for each finished deal, as the rules score it."""
    owed = Counter()
    unstaked = "SELECT match_id, number, seat FROM deal_seats WHERE NOT staked"
    missed = set(map(tuple, await store.database.read(unstaked)))
    for (match_id,) in await store.database.read("SELECT id FROM matches WHERE for_chips"):
        match = await store.matches.get(match_id)
        for number in range(1, match.deals + 1):
            stored = await store.matches.deal(match, number)
            if stored.paid is None:
                continue
            for holder, score in zip(stored.holders, stored.deal.scores, strict=True):
                on_house = (match_id, number, holder.seat) in missed
                owed[match_id, None if on_house else holder.guest, score * match.stake] += 1
    paid = await store.database.read(
        "SELECT match_id, guest_id, amount FROM ledger WHERE reason = 'deal'"
    )
    assert owed, "no deal was finished"
    assert Counter(map(tuple, paid)) == owed
    assert await discrepancies(store) == []


async def _check_season(store, crowd):
    """Each finished deal of the nights is in the season once, or is waiting to be counted."""
    group = (await store.groups.load(crowd.members[0].group)).group
    if waiting := [*(await store.groups.uncounted(group.id)).values()]:
        house = House(0, 0, Random(0))
        group = machine.apply(group, commands.Count(waiting), group.changed_at, house).group
    counted, recounted = Counter(), Counter()
    for guest, standing in group.season.standings.items():
        counted.update(
            {(guest, key): getattr(standing, key) for key in ("deals", "wins", "stakes")}
        )
    members = {member.id for member in crowd.members}
    for (match_id,) in await store.database.read("SELECT id FROM matches"):
        match = await store.matches.get(match_id)
        for number in range(1, match.deals + 1):
            _, deal, authors, holders, *_ = await store.matches.deal(match, number)
            made = {(turn.seat, author) for turn, author in zip(deal.history, authors, strict=True)}
            for seat, holder in enumerate(holders):
                if (
                    holder.guest in members
                    and (seat, "player") in made
                    and (seat, "bot") not in made
                ):
                    recounted[holder.guest, "deals"] += 1
                    recounted[holder.guest, "wins"] += deal.out[0] == seat
                    recounted[holder.guest, "stakes"] += deal.scores[seat]
    assert counted == recounted


async def discrepancies(store):
    """Transfers that do not sum to zero, and guests whose balance is not their entries' sum."""
    rows = await store.database.read(
        "SELECT reference FROM ledger GROUP BY reference HAVING SUM(amount) <> 0 "
        "UNION ALL SELECT id FROM guests WHERE chips <> "
        "(SELECT COALESCE(SUM(amount), 0) FROM ledger WHERE guest_id = guests.id) "
        "UNION ALL SELECT guest_id FROM ledger WHERE guest_id IS NOT NULL "
        "AND NOT EXISTS (SELECT 1 FROM guests WHERE guests.id = guest_id) "
        "GROUP BY guest_id HAVING SUM(amount) <> 0"
    )
    return [name for (name,) in rows]


def _check_log(server, crowd):
    log = server.log
    assert not [player for player in crowd.players + crowd.members if player.guest["token"] in log]
    assert "Traceback" not in log
    assert not _CARD.search(log)
    assert not _HAND_AS_BITS.search(log)
    errors = [e for e in events(server) if e["level"] == "error" and e["event"] != "database_away"]
    assert not errors, json.dumps(errors[0], indent=1)
