import datetime
import time
from functools import partial

import pytest

from pusoydos import Deal, Rules, coach, record
from pusoydos.server.workers.job_queue import Progress
from tests.support.patience import code_of, patiently


def cards_of(entry):
    return set(entry[1].split()) if len(entry) > 1 else set()


def names(move):
    return set(map(str, move.cards))


async def test_a_deal_with_an_exchange_is_stored_whole_and_reviewed_for_both_parties(plain):
    ana = await plain.player()
    options = {"players": 2, "exchange": True, "scoring": "cards", "match_deals": 2}
    await ana.open_table("practice", options=options)
    state = await ana.play_until(lambda state: state["deal"] == 2 and state["scores"])
    path = f"/api/matches/{state['match']}/deals/2"
    deal = record.loads(await ana.get(f"/api/matches/{state['match']}/record"))[1]
    stored = await ana.get(path)
    for field in ("exchange", "tricks", "debts"):
        assert stored[field] == state[field]
    assert stored["dealt"] == [list(map(str, hand)) for hand in deal.dealt]
    assert len(stored["authors"]) == len(deal.history)

    for seat in deal.tribute:
        _, review = await patiently(ana, "GET", f"{path}/review?seat={seat}")
        assert (review["notes"][0]["index"] == 0) == (seat == deal.exchange.winner)
        described = [set(cards.split()) for cards, _, _ in review["plays"]]
        for note in review["notes"]:
            assert all(set(cards) in described for cards in note["legal"] if cards)


async def test_a_finished_deal_is_reviewed_as_the_library_does_and_can_be_tried_again(plain):
    ana, stranger = await plain.player(), await plain.player()
    await ana.open_table("practice", options={"players": 2})
    state = await ana.play_until(lambda state: state["phase"] == "deal_over")
    path, seat = f"/api/matches/{state['match']}/deals", state["seat"]
    [deal] = record.loads(await ana.get(f"/api/matches/{state['match']}/record"))

    status, review = await patiently(ana, "GET", f"{path}/1/review")
    notes = coach.review(deal, seat)
    assert (status, review["seat"]) == (200, seat)
    assert review["key_moments"] == [note.index for note in coach.key_moments(notes)]
    for sent, note in zip(review["notes"], notes, strict=True):
        assert (sent["index"], sent["verdict"]) == (note.index, note.verdict)
        assert (cards_of(sent["played"]), cards_of(sent["best"])) == (
            names(note.played),
            names(note.best),
        )
        assert sent["loss"] == pytest.approx(note.loss, abs=0.001)
        assert list(map(set, sent["legal"])) == list(map(names, deal.at(note.index).legal_moves()))
    assert await stranger.get(f"{path}/1/review?seat={seat}") == review

    index = next(i for i, turn in enumerate(deal.history) if turn.seat == seat)
    view = deal.at(index).view(seat)
    best = coach.hint(view).move
    _, tried = await patiently(
        ana, "POST", f"{path}/1/tries", {"index": index, "cards": [*names(best)]}
    )
    assert (tried["verdict"], cards_of(tried["played"])) == ("best", names(best))

    for body, code in [
        ({"index": index, "cards": [str(view.unseen[0])]}, "not_in_hand"),
        ({"index": index, "cards": ["nonsense"]}, "bad_request"),
        ({"index": len(deal.history)}, "bad_request"),
        ({"index": -1}, "bad_request"),
        ({}, "bad_request"),
    ]:
        assert await code_of(ana, "POST", f"{path}/1/tries", body) == (400, code)
    for query in ("", "?seat=2", "?seat=x"):
        assert await code_of(stranger, "GET", f"{path}/1/review{query}") == (400, "bad_request")

    await ana.connect()  # A first compilation can outlast the heartbeat of an unread socket.
    await ana.play_until(lambda state: state["deal"] == 2)
    assert await code_of(ana, "GET", f"{path}/2/review") == (404, "no_such_deal")
    assert await code_of(ana, "POST", f"{path}/2/tries", {"index": 0}) == (404, "no_such_deal")


async def test_a_hint_is_the_librarys_from_the_players_own_view(plain):
    ana, onlooker = await plain.player(), await plain.player()
    await ana.open_table("practice", options={"players": 2})
    state = await ana.until(lambda state: state["legal"])
    status, hint = await patiently(ana, "GET", f"/api/tables/{ana.code}/hint")

    # Any deal that fits what Ana has been sent must give the same hint.
    rules, moves = Rules(players=2), [cards_of(m) for trick in state["tricks"] for m in trick]
    shown = set().union(*moves)
    rest = [str(card) for card in rules.deck[::-1] if str(card) not in {*shown, *state["hand"]}]
    deal = Deal.from_hands(rules, [state["hand"], [*shown, *rest][:13]])
    for cards in moves:
        deal = deal.play(cards)
    expected = coach.hint(deal.view(0))
    assert (status, hint["step"]) == (200, state["step"])
    assert (cards_of(hint["move"]), hint["reason"]) == (
        names(expected.move),
        expected.reason.as_json(),
    )
    assert await code_of(onlooker, "GET", f"/api/tables/{ana.code}/hint") == (403, "not_allowed")

    await ana.play_until(lambda state: state["phase"] == "deal_over")
    assert await code_of(ana, "GET", f"/api/tables/{ana.code}/hint") == (400, "not_your_turn")


async def test_there_are_no_hints_with_another_person_or_with_chips(plain):
    alone, quick = await plain.player(), await plain.player()
    for player, kind in ((alone, "private"), (quick, "quick")):
        await player.open_table(kind)
        await player.send("start")
        await player.until(lambda state: state["legal"])
    for player in [*await plain.friends(2, stake=0), alone, quick]:
        assert await code_of(player, "GET", f"/api/tables/{player.code}/hint") == (
            403,
            "not_allowed",
        )


async def test_a_queue_of_reviews_delays_no_hint(plain):
    reviews, hints = plain.services.reviews, plain.services.hints
    await reviews.ask("ana", "long", lambda: [partial(time.sleep, 250)])
    while isinstance(hint := await hints.ask("ana", "x", lambda: [partial(abs, -7)]), Progress):
        pass
    assert bytes(hint) == b"7"


async def test_a_puzzle_is_judged_by_the_server(plain):
    ana, puzzle = await plain.player(), coach.puzzle(3)
    shown = await ana.get("/api/puzzles/3")
    assert (shown["id"], shown["level"], shown["scene"]["turn"]) == (3, 3, 0)
    assert shown["scene"]["unseen"] == list(map(str, puzzle.view.unseen))

    path, line = "/api/puzzles/3/attempts", []
    _, attempt = await patiently(ana, "POST", path, {"moves": line})
    wrong = next(cards for cards in shown["scene"]["legal"] if cards not in attempt["winning"])
    _, failed = await patiently(ana, "POST", path, {"moves": [wrong]})
    assert failed["status"] == "failed"
    assert failed["scenes"][-1]["counts"].index(0) != 0
    while attempt["status"] == "playing":
        line.append(attempt["winning"][0])
        _, attempt = await patiently(ana, "POST", path, {"moves": line})
    assert (attempt["status"], attempt["scenes"][-1]["hand"]) == ("solved", [])

    for moves, code in [
        ([shown["scene"]["unseen"][:1]], "not_in_hand"),
        ([["1X"]], "bad_request"),
        ([[]] * 53, "bad_request"),
        ([*line, []], "deal_over"),
    ]:
        assert await code_of(ana, "POST", path, {"moves": moves}) == (400, code)


async def test_the_daily_puzzle_and_more_on_request(plain):
    ana = await plain.player()
    daily = await ana.get("/api/puzzles/daily")
    day = datetime.date.fromisoformat(daily["date"])
    assert abs(day - datetime.datetime.now(datetime.UTC).date()) <= datetime.timedelta(1)
    assert daily["id"] == coach.daily_puzzle(day).number
    others = [await ana.get("/api/puzzles/random?level=2") for _ in range(6)]
    assert {other["level"] for other in others} == {2}
    assert len({other["id"] for other in others}) > 1
    assert {other["preset"] for other in others} == {"spades-high"}
    for name in ("daily", "random"):
        other = await ana.get(f"/api/puzzles/{name}?preset=diamonds-high")
        assert (other["preset"], other["rules"]["suits"]) == ("diamonds-high", "CSHD")
        await ana.get(f"/api/puzzles/{name}?preset=big-two", status=400)
    await ana.get("/api/puzzles/random?level=9", status=400)
    for wrong in ("0", "99999", "x", "٣"):
        await ana.get(f"/api/puzzles/{wrong}", status=404)


async def test_every_route_needs_a_guest(plain, http):
    deal = "/api/matches/abc/deals/1"
    paths = ["/api/lesson", "/api/tables/ABCDEF/hint", f"{deal}/review"]
    paths += [f"/api/puzzles/{name}" for name in ("1", "daily", "random")]
    posts = [f"{deal}/tries", "/api/puzzles/1/attempts"]
    for path in paths + posts:
        async with http.request("POST" if path in posts else "GET", plain.url + path) as response:
            assert response.status == 401, path
