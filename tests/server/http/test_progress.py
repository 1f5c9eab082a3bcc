"""What the profile says of a guest's mistakes, and who is shown whose rating."""

import re
from collections import Counter
from pathlib import Path

from pusoydos.coach import faults
from pusoydos.coach.habits import KINDS, kind_of
from pusoydos.groups import rating
from pusoydos.store import mistakes
from tests.support.barkada import gather
from tests.support.device_matches import played_on_a_device


def test_every_reason_for_a_mistake_has_a_kind_and_every_kind_a_reason():
    codes = set(re.findall(r'"(\w+\.[\w{]+)', Path(faults.__file__).read_text(encoding="utf-8")))
    assert {code for code in codes if not kind_of(code)} == {"played_out.worse"}
    assert set(map(kind_of, codes)) == {*KINDS, None}


async def test_a_guests_habits_are_the_mistakes_in_the_reviews_of_their_own_seat(plain):
    ana, ben = await plain.player(), await plain.player()
    match = (await ana.ask("POST", "/api/me/matches", played_on_a_device(2)))["id"]
    path = f"/api/matches/{match}/deals/1/review"
    await ben.patiently(f"{path}?seat=0")
    await ana.patiently(f"{path}?seat=1")
    assert (await ben.get("/api/me/progress"))["reviewed"] == 0
    assert await ana.get("/api/me/progress") == {
        "streak": 0,
        "ladder": [],
        "puzzles": 0,
        "reviewed": 0,
        "habits": [],
        "unreviewed": [{"match": match, "deal": number} for number in (2, 1)],
    }

    await ana.patiently(path)
    notes = [n for n in (await ana.patiently(path))["notes"] if n["verdict"] == "mistake"]
    kinds = {n["index"]: kind for n in notes if (kind := kind_of(n["reason"]["code"]))}
    progress = await ana.get("/api/me/progress")
    assert (progress["reviewed"], progress["unreviewed"]) == (1, [{"match": match, "deal": 2}])
    counts = [habit["count"] for habit in progress["habits"]]
    assert counts == sorted(Counter(kinds.values()).values(), reverse=True) != []
    assert {m["index"]: h["kind"] for h in progress["habits"] for m in h["latest"]} == kinds


async def test_only_the_latest_reviews_are_kept_and_they_go_with_the_guest(served):
    ana, store = await served.player(), served.services.store
    last = mistakes.MOST_DEALS + 2
    sent = played_on_a_device(last, players=2, match_loss=500)
    match = (await ana.ask("POST", "/api/me/matches", sent))["id"]
    for number in (*range(2, last + 1), 1):
        found = mistakes.Mistake(number, "spent.two", 0.5, (0, "2S", "single", "2S"))
        await store.mistakes.note(ana.guest["id"], match, number, [found])
    await store.puzzles.note_solved(ana.guest["id"], 7, "2027-01-01")
    progress = await ana.get("/api/me/progress")
    [habit] = progress["habits"]
    assert (habit["kind"], habit["count"]) == ("spending", mistakes.MOST_DEALS)
    assert [each["deal"] for each in habit["latest"]] == list(range(last, last - 5, -1))
    assert (progress["puzzles"], progress["unreviewed"]) == (1, [])

    await ana.ask("DELETE", "/api/me")
    await store.mistakes.note(ana.guest["id"], match, 1, [])
    assert await store.database.read("SELECT 1 FROM reviewed_deals") == []


async def test_a_rating_is_shown_to_its_owners_table_and_groups(plain, http):
    ana, ben = await gather(http, [plain.url], ["Ana", "Ben"])
    await ana.open_table("quick")
    await ana.send("start")
    state = await ana.play_until(lambda state: state["scores"])
    own = (await ana.get("/api/me"))["rating"]
    bots = [rating.BOTS[seat["bot"]] for seat in state["seats"][1:]]
    assert await ana.get(f"/api/tables/{ana.code}/ratings") == {"ratings": [own, *bots]}
    assert (await ben.get(f"/api/tables/{ana.code}/ratings", 403))["code"] == "not_allowed"
    assert await ben.at("GET", "/ratings") == {"ratings": {ana.id: own}}
