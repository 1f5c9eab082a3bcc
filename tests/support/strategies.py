"""Random rule sets and deals, for Hypothesis and for plain seeded loops."""

from random import Random

from hypothesis import strategies as st

from pusoydos import Deal, Rules
from pusoydos.rules.options import CHOICES, LATER_CHOICES


def random_rules(rng, **fixed):
    options = {option: rng.choice(choices) for option, choices in CHOICES.items()}
    options |= {"suits": "".join(rng.sample("CDHS", 4)), "wins_needed": rng.randint(1, 3)} | fixed
    if options["play_on"]:
        options["scoring"] = "places"
    return Rules(**options)


def random_house_rules(rng, **fixed):
    """A mix of every option. Where two clash, the one that is not fixed gives way."""
    options = random_rules(rng).options
    options |= {option: rng.choice(choices) for option, choices in LATER_CHOICES.items()}
    ending = rng.choice([{}, {"match_deals": rng.randint(1, 4)}, {"match_loss": rng.randint(1, 6)}])
    options |= ({} if {"match_deals", "match_loss"} & set(fixed) else ending) | fixed
    if (options["hand_size"], options["players"]) == (17, 4):
        options |= {"players": 3} if "hand_size" in fixed else {"hand_size": 13}
    if options["scoring"] == "places" and (fixed.get("twos_finish") or fixed.get("twos_left")):
        options["scoring"] = rng.choice(["winner", "cards"])
    if fixed.get("play_on") or options["scoring"] == "places":
        options |= {"scoring": "places", "twos_finish": False, "twos_left": False}
    else:
        options["play_on"] = False
    return Rules(**options)


def house_deal(rules, rng, leader=None):
    """A shuffled deal, with an exchange more often than not if the rules have one."""
    pays = rules.exchange and rng.random() < 0.8
    tribute = tuple(rng.sample(range(rules.players), 2)) if pays else None
    return Deal.shuffled(rules, rng, leader=leader, tribute=tribute)


def dealt_in_order(rules, deck, rng, leader=None):
    """Hands cut from this order of the deck, with any spare card, and any exchange."""
    size = rules.hand_size
    hands = [deck[start : start + size] for start in range(0, 53 - size, size)]
    if rules.deals_spare_card:
        lowest = min(deck[:-1], key=rules.deck.index)
        next(hand for hand in hands if lowest in hand).append(deck[-1])
    tribute = tuple(rng.sample(range(rules.players), 2)) if rules.exchange else None
    return Deal.from_hands(rules, rng.sample(hands, rules.players), leader, tribute=tribute)


def play_randomly(deal, rng, moves=1000):
    for _ in range(moves):
        if deal.is_over:
            break
        deal = deal.play(rng.choice(deal.legal_moves()))
    return deal


def random_position(rules, rng):
    """An unfinished deal, anywhere from its first move to its last."""
    leader = rng.choice([None, None, rng.randrange(rules.players)])
    finished = play_randomly(house_deal(rules, rng, leader), rng)
    return finished.at(rng.randrange(len(finished.history)))


def small_endgame(rules, rng):
    """From neighbouring cards so that they combine, with some never dealt."""
    low = 4 * rng.randrange(10)
    cards = rng.sample(rules.deck[low : low + 16], 12)
    sizes = [rng.randint(2, 5), *[rng.randint(1, 2) for _ in range(rules.players - 1)]]
    hands = [[cards.pop() for _ in range(size)] for size in sizes]
    live = {card for hand in hands for card in hand} | set(cards[: rng.randint(0, 1)])
    gone = [card for card in rules.deck if card not in live]
    leader = rng.choice([None, *range(rules.players)])
    tribute = tuple(rng.sample(range(rules.players), 2)) if rules.exchange else None
    deal = Deal.from_hands(rules, hands, leader, gone, tribute)
    return play_randomly(deal, rng, rng.randint(0, 3))


def randoms():
    return st.integers(0, 2**32).map(Random)


def rule_sets(**fixed):
    return randoms().map(lambda rng: random_rules(rng, **fixed))


def house_rule_sets(**fixed):
    return randoms().map(lambda rng: random_house_rules(rng, **fixed))


def house_deals_in_progress(**fixed):
    return st.builds(random_position, house_rule_sets(**fixed), randoms())


def deals_in_progress():
    return st.builds(random_position, rule_sets(), randoms())


def finished_deals():
    return st.builds(play_randomly, deals_in_progress(), randoms())
