"""The device's puzzles against the server's, which are judged by the other engine."""

import datetime
import json
from random import Random

import msgspec

from pusoydos import coach
from pusoydos.coach.puzzles import DAILY_PUZZLES, shipped
from pusoydos.server.pages.learning import learning_files
from pusoydos.server.workers import findings
from tests.support.node import run_in_node

OPEN = """
const engine = await (await load("device/engine.js")).loadEngine();
const puzzles = (await load("device/puzzles.js")).openPuzzles(engine, data.book);
"""


def on_device(script, **data):
    book = json.loads(learning_files()["device/puzzles.json"])
    return run_in_node(OPEN + script, {"book": book, **data})


def attempts(number, rng):
    """The server's replies along a winning line, and to one wrong move at each step."""

    def reply(line):
        return [number, line], json.loads(msgspec.json.encode(findings.attempt(number, line)))

    line = []
    while True:
        asked, answer = reply(line)
        yield asked, answer
        if answer["status"] == "solved":
            return
        wrong = [move for move in answer["scenes"][-1]["legal"] if move not in answer["winning"]]
        if wrong:
            yield reply([*line, rng.choice(wrong)])
        line = [*line, rng.choice(answer["winning"])]


def test_an_attempt_gets_the_servers_verdict_defence_and_scenes():
    rng = Random(15)
    numbers = range(1, len(shipped()) + 1, 29)
    asked, answers = zip(*(pair for n in numbers for pair in attempts(n, rng)), strict=True)
    assert {answer["status"] for answer in answers} == {"playing", "solved", "failed"}
    script = "return data.asked.map(([id, line]) => puzzles.attempt(id, line));"
    for question, got, expected in zip(asked, on_device(script, asked=asked), answers, strict=True):
        assert got == expected, question


def test_the_days_puzzle_changes_at_midnight_in_the_philippines():
    moments = {
        "2025-12-31T15:59:59Z": "2025-12-31",
        "2025-12-31T16:00:00Z": "2026-01-01",
        "2028-07-04T23:00:00Z": "2028-07-05",
    }
    script = """
    return data.moments.flatMap((moment) => data.presets.map((preset) => {
      Date.now = () => Date.parse(moment);
      const { id, date } = puzzles.find("daily", preset);
      return [id, date];
    }));
    """
    assert on_device(script, moments=[*moments], presets=[*DAILY_PUZZLES]) == [
        [coach.daily_puzzle(datetime.date.fromisoformat(date), preset).number, date]
        for date in moments.values()
        for preset in DAILY_PUZZLES
    ]


def test_a_number_that_is_no_puzzle_and_an_illegal_move_are_refused():
    script = """
    const codeOf = (ask) => { try { ask(); } catch (error) { return error.code; } };
    return [
      ...["0", "1099", "1e2", "x"].map((name) => codeOf(() => puzzles.find(name))),
      ...[["2S"], ["3H", "4D"]].map((cards) => codeOf(() => puzzles.attempt(1, [cards]))),
    ];
    """
    assert on_device(script) == ["not_found"] * 4 + ["not_in_hand", "not_a_play"]
