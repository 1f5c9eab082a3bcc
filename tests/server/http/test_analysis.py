"""The analysis board's routes: positions, pasted records, and playing on from a replay."""

from pathlib import Path

import pytest

from pusoydos import Deal, Rules, View, coach, record
from pusoydos.server.http.limits import MAX_RECORD_BYTES, MAX_RECORD_LENGTH
from tests.support.patience import code_of, patiently

POSITION = {
    "hand": ["5D", "5S", "9H", "JC", "KD", "KS", "2H"],
    "counts": [7, 3, 9, 2],
    "to_beat": ["8C", "8H"],
    "to_beat_by": 3,
    "played": ["3D", "3C"],
}
SO_FAR = {
    "options": {"exchange": True},
    "hands": [["3D", "5S", "9H", "9S", "KD"], ["4C", "6C", "7H", "2S"]],
    "leader": 1,
    "tribute": [1, 0],
    "moves": [["3D"], ["4C"]],
}
REMEMBERED = (Path(__file__).parents[2] / "record/fixtures/remembered.txt").read_text("utf-8")


def written(line):
    return set("".join(line["move"][1:2]).split()), line["stakes"], line["wins"]


async def finished_deal(site, **options):
    """A player, and the path and whole of a deal that they have played."""
    ana = await site.player()
    await ana.open_table("practice", options={"wins_needed": 1, **options})
    match = f"/api/matches/{(await ana.play_match())['match']}"
    return ana, f"{match}/deals/1", record.loads(await ana.get(f"{match}/record"))[0]


async def test_a_position_is_answered_as_the_library_does(plain):
    status, reply = await patiently(await plain.player(), "POST", "/api/analyses", POSITION)
    lines = [line.as_json() for line in coach.analyse(View.from_position(Rules(), **POSITION))]
    assert status == 200
    assert list(map(written, reply["lines"])) == [
        (set(line["move"]), line["stakes"], line["wins"]) for line in lines
    ]


async def test_a_device_gets_the_coachs_hint_for_seat_0_or_the_cause_of_its_refusal(plain):
    ana, rules = await plain.player(), Rules(players=2, exchange=True)
    deal = Deal.from_hands(rules, SO_FAR["hands"], leader=1, tribute=(1, 0)).play("3D").play("4C")
    hint = coach.hint(deal.view(0))
    status, reply = await patiently(ana, "POST", "/api/hints", SO_FAR)
    assert (status, reply["move"][1], reply["reason"]) == (
        200,
        str(hint.move),
        hint.reason.as_json(),
    )
    for change, code in [
        ({"moves": [["3D"]]}, "not_your_turn"),
        ({"moves": [["3D"], ["KD"]]}, "not_in_hand"),
        ({"moves": [[]] * 209}, "bad_request"),
        ({"hands": [["3D"], ["3D"]]}, "bad_request"),
        ({"hands": []}, "bad_settings"),
        ({"leader": 2}, "bad_request"),
        ({"tribute": [0, 0]}, "bad_request"),
    ]:
        assert (await code_of(ana, "POST", "/api/hints", SO_FAR | change))[1] == code, change


async def test_a_position_that_cannot_be_names_its_cause(plain):
    ana = await plain.player()
    for change, code, cause in [
        ({"to_beat": ["8C", "9C"]}, "impossible_position", "8C 9C"),
        ({"played": ["5D"]}, "impossible_position", "5D"),
        ({"counts": [6, 3, 9, 2]}, "impossible_position", "7"),
        ({"hand": ["5X"]}, "bad_request", "5X"),
        ({"counts": [7]}, "bad_settings", "players"),
        ({"counts": [7] * 5}, "bad_request", "counts"),
        ({"preset": "poker"}, "bad_settings", "poker"),
        ({"options": {"jokers": True}}, "bad_settings", "jokers"),
        ({"options": {"name": "x"}}, "bad_settings", "name"),
    ]:
        status, reply = await patiently(ana, "POST", "/api/analyses", POSITION | change)
        assert (status, reply["code"]) == (400, code), change
        assert cause in reply["message"]


@pytest.mark.parametrize(
    ("kind", "friend", "status"),
    [
        ("practice", False, 200),
        ("private", False, 200),
        ("private", True, 409),
        ("quick", False, 409),
    ],
)
async def test_no_help_in_a_live_deal_with_people_or_chips(plain, kind, friend, status):
    ana = await plain.player()
    await ana.open_table(kind)
    if friend:
        await (await plain.player()).join(ana.code)
        assert (await patiently(ana, "POST", "/api/analyses", POSITION))[0] == 200
    if kind != "practice":
        await ana.send("start")
    await ana.until(lambda state: state["phase"] == "playing")
    asked = {"/api/analyses": POSITION, "/api/records": {"text": REMEMBERED}, "/api/hints": SO_FAR}
    for path, body in asked.items():
        found, reply = await patiently(ana, "POST", path, body)
        assert (found, reply.get("table")) == (status, ana.code if status == 409 else None)


async def test_a_pasted_record_is_reviewed_for_the_seat_that_it_gives(plain):
    ana = await plain.player()
    _, reply = await patiently(ana, "POST", "/api/records", {"text": REMEMBERED})
    notes = coach.review(record.loads(REMEMBERED)[0], 0)
    assert (reply["seats"], reply["names"][0]) == ([0], "Niño")
    assert [(n["index"], n["verdict"]) for n in reply["notes"]] == [
        (note.index, note.verdict) for note in notes
    ]
    last = reply["notes"][-1]["position"]
    assert (await patiently(ana, "POST", "/api/analyses", last))[0] == 200

    for asked, cause in [
        ({"text": REMEMBERED.replace("4D 4H", "4 4")}, "line 9"),
        ({"text": REMEMBERED, "seat": 1}, "hand of seat 1"),
        ({"text": REMEMBERED, "deal": 2}, "no deal 2"),
    ]:
        status, reply = await patiently(ana, "POST", "/api/records", asked)
        assert (status, reply["code"]) == (400, "bad_record")
        assert cause in reply["message"]


async def test_a_pasted_record_may_be_as_long_as_stated_and_no_longer(plain):
    ana = await plain.player()
    longest = (REMEMBERED + "# padding\n" * MAX_RECORD_LENGTH)[:MAX_RECORD_LENGTH]
    assert (await patiently(ana, "POST", "/api/records", {"text": longest}))[0] == 200
    for text in longest + " ", " " * MAX_RECORD_BYTES:
        assert await code_of(ana, "POST", "/api/records", {"text": text}) == (413, "too_large")


@pytest.mark.parametrize("options", [{}, {"players": 3, "hand_size": 17, "pass_locks": False}])
async def test_every_moment_of_a_replay_is_a_position_with_the_same_moves(plain, options):
    ana, path, deal = await finished_deal(plain, **options)
    for index in range(len(deal.history)):
        told, moment = await ana.get(f"{path}/positions/{index}"), deal.at(index)
        rules = Rules.preset(told.pop("preset"), **told.pop("options"))
        assert View.from_position(rules, **told).legal_moves() == moment.legal_moves()
    await ana.get(f"{path}/positions/{len(deal.history)}", 400)


async def test_playing_on_reaches_an_end_that_the_rules_confirm_and_moves_nothing(plain):
    ana, path, deal = await finished_deal(plain)
    before, branch, made = await ana.get("/api/me/stats"), deal.at(5), []
    while not branch.is_over:
        asked = {"index": 5, "seat": 2, "moves": made}
        _, reply = await patiently(ana, "POST", f"{path}/branches", asked)
        for cards in reply["replies"]:
            assert branch.turn != 2
            branch = branch.play(cards)
        made += reply["replies"]
        if legal := reply["scenes"][-1]["legal"]:
            made.append(legal[-1])
            if (branch := branch.play(legal[-1])).is_over:
                _, reply = await patiently(ana, "POST", f"{path}/branches", asked)
    assert reply["scores"] == list(branch.scores)
    assert await ana.get("/api/me/stats") == before
    for change in {"seat": 4}, {"index": -1}, {"moves": [["5X"]]}, {"moves": [*made, []]}:
        assert (await code_of(ana, "POST", f"{path}/branches", asked | change))[0] == 400
