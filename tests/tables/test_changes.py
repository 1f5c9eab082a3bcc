import json
import subprocess
from importlib.resources import files
from random import Random

from hypothesis import given, settings

from pusoydos import protocol
from tests.support.following import Followers
from tests.support.strategies import house_rule_sets, random_house_rules, randoms
from tests.support.tabletop import Tabletop, started

IN_THE_BROWSER = """
import { deepStrictEqual } from "node:assert";
import { json } from "node:stream/consumers";
%s
const steps = await json(process.stdin);
for (const [before, change, after] of steps) deepStrictEqual(applyChange(before, change), after);
console.log(steps.length);
"""


def followed(rules, rng, deals=2):
    """Some moves go unseen, as they do at a server that is behind another."""
    guests = "abcd"[: rules.players]
    top = started(guests, options=rules.options, seed=rng.random())
    followers = Followers(guests + "z")
    top.queue("z")
    while top.table.deal_number <= deals and top.table.phase != "match_over":
        if top.table.phase == "playing":
            top.move()
        else:
            top.say(rng.choice(guests), protocol.Ready())
        top.now += rng.random()
        if rng.random() < 0.9:
            followers.follow(top)
    return followers.steps


@settings(max_examples=25)
@given(house_rule_sets(), randoms())
def test_changes_rebuild_the_whole_states_under_any_options(rules, rng):
    assert any("move" in change for _, change, _ in followed(rules, rng))


def test_the_browser_rebuilds_the_same_states():
    rng = Random(5)
    with_debts = random_house_rules(rng, scoring="cards", exchange=True, match_deals=3)
    rule_sets = [with_debts, *(random_house_rules(rng) for _ in range(5))]
    steps = [step for rules in rule_sets for step in followed(rules, rng)]
    assert {"move", "seat_changes", "gone", "tricks"} <= {key for s in steps for key in s[1]}
    source = (files("pusoydos") / "web/static/js/transport/changes.js").read_text("utf-8")
    node = ["node", "--input-type=module", "--eval", IN_THE_BROWSER % source]
    ran = subprocess.run(node, input=json.dumps(steps), capture_output=True, text=True)
    assert ran.stdout == f"{len(steps)}\n", ran.stderr


def test_a_take_back_sends_the_hand_and_its_plays_again():
    top, followers = Tabletop("practice"), Followers("a")
    while len(top.table.deal.hands[0]) == 13:
        top.move()
    followers.follow(top)
    top.say("a", protocol.TakeBack(top.table.step))
    followers.follow(top)
    [(_, change, _)] = followers.steps
    assert len(change["hand"]) == 13
    assert change["plays"]
