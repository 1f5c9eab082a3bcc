"""Each sentence is checked against its position, by means that share nothing with the coach's."""

from functools import cache
from random import Random

import pytest

from pusoydos import PASS, Deal, Rules, bots, coach
from pusoydos.coach.faults import fault
from pusoydos.coach.merits import merit
from pusoydos.coach.situation import Situation
from tests.support import messages
from tests.support.strategies import house_deal, random_house_rules, random_rules


@cache
def fewest(rules, cards):
    if not cards:
        return 0
    first = min(cards, key=str)
    plays = [play for play in rules.plays(cards) if first in play.cards]
    return 1 + min(fewest(rules, cards - set(play.cards)) for play in plays)


def to_go(view, move):
    return fewest(view.rules, frozenset(view.hand) - set(move.cards))


def in_trick(view):
    away = {view.seat, *(view.passed if view.rules.pass_locks else ())}
    return [seat for seat, count in enumerate(view.counts) if count and seat not in away]


def beatable(view, play):
    most = max((view.counts[seat] for seat in in_trick(view)), default=0)
    return any(p.beats(play) and len(p.cards) <= most for p in view.rules.plays(view.unseen))


def twos(move):
    return [card for card in move.cards if card.rank == "2"]


def answers(view):
    return view.legal_moves()[:-1]


def whole(view, move):
    return to_go(view, move) < to_go(view, PASS)


def splits(view, reason, move):
    named, shared = view.rules.classify(reason.cards), set(reason.cards) & set(move.cards)
    return not whole(view, move) and whole(view, named) and set() < shared < set(reason.cards)


def height(cards):
    return sum(Rules().deck.index(card) // 4 for card in cards)


# v is the view, r the reason, p the move played and b the better one.
FAULTS = {
    "missed.going_out": lambda v, r, p, b: len(b.cards) == len(v.hand),
    "passed.door_open": lambda v, r, p, b: (
        v.counts[r.seat] == r.count == len(r.cards) and beatable(v, v.to_beat)
    ),
    "passed.on_a_threat": lambda v, r, p, b: v.counts[v.to_beat_by] == r.count <= 3,
    "passed.control": lambda v, r, p, b: not beatable(v, b),
    "passed.free_play": lambda v, r, p, b: whole(v, b),
    "passed.worth_a_fight": lambda v, r, p, b: splits(v, r, b),
    "passed.worth_shedding": lambda v, r, p, b: splits(v, r, b),
    "fed.last_card": lambda v, r, p, b: (
        v.counts[r.seat] == 1
        and r.seat in in_trick(v)
        and r.versus == len(v.unseen)
        and r.count == sum(v.rules.beats(card, p) for card in v.unseen) > 0
    ),
    "fed.last_cards": lambda v, r, p, b: (
        v.counts[r.seat] == r.count == len(p.cards) and beatable(v, p)
    ),
    "broke": lambda v, r, p, b: (
        r.code == f"broke.{v.rules.classify(r.cards).kind.value}"
        and set(r.cards) & set(p.cards) not in (set(), set(r.cards))
        and set(r.cards) & set(b.cards) in (set(), set(r.cards))
    ),
    "spent.two": lambda v, r, p, b: list(r.cards) == twos(p) and r.count == to_go(v, p) > 1,
    "spent.as_filler": lambda v, r, p, b: len(p.cards) == 5 and p.top not in r.cards,
    "spent.on_this_trick": lambda v, r, p, b: b is PASS,
    "spent.more_than_needed": lambda v, r, p, b: p.beats(b) and b.beats(v.to_beat),
    "spent.higher_cards": lambda v, r, p, b: (
        p.kind is b.kind
        and {*r.cards} == {*p.cards} - {*b.cards}
        and height(p.cards) > height(b.cards)
    ),
    "spent.in_a_five": lambda v, r, p, b: (
        len(p.cards) == 5
        and all(c.rank in "10JQKA2" and c in {*p.cards} - {*b.cards} for c in r.cards)
    ),
    "weak.not_sure": lambda v, r, p, b: beatable(v, p) and not beatable(v, b),
    "weak.too_low": lambda v, r, p, b: beatable(v, p) and b.beats(p),
    "weak.easy_ride": lambda v, r, p, b: (
        r.count == sum(v.rules.beats(c, p) and v.rules.beats(b, c) for c in v.unseen)
    ),
    "left.more_plays": lambda v, r, p, b: r.count == to_go(v, p) > r.versus == to_go(v, b),
    "led.too_high": lambda v, r, p, b: not v.to_beat and p.beats(b),
    "led.too_low": lambda v, r, p, b: not v.to_beat and b.beats(p) and beatable(v, p),
    "led.too_few": lambda v, r, p, b: (r.count, r.versus) == (len(p.cards), len(b.cards)),
    "led.strength_first": lambda v, r, p, b: not v.to_beat and not set(p.cards) & set(b.cards),
    "led.loose_card_left": lambda v, r, p, b: not v.to_beat and whole(v, b) and len(b.cards) == 1,
}
MERITS = {
    "sure.goes_out": lambda v, r, m: len(m.cards) == len(v.hand),
    "sure.run": lambda v, r, m: not beatable(v, m) and not set(r.cards) & set(m.cards),
    "only.play": lambda v, r, m: v.legal_moves() == [m],
    "only.pass": lambda v, r, m: v.legal_moves() == [PASS],
    "keeps.twos": lambda v, r, m: m is PASS and all(map(twos, answers(v))),
    "keeps.together": lambda v, r, m: m is PASS and not any(whole(v, a) for a in answers(v)),
    "keeps.strength": lambda v, r, m: m is PASS and v.rules.beats(r.cards, v.to_beat),
    "blocks.by_size": lambda v, r, m: v.counts[r.seat] == 1 < len(m.cards),
    "blocks.high": lambda v, r, m: v.counts[r.seat] == 1 and m.cards == v.hand[-1:],
    "gains.control": lambda v, r, m: not beatable(v, m),
    "gains.a_fight": splits,
    "gains.a_chance": lambda v, r, m: whole(v, m),
    "sheds.anyway": splits,
    "sheds.five": lambda v, r, m: len(m.cards) == 5 and r.count == to_go(v, m),
    "sheds.low": lambda v, r, m: (
        not v.to_beat and m.top.rank in "3456789" and (len(m.cards) > 1 or 1 not in v.counts)
    ),
    "sheds.cheaply": lambda v, r, m: (
        m.top.rank == next(a for a in answers(v) if whole(v, a)).top.rank
    ),
    "sheds.whole": lambda v, r, m: whole(v, m) and r.count == to_go(v, m),
}
HOUSE_FAULTS = {
    "missed.twos_finish": lambda v, r, p, b: (
        v.rules.twos_finish and 1 < r.count <= 2 ** sum(c.rank == "2" for c in v.hand)
    ),
    "spent.bomb": lambda v, r, p, b: p.is_bomb and any(c.rank == "2" for c in v.unseen),
    "left.twos": lambda v, r, p, b: (
        v.rules.twos_left and v.counts[r.seat] == r.count and len(twos(b)) > len(twos(p))
    ),
    "give.the_opening": lambda v, r, p, b: v.is_exchanging and p.top == v.rules.deck[0],
    "give.too_high": lambda v, r, p, b: v.is_exchanging and p.beats(b),
}
HOUSE_MERITS = {
    "give.spare": lambda v, r, m: v.is_exchanging and whole(v, m),
    "only.highest": lambda v, r, m: v.counts[r.seat] == 1 and m.cards == v.hand[-1:],
    "keeps.bomb": lambda v, r, m: m is PASS and all(a.is_bomb for a in answers(v)),
    "gains.bomb": lambda v, r, m: len(m.cards) == 5 > len(r.cards) and r.cards == v.to_beat.cards,
    "sheds.twos": lambda v, r, m: v.rules.twos_left and list(r.cards) == twos(m),
}
# The search's own tests cover the first two, and the others claim nothing about the position.
UNCHECKED = {"missed.way_out", "sure.proved", "played_out.worse", "played_out.best"}


def positions(deals):
    """The later part of deals under every kind of rules, where most reasons can arise."""
    rng, medium = Random(2), bots.create("medium")
    # These two meet the rarest: an opening with no choice, and aces that fill a full house.
    for hand in ("3D 8C", "3D 3C 3S 6H 9C AD AC"):
        yield Deal.from_hands(Rules(players=2), [hand, "4D 5C 7H 8S 10D JC"]).view(0)
    for _ in range(deals):
        deal = Deal.shuffled(random_rules(rng, players=rng.choice([3, 4, 4])), rng, leader=0)
        while not deal.is_over:
            view = deal.view(deal.turn)
            if len(view.unseen) <= 27 and len(view.hand) <= 10:
                yield view
            careless = rng.random() < 0.5
            deal = deal.play(rng.choice(view.legal_moves()) if careless else medium.choose(view))


def house_positions(deals):
    rules = Rules(players=2, scoring="cards", twos_finish=True, bombs="any", exchange=True)
    rival = "3S 4H 5C 9D JC QH"
    bomber = Deal.from_hands(rules, ["4D 6C 8D 8C 8H 8S 10D KD", f"{rival} AS"], leader=1)
    yield bomber.play("AS").view(0)
    yield Deal.from_hands(rules, ["3D 4D 6C KD", f"{rival} AS"], tribute=(1, 0)).view(0)
    yield Deal.from_hands(rules, ["AS 2H 2S", "9C KD"], leader=0, played="2D 2C").view(0)
    costly = rules.replace(twos_left=True)
    yield Deal.from_hands(costly, ["4D 6C 8D 2H", "3S 9C KD"], leader=1).play("3S").view(0)
    rng = Random(4)
    for _ in range(deals):
        # These two also show where some cards are, which the checks here do not follow.
        deal = house_deal(random_house_rules(rng, exchange=False, last_card=False), rng, leader=0)
        while not deal.is_over:
            view = deal.view(deal.turn)
            if len(view.unseen) <= 22 and len(view.hand) <= 9:
                yield view
            deal = deal.play(rng.choice(view.legal_moves()))
    rules = Rules(players=2, last_card=True)
    yield Deal.from_hands(rules, ["9H KS", "5D 6C"], leader=1).play("5D").view(0)


def test_every_reason_is_true_of_its_position_and_reads_in_every_language():
    assert reasons_met(positions(22)) == {*FAULTS, *MERITS, *UNCHECKED}


def test_so_are_the_reasons_under_house_rules():
    assert reasons_met(house_positions(14)) > {*HOUSE_FAULTS, *HOUSE_MERITS}


def reasons_met(views):
    """The codes given in these positions, each having been checked."""
    rng, met = Random(1), set()
    for view in views:
        at = Situation(view)
        moves = rng.sample(at.moves, min(len(at.moves), 6))
        given = [(merit(at, move), MERITS | HOUSE_MERITS, (move,)) for move in moves]
        pairs = [(p, b) for p in moves for b in moves if p != b and p not in at.sure_moves]
        given += [(fault(at, *pair), FAULTS | HOUSE_FAULTS, pair) for pair in pairs]
        for reason, checks, about in given:
            code = "broke" if reason.code.startswith("broke.") else reason.code
            assert code in UNCHECKED or checks[code](view, reason, *about), (view, reason, about)
            met.add(code)
            for language in messages.LANGUAGES:
                assert "None" not in reason.text(language)
    return met


@pytest.mark.parametrize(
    ("hand", "lead", "played", "best", "english", "tagalog"),
    [
        (
            "3D 4C 5H AD 2C 9S",
            "3S",
            "4C",
            "9S",
            "It broke up your straight, AD 2C 3D 4C 5H.",
            "Nasira ang straight mo na AD 2C 3D 4C 5H.",
        ),
        (
            "4C 6H 9S JD 2H",
            "3S",
            "2H",
            "4C",
            "It spent 2H too early: you still needed 4 more plays to go out.",
            "Masyadong maaga ang 2H: 4 tira pa ang kailangan mo para maubos.",
        ),
    ],
)
def test_a_reason_names_the_cards(hand, lead, played, best, english, tagalog):
    deal = Deal.from_hands(Rules(players=2), [hand, "3S 7D 7C 8D 10C QH KS"], leader=1)
    view = deal.play(lead).view(0)
    reason = fault(Situation(view), view.check(played), view.check(best))
    assert (str(reason), reason.text("tl")) == (english, tagalog)


def test_the_unseen_count_includes_cards_too_low_to_have_been_dealt():
    deal = Deal.from_hands(Rules(players=2), ["4D 6C 9H AS", "5D KD"]).play("4D").play("5D")
    view = deal.view(0)
    reason = fault(Situation(view), view.check("6C"), view.check("AS"))
    assert (reason.code, reason.versus) == ("fed.last_card", 52 - 5)


def test_a_spare_card_breaks_no_straight():
    deal = Deal.from_hands(Rules(players=2), ["4C 5H 5S 6D 7H 8S KD", "3S 7D 9C 10C QH"], leader=1)
    view = deal.play("3S").view(0)
    assert not fault(Situation(view), view.check("5S"), view.check("KD")).code.startswith("broke")


def test_a_flush_does_not_break_the_flush_that_it_nearly_is():
    hands = ["5C 6D 7C 9C 10C 10H 10S QC KD 2C", "3S 7D 9D JC QH"]
    view = Deal.from_hands(Rules(players=2), hands, leader=0).view(0)
    played, best = view.check("5C 9C 10C QC 2C"), view.check("10C 10H 10S")
    assert fault(Situation(view), played, best).code != "broke.flush"


def test_a_name_stays_text_and_an_unknown_language_is_refused():
    reason = coach.Reason("blocks.by_size", seat=1)
    assert reason.text(names=["Ana", "{count}"]).startswith("{count} has one card left")
    assert str(reason).startswith("Player 2 has")
    with pytest.raises(ValueError, match="language must be one of en, tl"):
        reason.text("../en")
